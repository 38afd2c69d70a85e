package heroserver_test

import (
	"strings"
	"sync"
	"testing"

	"github.com/rulesheet/rulesheet/internal/testkit/servetest"
)

const key = "Idempotency-Key"

// allAtOnce sends a call many times, and returns the one answer that all must get.
func (c client) allAtOnce(name, body string, headers ...string) servetest.Reply {
	replies := make([]servetest.Reply, 20)
	var calls sync.WaitGroup
	for i := range replies {
		calls.Go(func() { replies[i] = c.call(name, body, headers...) })
	}
	calls.Wait()
	for _, reply := range replies {
		equal(c, "a repeat's answer", reply.Body, replies[0].Body)
	}
	return replies[0]
}

func TestRepeatsAtOnceCountOnce(t *testing.T) {
	player := newPlayer(t)
	equal(t, "the status", player.allAtOnce("Build_Tavern", freeGold, key, "a").Status, 200)
	equal(t, "the food", player.state().Food, 5000)

	created := servetest.Result[client](t, player.allAtOnce("Role_Create", `{"civilization": 1}`, key, "a"))
	equal(t, "the new player", created.ID, player.ID+1)
	equal(t, "the next player", player.create(1).ID, player.ID+2)
}

func TestAKeyIsForOneCallOfOnePlayer(t *testing.T) {
	first := newPlayer(t)
	second := first.create(1)
	for _, player := range []client{first, second} {
		for _, body := range []string{`{"itemId":4001,"itemNum":3}`, `{"itemNum": 3, "itemId": 4001}`} {
			equal(t, "the status", player.call("GM_AddItem", body, key, "a").Status, 200)
		}
		player.fails(422, "IDEMPOTENCY_KEY_REUSED", "GM_AddItem", `{"itemId":4001,"itemNum":4}`, key, "a")
		equal(t, "the keys", player.state().Items[4001], 3)
	}
	first.call("GM_AddHero", `{"heroId": 1001}`, key, "b")
	first.fails(422, "IDEMPOTENCY_KEY_REUSED", "GM_RaiseSkills", `{"heroId": 1001}`, key, "b")
	first.fails(400, "BAD_REQUEST", "Role_Info", "", key, strings.Repeat("k", 256))
	first.fails(400, "BAD_REQUEST", "Role_Info", "", key, "")
}

func TestARefusalIsRepeatedAndAMalformedCallIsNot(t *testing.T) {
	player := newPlayer(t)
	player.fails(409, "ROLE_DENAR_NOT_ENOUGH", "Build_Tavern", paidSilver, key, "a")
	player.fails(400, "BAD_REQUEST", "Build_Tavern", "{", key, "b")
	player.do("GM_AddDenar", `{"denar": 100}`)
	player.fails(409, "ROLE_DENAR_NOT_ENOUGH", "Build_Tavern", paidSilver, key, "a")
	equal(t, "the status", player.call("Build_Tavern", paidSilver, key, "b").Status, 200)
}
