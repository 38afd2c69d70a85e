package heroserver

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/play/heroserver/players"
	"github.com/rulesheet/rulesheet/internal/play/web"
	"github.com/rulesheet/rulesheet/rules/engine"
)

const maxKey = 255

var (
	errNoPlayer = &web.Error{
		Status: http.StatusUnauthorized, Code: "UNAUTHORIZED",
		Message: message.New("the call needs the header Authorization: Bearer TOKEN, with a token that Role_Create gave"),
	}
	errKeyReused = &web.Error{
		Status: http.StatusUnprocessableEntity, Code: "IDEMPOTENCY_KEY_REUSED",
		Message: message.New("this Idempotency-Key was used for another call; give each call a key of its own"),
	}
)

// request is a call as it was sent.
type request struct {
	// key is the Idempotency-Key, if there is one, and digest then that of the call's name and arguments.
	key    string
	digest []byte
	run    runFunc
}

func (s *server) serveCall(w http.ResponseWriter, r *http.Request) {
	c, ok := s.calls[r.PathValue("name")]
	if !ok {
		why := message.New("there is no call {name:quoted}", r.PathValue("name"))
		s.fail(w, &web.Error{Status: http.StatusNotFound, Code: "UNKNOWN_CALL", Message: why})
		return
	}
	request, malformed := readRequest(w, r, c)
	var answer web.Answer
	err := s.db.Do(func(tx *players.Tx) (err error) {
		player := &players.Player{}
		if c.name != createCall {
			player, err = authorize(tx, r)
		}
		switch {
		case err != nil:
			return err
		case malformed != nil:
			return malformed
		}
		answer, err = s.answerOnce(tx, player, request)
		return err
	})
	if err != nil {
		s.fail(w, err)
		return
	}
	answer.Send(w)
}

func readRequest(w http.ResponseWriter, r *http.Request, c call) (request, error) {
	body, err := web.ReadBody(w, r)
	if err != nil {
		return request{}, err
	}
	arguments, run, err := c.read(body)
	keys := r.Header.Values("Idempotency-Key")
	switch {
	case err != nil || len(keys) == 0:
		return request{run: run}, err
	case len(keys) > 1 || keys[0] == "" || len(keys[0]) > maxKey:
		return request{}, web.BadRequest(message.New("a call has at most one Idempotency-Key, of 1 to {limit} bytes", maxKey))
	}
	// A repeat may space and order its fields differently.
	canonical, err := json.Marshal(arguments)
	digest := sha256.Sum256(append([]byte(c.name), canonical...))
	return request{key: keys[0], digest: digest[:], run: run}, err
}

func authorize(tx *players.Tx, r *http.Request) (*players.Player, error) {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	player, err := tx.Find(strings.TrimSpace(token))
	if err == nil && (player == nil || !strings.EqualFold(scheme, "Bearer")) {
		return nil, errNoPlayer
	}
	return player, err
}

// answerOnce keeps a keyed call's answer in the transaction that has its effect, so neither is ever there alone.
func (s *server) answerOnce(tx *players.Tx, player *players.Player, r request) (web.Answer, error) {
	if r.key == "" {
		return s.answer(tx, player, r)
	}
	owner := player.ID // 0 for a player who is about to be created
	first, err := tx.FindAnswer(owner, r.key)
	switch {
	case err != nil:
		return web.Answer{}, err
	case first != nil && !bytes.Equal(first.Call, r.digest):
		return web.Answer{}, errKeyReused
	case first != nil:
		return web.Answer{Status: first.Status, Body: first.Body}, nil
	}
	answer, err := s.answer(tx, player, r)
	if err != nil {
		return answer, err
	}
	return answer, tx.AddAnswer(owner, r.key, players.Answer{Call: r.digest, Status: answer.Status, Body: answer.Body})
}

// answer plays a call on the newest tables. A refusal is an answer, and saves nothing.
func (s *server) answer(tx *players.Tx, player *players.Player, r request) (web.Answer, error) {
	a := &account{tx: tx, player: player, tables: s.tables.Tables()}
	result, err := a.play(r.run)
	if err != nil && !errors.As(err, new(*engine.Refusal)) {
		return web.Answer{}, err
	}
	if err == nil {
		tx.OnCommit(func() { s.streams.push(player.ID, a.events) })
	}
	return web.NewAnswer(result, err), nil
}

func (s *server) fail(w http.ResponseWriter, err error) {
	answer := web.Failure(err)
	switch answer.Status {
	case http.StatusUnauthorized:
		w.Header().Set("WWW-Authenticate", "Bearer")
	case http.StatusInternalServerError:
		s.report(err)
	}
	answer.Send(w)
}
