package heroserver_test

import (
	"crypto/rand"
	"database/sql"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/rulesheet/rulesheet/internal/play/heroserver/players"
	"github.com/rulesheet/rulesheet/internal/play/web"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

const (
	playersAtOnce = 200
	callsInTurn   = 2
)

// BenchmarkCalls has 200 players buy silver boxes over loopback, on a file, beside a handler that only makes one
// write. They take turns, so that a disk's changing speed falls on both. An operation is a turn of each.
func BenchmarkCalls(b *testing.B) {
	url := startBare(b)
	nobody, _ := start(b, web.Options{GM: true, Database: filepath.Join(b.TempDir(), "players.db")})
	var idle, buyers []client
	for range playersAtOnce {
		player := nobody.create(2)
		player.do("GM_AddDenar", `{"denar": 1000000000}`)
		player.do("Build_Tavern", `{"type": 1, "count": 100, "useDenar": true}`) // for a full bag
		idle, buyers = append(idle, client{TB: b, url: url, Token: player.Token}), append(buyers, player)
	}
	var bare, plain, keyed time.Duration
	for b.Loop() {
		bare += takeTurn(b, idle, false)
		plain += takeTurn(b, buyers, false)
		keyed += takeTurn(b, buyers, true)
	}
	calls := float64(b.N * playersAtOnce * callsInTurn)
	b.ReportMetric(calls/bare.Seconds(), "bare-calls/s")
	b.ReportMetric(calls/plain.Seconds(), "calls/s")
	b.ReportMetric(calls/keyed.Seconds(), "keyed-calls/s")
}

func takeTurn(b *testing.B, clients []client, withKeys bool) time.Duration {
	var playing sync.WaitGroup
	began := time.Now()
	for _, player := range clients {
		playing.Go(func() {
			for range callsInTurn {
				var headers []string
				if withKeys {
					headers = []string{key, rand.Text()}
				}
				equal(b, "the status", player.call("Build_Tavern", paidSilver, headers...).Status, http.StatusOK)
			}
		})
	}
	playing.Wait()
	return time.Since(began)
}

// startBare serves one prepared UPDATE of one small row, with the players' settings.
func startBare(b *testing.B) string {
	db, err := sql.Open("sqlite", filepath.Join(b.TempDir(), "bare.db"))
	testenv.Check(b, err)
	b.Cleanup(func() { _ = db.Close() })
	db.SetMaxOpenConns(1)
	_, err = db.Exec(players.Settings + "CREATE TABLE calls (id INTEGER PRIMARY KEY, n INTEGER); INSERT INTO calls VALUES (1, 0)")
	testenv.Check(b, err)
	count, err := db.Prepare("UPDATE calls SET n = n + 1 WHERE id = 1")
	testenv.Check(b, err)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if _, err := count.Exec(); err != nil {
			w.WriteHeader(http.StatusInternalServerError)
		}
		_, _ = io.WriteString(w, "{}")
	}))
	b.Cleanup(server.Close)
	return server.URL + "/"
}
