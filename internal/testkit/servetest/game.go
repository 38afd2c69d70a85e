package servetest

import (
	"encoding/json"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/play/web"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

// Client calls a game that is kept in memory, as its page does.
type Client struct {
	tb  testing.TB
	url string
}

// Serve starts one game, on a snapshot, or with nil on its own tables.
func Serve(tb testing.TB, game web.Game, snapshot []byte) Client {
	tb.Helper()
	var options web.Options
	if snapshot != nil {
		path := filepath.Join(tb.TempDir(), "tables.snapshot")
		testenv.Write(tb, path, string(snapshot))
		options.Tables = map[string]string{game.Name: path}
	}
	url, _ := Start(tb, options, game)
	return Client{tb, url + game.Name + "/"}
}

// Post makes a call, and returns its status and its answer.
func (c Client) Post(name, body string) (status int, answer string) {
	c.tb.Helper()
	reply := Must(c.tb, http.MethodPost, c.url+name, body)
	return reply.Status, reply.Body
}

// Call makes a call that must succeed, and returns its answer, both decoded and as it was sent.
func Call[Answer any](c Client, name, body string) (answer Answer, sent string) {
	c.tb.Helper()
	reply := Must(c.tb, http.MethodPost, c.url+name, body)
	return Result[Answer](c.tb, reply), reply.Body
}

// Act is the body of the call that plays an action.
func Act(id, action string) string {
	body, _ := json.Marshal(map[string]string{"id": id, "action": action}) // only strings
	return string(body)
}

// Look is the body of the call that shows a game.
func Look(id string) string { return `{"id":"` + id + `"}` }

// RefusesMalformedCalls requires a 4xx for each way to spoil a legal action's call, and that the game stays as it was.
func (c Client) RefusesMalformedCalls(id, legal string) {
	c.tb.Helper()
	_, before := c.Post("look", Look(id))
	whole := Act(id, legal)
	for body, want := range map[string]int{
		whole[:len(whole)-1]:                   http.StatusBadRequest,
		whole + whole:                          http.StatusBadRequest,
		`{"seed":1,` + whole[1:]:               http.StatusBadRequest,
		`{"action":"x",` + whole[1:]:           http.StatusBadRequest,
		`{"id":"` + id + `","action":1}`:       http.StatusBadRequest,
		whole + strings.Repeat(" ", 20_000):    http.StatusRequestEntityTooLarge,
		Act("other", legal):                    http.StatusNotFound,
		"":                                     http.StatusNotFound,
		Look(id):                               http.StatusConflict,
		Act(id, legal+" \x00"):                 http.StatusConflict,
		Act(id, strings.Repeat("cast ", 3000)): http.StatusConflict,
	} {
		if status, answer := c.Post("act", body); status != want || !strings.HasPrefix(answer, `{"error":{"code":"`) {
			c.tb.Errorf("%.80q: %d %s; want %d", body, status, answer, want)
		}
	}
	if _, after := c.Post("look", Look(id)); after != before {
		c.tb.Errorf("the game has changed from\n%s\nto\n%s", before, after)
	}
}
