package heroserver_test

import (
	"database/sql"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/rulesheet/rulesheet/internal/play/heroserver/players"
	"github.com/rulesheet/rulesheet/internal/play/web"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

const playersAtOnce = 200

// BenchmarkCalls has 200 players buy silver boxes over loopback, on a file, beside a handler that only makes one write.
func BenchmarkCalls(b *testing.B) {
	b.Run("bare", func(b *testing.B) {
		url := startBare(b)
		timeCalls(b, false, func(i int) client { return client{TB: b, url: url, Token: strconv.Itoa(i)} })
	})
	for _, name := range []string{"heroes", "heroes with keys"} {
		b.Run(name, func(b *testing.B) {
			nobody, _ := start(b, web.Options{GM: true, Database: filepath.Join(b.TempDir(), "players.db")})
			timeCalls(b, name != "heroes", func(int) client {
				player := nobody.create(2)
				player.do("GM_AddDenar", `{"denar": 1000000000}`)
				player.do("Build_Tavern", `{"type": 1, "count": 100, "useDenar": true}`) // for a full bag
				return player
			})
		})
	}
}

func timeCalls(b *testing.B, withKeys bool, newClient func(int) client) {
	var clients []client
	for i := range playersAtOnce {
		clients = append(clients, newClient(i))
	}
	var sent atomic.Int64
	var playing sync.WaitGroup
	b.ResetTimer()
	for _, player := range clients {
		playing.Go(func() {
			for n := sent.Add(1); n <= int64(b.N); n = sent.Add(1) {
				var headers []string
				if withKeys {
					headers = []string{key, strconv.FormatInt(n, 10)}
				}
				equal(b, "the status", player.call("Build_Tavern", paidSilver, headers...).Status, http.StatusOK)
			}
		})
	}
	playing.Wait()
	b.StopTimer()
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "calls/s")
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
