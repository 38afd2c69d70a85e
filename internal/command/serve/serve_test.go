package serve_test

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/command/serve"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

type site struct {
	*testing.T
	*serve.Server
	dir string
}

// start serves a small project on a free port of loopback.
func start(t *testing.T, opts serve.Options) site {
	dir := testenv.Folder(t, `
-- rulesheet.yaml --
version: 1
editions:
  korea: {patch: {drops: korea.csv}}
tables:
  drops: {source: drops.csv, key: item, columns: {item: string, weight: int}, pool: {weight: weight}}
-- drops.csv --
item,weight
sword,1
coin,3
-- korea.csv --
item,weight
coin,9
-- private.csv --
not for the page
`)
	opts.File, opts.Address, opts.Log = filepath.Join(dir, "rulesheet.yaml"), ":0", io.Discard
	server, err := serve.Listen(opts)
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(context.Background())
	stopped := make(chan error)
	go func() { stopped <- server.Run(ctx) }()
	t.Cleanup(func() {
		stop()
		if err := <-stopped; err != nil {
			t.Error(err)
		}
	})
	return site{t, server, dir}
}

// ask always calls this server. The headers are names and values in turn.
func (s site) ask(method, path string, body io.Reader, headers ...string) (status int, text string) {
	s.Helper()
	request, err := http.NewRequestWithContext(s.Context(), method, s.URL()+path, body)
	if err != nil {
		s.Fatal(err)
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
		if headers[i] == "Host" {
			request.Host = headers[i+1]
		}
	}
	client := http.Client{Transport: &http.Transport{DisableKeepAlives: true, ExpectContinueTimeout: 1 << 40}}
	response, err := client.Do(request)
	if err != nil {
		s.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	data, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(data)
}

func TestWithNoHostItListensOnLoopback(t *testing.T) {
	if s := start(t, serve.Options{}); s.IsShared() || !strings.HasPrefix(s.URL(), "http://127.0.0.1:") {
		t.Errorf("it listens at %s", s.URL())
	}
}

func TestOnlyItsOwnPageIsAnswered(t *testing.T) {
	s := start(t, serve.Options{Hosts: []string{"design-pc"}})
	for _, c := range []struct {
		header, value string
		want          int
	}{
		{"Host", "localhost:9000", http.StatusOK},
		{"Host", "[::1]:7420", http.StatusOK},
		{"Host", "Design-PC:7420", http.StatusOK},
		{"Host", "other.example", http.StatusForbidden},
		{"Host", "localhost.other.example", http.StatusForbidden},
		{"Host", "192.0.2.1", http.StatusForbidden},
		{"Origin", strings.TrimSuffix(s.URL(), "/"), http.StatusOK},
		{"Origin", "http://other.example", http.StatusForbidden},
		{"Origin", "http://127.0.0.1:1", http.StatusForbidden},
		{"Origin", "null", http.StatusForbidden},
		{"Sec-Fetch-Site", "cross-site", http.StatusForbidden},
	} {
		for method, path := range map[string]string{http.MethodGet: "parts/summary", http.MethodPost: "preview?name=drops.csv"} {
			if got, _ := s.ask(method, path, nil, c.header, c.value); got != c.want {
				t.Errorf("%s %s with %s: %s got %d, want %d", method, path, c.header, c.value, got, c.want)
			}
		}
	}
}

func TestNoFileIsServedByItsPath(t *testing.T) {
	s := start(t, serve.Options{})
	for _, path := range []string{"private.csv", "rulesheet.yaml", "parts/private.csv", "parts/..%2Fprivate.csv", "parts/table/7"} {
		if got, text := s.ask(http.MethodGet, path, nil); got != http.StatusNotFound {
			t.Errorf("%s got %d: %s", path, got, text)
		}
	}
	_, text := s.ask(http.MethodPost, "preview?name=a.csv&as=private.csv", nil)
	if !strings.Contains(text, `"choices":["drops.csv","korea.csv"]`) {
		t.Errorf("an upload stood in for a file outside the project: %s", text)
	}
}

func TestAPartOfAnOldVersionIsWithheld(t *testing.T) {
	if got, _ := start(t, serve.Options{}).ask(http.MethodGet, "parts/table/0?version=old", nil); got != http.StatusNoContent {
		t.Errorf("got %d", got)
	}
}

func TestUploads(t *testing.T) {
	s := start(t, serve.Options{Edition: "korea"})
	for _, c := range []struct{ name, body, want string }{
		{"drops (2).csv", "item,weight\nsword,3\ncoin,3\n", `"chances":["10%","25%"]`},
		{"DROPS.CSV", "item,weight\nsword,lots\ncoin,3\n", `"fresh":1`},
		{"drops.csv", "\x00\xff\x00PK", `"fresh":`},
		{"drops.xlsx", "", "no file of this kind"},
		{"drops.exe", "", "no file of this kind"},
	} {
		_, text := s.ask(http.MethodPost, "preview?name="+strings.ReplaceAll(c.name, " ", "+"), strings.NewReader(c.body))
		if !strings.Contains(text, c.want) {
			t.Errorf("%s gave %s, without %s", c.name, text, c.want)
		}
	}
	got, _ := s.ask(http.MethodPost, "preview?name=drops.csv", bytes.NewReader(make([]byte, 33<<20)), "Expect", "100-continue")
	if got != http.StatusRequestEntityTooLarge {
		t.Errorf("a huge upload got %d", got)
	}
	entries, _ := os.ReadDir(s.dir)
	if text := testenv.Read(t, filepath.Join(s.dir, "drops.csv")); len(entries) != 4 || text != "item,weight\nsword,1\ncoin,3\n" {
		t.Errorf("the folder now has %d files, and the sheet is %q", len(entries), text)
	}
}
