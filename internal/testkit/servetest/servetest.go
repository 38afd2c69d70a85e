// Package servetest runs the games' server within a test, and calls it.
package servetest

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rulesheet/rulesheet/internal/base/site"
	"github.com/rulesheet/rulesheet/internal/play/web"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

// Start serves some games on a free port, until stop is called or the test ends.
func Start(tb testing.TB, options web.Options, games ...web.Game) (url string, stop func()) {
	tb.Helper()
	at, err := site.Listen("127.0.0.1:0", "", nil)
	testenv.Check(tb, err)
	if options.Log == nil {
		options.Log = tb.Output()
	}
	ctx, cancel := context.WithCancel(context.Background())
	ready, ended := make(chan struct{}), make(chan error, 1)
	go func() { ended <- web.Serve(ctx, at, options, games, func() { close(ready) }) }()
	select {
	case <-ready:
	case err := <-ended:
		tb.Fatal(err)
	}
	stop = sync.OnceFunc(func() {
		cancel()
		testenv.Check(tb, <-ended)
	})
	tb.Cleanup(stop)
	return at.URL(), stop
}

// Reply is what a server answered.
type Reply struct {
	Status int
	Header http.Header
	Body   string
}

// client keeps a connection for each of many callers.
var client = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 1000}, Timeout: 2 * time.Minute}

// Open sends a request with some headers, each a name and then a value. The caller closes the answer's body.
func Open(method, url, body string, headers ...string) (*http.Response, error) {
	request, err := http.NewRequest(method, url, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Add(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	return client.Do(request)
}

// Send is [Open] for an answer that is read whole.
func Send(method, url, body string, headers ...string) (Reply, error) {
	response, err := Open(method, url, body, headers...)
	if err != nil {
		return Reply{}, err
	}
	defer func() { _ = response.Body.Close() }()
	text, err := io.ReadAll(response.Body)
	return Reply{response.StatusCode, response.Header, string(text)}, err
}

// Must is [Send] to a server that is sure to answer. Any goroutine may call it.
func Must(tb testing.TB, method, url, body string, headers ...string) Reply {
	tb.Helper()
	reply, err := Send(method, url, body, headers...)
	if err != nil {
		tb.Error(err)
	}
	return reply
}

// Result decodes a reply, which must be a 200.
func Result[T any](tb testing.TB, reply Reply) (result T) {
	tb.Helper()
	if reply.Status != http.StatusOK {
		tb.Fatalf("the answer is %d %s", reply.Status, reply.Body)
	}
	testenv.Check(tb, json.Unmarshal([]byte(reply.Body), &result))
	return result
}

// Await waits until what a URL answers has some words in it.
func Await(tb testing.TB, url, words string) {
	tb.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(10 * time.Millisecond) {
		reply := Must(tb, http.MethodGet, url, "")
		if strings.Contains(reply.Body, words) {
			return
		}
		if time.Now().After(deadline) {
			tb.Fatalf("%s never had %s; it has %s", url, words, reply.Body)
		}
	}
}
