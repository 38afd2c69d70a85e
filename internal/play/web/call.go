package web

import (
	"bytes"
	"crypto/rand"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/rules/engine"
)

const (
	maxBody = 16 << 10
	// bodyTime is how long a caller has to send its body.
	bodyTime = 30 * time.Second
)

// Error is a call that did not reach the rules. One that they refuse is an *engine.Refusal.
type Error struct {
	Status  int
	Code    string
	Message message.Text
}

func (e *Error) Error() string { return e.Message.String() }

// BadRequest is the error of a call that is malformed.
func BadRequest(why message.Text) error { return &Error{http.StatusBadRequest, "BAD_REQUEST", why} }

// Answer is a status and its JSON.
type Answer struct {
	Status int
	Body   []byte
}

// Call is the handler of a call with a JSON body, whose result or error is answered as by [NewAnswer].
func Call[In, Out any](do func(In) (Out, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var in In
		body, err := ReadBody(w, r)
		if err == nil {
			err = Decode(body, &in)
		}
		if err != nil {
			Failure(err).Send(w)
			return
		}
		NewAnswer(do(in)).Send(w)
	})
}

// NewAnswer is 200 with a result, or else the [Failure].
func NewAnswer[Out any](result Out, err error) Answer {
	if err != nil {
		return Failure(err)
	}
	body, err := json.Marshal(result)
	if err != nil {
		return Failure(err)
	}
	return Answer{http.StatusOK, body}
}

// Failure is 409 for an *engine.Refusal, an *Error's own status, and 500 for any other error.
func Failure(err error) Answer {
	type failure struct {
		Code    string `json:"code"`
		Number  int    `json:"number"`
		Message string `json:"message"`
	}
	status, why := http.StatusInternalServerError, failure{Code: "SERVER_ERROR", Message: err.Error()}
	if refusal, ok := errors.AsType[*engine.Refusal](err); ok {
		status, why = http.StatusConflict, failure(*refusal)
	} else if own, ok := errors.AsType[*Error](err); ok {
		status, why.Code = own.Status, own.Code
	}
	body, _ := json.Marshal(map[string]failure{"error": why}) // strings and a number
	return Answer{status, body}
}

// Send writes the answer.
func (a Answer) Send(w http.ResponseWriter) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(a.Status)
	_, _ = w.Write(a.Body) // the caller may have gone
}

// ReadBody returns a call's body, unless it is too long or too slow.
func ReadBody(w http.ResponseWriter, r *http.Request) ([]byte, error) {
	_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(bodyTime)) // only a test's writer has none
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
	if _, isLong := errors.AsType[*http.MaxBytesError](err); isLong {
		why := message.New("the body is longer than {limit:grouped} bytes", maxBody)
		return nil, &Error{http.StatusRequestEntityTooLarge, "BODY_TOO_LARGE", why}
	}
	if err != nil {
		return nil, BadRequest(message.New("the body did not arrive whole: {cause}", err))
	}
	return body, nil
}

// Decode reads one JSON object into a struct, which must have each of its fields. An empty body is {}.
func Decode[In any](body []byte, into *In) error {
	body = bytes.TrimSpace(body)
	if len(body) == 0 {
		return nil
	}
	if body[0] != '{' || !json.Valid(body) {
		return BadRequest(message.New("the body is not one JSON object"))
	}
	if name, ok := repeatedField(body); ok {
		return BadRequest(message.New("the body has the field {name:quoted} twice", name))
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return BadRequest(message.New("the field {name:quoted} cannot hold the {value} that is there", mismatch.Field, mismatch.Value))
	}
	if err != nil {
		return BadRequest(message.New("the body does not fit this call: {cause}", strings.TrimPrefix(err.Error(), "json: ")))
	}
	return nil
}

// repeatedField looks in a valid object for what encoding/json would settle in silence, by taking the last.
func repeatedField(object []byte) (string, bool) {
	decoder := json.NewDecoder(bytes.NewReader(object))
	_, _ = decoder.Token()
	seen := map[string]bool{}
	for decoder.More() {
		token, _ := decoder.Token()
		name, _ := token.(string)
		if seen[strings.ToUpper(name)] {
			return name, true
		}
		seen[strings.ToUpper(name)] = true
		_ = decoder.Decode(new(json.RawMessage))
	}
	return "", false
}

// NewSeed returns a seed that no player can guess. It must never be sent to one.
func NewSeed() uint64 {
	var seed [8]byte
	_, _ = rand.Read(seed[:]) // it never fails
	return binary.LittleEndian.Uint64(seed[:])
}
