package web_test

import (
	"errors"
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/rulesheet/rulesheet/internal/play/web"
	"github.com/rulesheet/rulesheet/internal/testkit/servetest"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/rules/engine"
)

// word is tables that are their own digest. A whole snapshot ends in a full stop.
type word string

func (w *word) Digest() string { return string(*w) }

func loadWord(r io.Reader) (*word, error) {
	text, err := io.ReadAll(r)
	if !strings.HasSuffix(string(text), ".") {
		return nil, errors.New("it is cut off")
	}
	return new(word(text)), err
}

func startOn(w *word, _ uint64) (*word, error) {
	if *w == "unplayable." {
		return nil, errors.New("it cannot be played")
	}
	return w, nil
}

type number struct {
	N int8 `json:"n"`
}

var toy = web.Game{
	Name: "toy", Title: "<Toy>", Files: fstest.MapFS{"page/main.js": {Data: []byte("// toy")}},
	Mount: func(s *web.Server) error {
		s.Handle("POST /toy/halve", web.Call(func(in number) (number, error) {
			if in.N%2 != 0 {
				return in, &engine.Refusal{Code: "ODD", Number: 7, Message: "it is odd"}
			}
			return number{in.N / 2}, nil
		}))
		_, err := web.Follow(s, "toy", func() *word { return new(word("built in")) }, loadWord, startOn)
		return err
	},
}

func TestCalls(t *testing.T) {
	url, _ := servetest.Start(t, web.Options{}, toy)
	for _, c := range []struct {
		body   string
		status int
		has    string
	}{
		{` {"n": 8} `, 200, `{"n":4}`},
		{``, 200, `{"n":0}`},
		{`{"n": 3}`, 409, `{"error":{"code":"ODD","number":7,"message":"it is odd"}}`},
		{`{"n": 8`, 400, "not one JSON object"},
		{`{"n": 8} {}`, 400, "not one JSON object"},
		{`null`, 400, "not one JSON object"},
		{`[8]`, 400, "not one JSON object"},
		{`{"n": 8, "N": 2}`, 400, "twice"},
		{`{"m": 8}`, 400, `unknown field \"m\"`},
		{`{"n": "8"}`, 400, "cannot hold the string"},
		{`{"n": 1.5}`, 400, "cannot hold the number 1.5"},
		{`{"n": 256}`, 400, "cannot hold the number 256"},
		{`{"n": 8}` + strings.Repeat(" ", 20_000), 413, "BODY_TOO_LARGE"},
	} {
		reply := servetest.Must(t, "POST", url+"toy/halve", c.body)
		if reply.Status != c.status || !strings.Contains(reply.Body, c.has) {
			t.Errorf("%.30s: %d %s", c.body, reply.Status, reply.Body)
		}
	}
}

func TestOnlyItsOwnPagesAreAnswered(t *testing.T) {
	url, _ := servetest.Start(t, web.Options{}, toy)
	for _, c := range []struct {
		method, path, header, value string
		status                      int
	}{
		{"POST", "toy/halve", "Origin", strings.TrimSuffix(url, "/"), 200},
		{"POST", "toy/halve", "Origin", "http://elsewhere.example", 403},
		{"POST", "toy/halve", "Origin", "null", 403},
		{"POST", "toy/halve", "Sec-Fetch-Site", "same-site", 403},
		{"POST", "toy/halve", "Host", "elsewhere.example", 403},
		{"GET", "tables/toy", "Sec-Fetch-Site", "cross-site", 403},
		{"GET", "toy/", "Sec-Fetch-Site", "cross-site", 200},
		{"GET", "toy/halve", "Sec-Fetch-Site", "same-origin", 405},
	} {
		if reply := servetest.Must(t, c.method, url+c.path, "", c.header, c.value); reply.Status != c.status {
			t.Errorf("%+v: %d", c, reply.Status)
		}
	}
}

func TestPagesAndTheirFiles(t *testing.T) {
	url, _ := servetest.Start(t, web.Options{}, toy)
	for path, want := range map[string][2]string{
		"":              {"text/html", `href="/toy/"><h2>&lt;Toy&gt;`},
		"toy":           {"text/html", `src="main.js"`},
		"toy/main.js":   {"text/javascript", "// toy"},
		"common/dom.js": {"text/javascript", "export function h"},
		"toy/other.js":  {"text/plain", "not found"},
	} {
		reply := servetest.Must(t, "GET", url+path, "")
		if !strings.HasPrefix(reply.Header.Get("Content-Type"), want[0]) || !strings.Contains(reply.Body, want[1]) ||
			!strings.HasPrefix(reply.Header.Get("Content-Security-Policy"), "default-src 'none'; script-src 'self';") {
			t.Errorf("/%s: %+v", path, reply)
		}
	}
}

func TestOnlyAGoodSnapshotIsTaken(t *testing.T) {
	path := filepath.Join(t.TempDir(), "toy.snapshot")
	testenv.Write(t, path, "the first.")
	var log strings.Builder
	url, stop := servetest.Start(t, web.Options{Tables: map[string]string{"toy": path}, Log: &log}, toy)
	url += "tables/toy"
	servetest.Await(t, url, `{"digest":"the first.","file":"toy.snapshot","problem":""}`)
	for text, problem := range map[string]string{"the sec": "it is cut off", "unplayable.": "it cannot be played"} {
		testenv.Write(t, path, text)
		servetest.Await(t, url, problem)
		servetest.Await(t, url, `"digest":"the first."`)
	}
	testenv.Write(t, path, "the second.")
	servetest.Await(t, url, `{"digest":"the second.","file":"toy.snapshot","problem":""}`)
	stop()
	told := log.String()
	if !strings.Contains(told, "toy keeps its tables") || !strings.HasSuffix(told, "now on tables the seco\n") {
		t.Errorf("the log is:\n%s", told)
	}
}

func isKept(store *web.Store[int], id string) bool {
	return store.Use(id, func(int) error { return nil }) == nil
}

func TestAnIdleGameExpires(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var store web.Store[int]
		idle, played := store.Add(1), store.Add(2)
		for range 3 {
			time.Sleep(time.Hour)
			if !isKept(&store, played) {
				t.Fatal("a game in play has expired")
			}
		}
		if answer := web.Failure(store.Use(idle, nil)); answer.Status != http.StatusNotFound {
			t.Errorf("%d %s", answer.Status, answer.Body)
		}
	})
}

func TestAFullStoreDropsTheIdlestGame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var store web.Store[int]
		var ids []string
		for i := range 1001 {
			ids = append(ids, store.Add(i))
			time.Sleep(time.Second)
			isKept(&store, ids[0])
		}
		if !isKept(&store, ids[0]) || isKept(&store, ids[1]) || !isKept(&store, ids[2]) {
			t.Error("another game was dropped, or none")
		}
	})
}
