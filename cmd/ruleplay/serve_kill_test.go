package main

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/rulesheet/rulesheet/internal/testkit/servetest"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/rules/heroes"
)

const (
	purse    = 1_000_000_000
	boxPrice = 100
)

// Each call is sent by two senders at once, and again after a kill until it is answered.
func TestEveryAnsweredCallCountsOnceHoweverTheServerDies(t *testing.T) {
	database := filepath.Join(t.TempDir(), "players.db")
	url, kill := startServer(t, database)
	var callers []*caller
	for i := range 8 {
		c := &caller{number: i}
		c.token = servetest.Result[created](t, c.must(t, url, "Role_Create", `{"civilization": 1}`)).Token
		c.must(t, url, "GM_AddDenar", fmt.Sprintf(`{"denar": %d}`, purse))
		callers = append(callers, c)
	}
	for round := range 15 {
		var sending sync.WaitGroup
		for _, c := range callers {
			// Each sender begins by repeating some calls that the last server answered.
			from := max(len(c.answers)-2, 0)
			for range 2 {
				sending.Go(func() {
					for n := from; c.send(t, url, n); {
						n++
					}
				})
			}
		}
		time.Sleep(time.Duration(20+5*round) * time.Millisecond)
		kill()
		sending.Wait()
		url, kill = startServer(t, database)
		for _, c := range callers {
			// Only this call's fate is unknown. Those before it are not sent yet, so one that was lost would show.
			if !c.send(t, url, len(c.answers)) {
				t.Fatal("the new server does not answer")
			}
			c.check(t, url)
		}
	}
	players := len(callers)
	for _, c := range callers {
		players += len(c.answers) / createEvery
	}
	last := servetest.Result[created](t, callers[0].must(t, url, "Role_Create", `{"civilization": 1}`))
	if last.ID != players+1 {
		t.Errorf("%d players were answered for, and the next is number %d", players, last.ID)
	}
	t.Logf("the first of %d callers had %d answers", len(callers), len(callers[0].answers))
}

func startServer(t *testing.T, database string) (url string, kill func()) {
	t.Helper()
	command := exec.Command("ruleplay", "serve", "--addr", "127.0.0.1:0", "--db", database, "--gm", "--format", "json")
	command.Stderr = t.Output()
	stdout, err := command.StdoutPipe()
	testenv.Check(t, err)
	testenv.Check(t, command.Start())
	kill = sync.OnceFunc(func() {
		_ = command.Process.Kill()
		_ = command.Wait()
	})
	t.Cleanup(kill)
	var announced struct{ URL string }
	testenv.Check(t, json.NewDecoder(stdout).Decode(&announced))
	return announced.URL + "heroes/rpc/", kill
}

type created struct {
	ID    int `json:"rid"`
	Token string
}

// createEvery is how often a caller creates another player, in place of buying a box.
const createEvery = 5

// caller is a player who numbers their calls, and keeps each one's answer.
type caller struct {
	number  int
	token   string
	mu      sync.Mutex
	answers []servetest.Reply
}

func (c *caller) must(t *testing.T, url, name, body string) servetest.Reply {
	return servetest.Must(t, "POST", url+name, body, "Authorization", "Bearer "+c.token)
}

// send reports whether call n was answered.
func (c *caller) send(t *testing.T, url string, n int) bool {
	name, body := "Build_Tavern", `{"type": 1, "count": 1, "useDenar": true}`
	if (n+1)%createEvery == 0 {
		name, body = "Role_Create", `{"civilization": 2}`
	}
	key := fmt.Sprint(c.number, "-", n)
	reply, err := servetest.Send("POST", url+name, body, "Authorization", "Bearer "+c.token, "Idempotency-Key", key)
	if err != nil {
		return false
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if n == len(c.answers) {
		c.answers = append(c.answers, reply)
	}
	if reply.Status != 200 || reply.Body != c.answers[n].Body {
		t.Errorf("call %s was answered %s, and then %d %s", key, c.answers[n].Body, reply.Status, reply.Body)
	}
	return true
}

// check compares the player's wallet with the sum of what they were told.
func (c *caller) check(t *testing.T, url string) {
	t.Helper()
	want := heroes.Wallet{Denar: purse}
	for _, reply := range c.answers {
		box := servetest.Result[struct {
			Count      int64
			RewardInfo heroes.Wallet
		}](t, reply)
		won := box.RewardInfo
		want = heroes.Wallet{
			Food: want.Food + won.Food, Wood: want.Wood + won.Wood, Stone: want.Stone + won.Stone, Gold: want.Gold + won.Gold,
			Denar: want.Denar + won.Denar - box.Count*boxPrice, ActionForce: want.ActionForce + won.ActionForce,
		}
	}
	if got := servetest.Result[struct{ State heroes.Wallet }](t, c.must(t, url, "Role_Info", "")).State; got != want {
		t.Fatalf("after %d answers, caller %d has %+v, want %+v", len(c.answers), c.number, got, want)
	}
}
