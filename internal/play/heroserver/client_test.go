package heroserver_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/rulesheet/rulesheet/internal/play/heroplay"
	"github.com/rulesheet/rulesheet/internal/play/heroserver"
	"github.com/rulesheet/rulesheet/internal/play/web"
	"github.com/rulesheet/rulesheet/internal/testkit/servetest"
)

const (
	freeGold   = `{"type": 2, "free": true, "count": 1}`
	freeSilver = `{"type": 1, "free": true, "count": 1}`
	paidSilver = `{"type": 1, "count": 1, "useDenar": true}`
)

// client is a player of a server.
type client struct {
	testing.TB `json:"-"`
	url        string
	ID         int64  `json:"rid"`
	Token      string `json:"token"`
}

func start(tb testing.TB, options web.Options) (nobody client, stop func()) {
	tb.Helper()
	url, stop := servetest.Start(tb, options, heroserver.Page)
	return client{TB: tb, url: url}, stop
}

// newPlayer starts a server with --gm, and creates a player of China.
func newPlayer(tb testing.TB) client {
	tb.Helper()
	nobody, _ := start(tb, web.Options{GM: true})
	return nobody.create(2)
}

func (c client) create(civilization int) client {
	c.Helper()
	created := servetest.Result[client](c, c.call("Role_Create", fmt.Sprintf(`{"civilization": %d}`, civilization)))
	c.ID, c.Token = created.ID, created.Token
	return c
}

func (c client) call(name, body string, headers ...string) servetest.Reply {
	c.Helper()
	return servetest.Must(c, "POST", c.url+"heroes/rpc/"+name, body, append(headers, "Authorization", "Bearer "+c.Token)...)
}

// do makes a call that must succeed, and returns its answer.
func (c client) do(name, body string) string {
	c.Helper()
	return string(servetest.Result[json.RawMessage](c, c.call(name, body)))
}

// fails checks a call's status and its error's code, followed by its number if it has one.
func (c client) fails(status int, code, name, body string, headers ...string) {
	c.Helper()
	var answer struct {
		Error struct {
			Code, Message string
			Number        int
		}
	}
	reply := c.call(name, body, headers...)
	err := json.Unmarshal([]byte(reply.Body), &answer)
	if answer.Error.Number != 0 {
		answer.Error.Code += fmt.Sprint(" ", answer.Error.Number)
	}
	if err != nil || reply.Status != status || answer.Error.Code != code || answer.Error.Message == "" {
		c.Errorf("%s %.60s: got %d %s, want %d %s", name, body, reply.Status, reply.Body, status, code)
	}
}

func (c client) state() heroplay.View {
	c.Helper()
	return servetest.Result[struct{ State heroplay.View }](c, c.call("Role_Info", "")).State
}

// holdings is the state without what time alone changes.
func (c client) holdings() string {
	c.Helper()
	state := c.state().State
	state.Clock = 0
	return fmt.Sprintf("%+v", state)
}

func equal[T comparable](tb testing.TB, what string, got, want T) {
	tb.Helper()
	if got != want {
		tb.Errorf("%s is %v, want %v", what, got, want)
	}
}

// near allows for the seconds that a slow test takes.
func near(tb testing.TB, what string, got, want int64) {
	tb.Helper()
	if got < want-120 || got > want+120 {
		tb.Errorf("%s is %d, want about %d", what, got, want)
	}
}
