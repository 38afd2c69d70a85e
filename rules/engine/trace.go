package engine

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// Trace is a record of play that replays to the same state.
type Trace struct {
	Game string `json:"game"`
	Seed uint64 `json:"seed"`
	// Tables is the digest of the tables that it was played on.
	Tables string `json:"tables"`
	// Start is the state that a resumed match began from, in place of Seed, and
	// Earlier counts the actions that led to it.
	Start   json.RawMessage `json:"start,omitempty"`
	Earlier int             `json:"earlier,omitempty"`
	Actions []string        `json:"actions"`
	// Digest is that of the final state. A prefix has none.
	Digest string `json:"digest,omitempty"`
}

type traceFile struct {
	header
	Trace
}

// Trace returns the match so far, from its start or from the save it resumed.
func (m *Match[G, S, A, E]) Trace() Trace {
	return Trace{
		Game: m.name, Seed: m.seed, Tables: m.tables,
		Start: slices.Clone(m.start), Earlier: m.earlier,
		Actions: append([]string{}, lists.Map(m.actions, A.String)...), Digest: m.Digest(),
	}
}

// Encode returns the trace as versioned JSON, an action to a line.
func (t Trace) Encode() []byte {
	return encodeFile(traceFile{header{Format: traceFormat, Version: version}, t})
}

// DecodeTrace reads what [Trace.Encode] wrote.
func DecodeTrace(data []byte) (Trace, error) {
	var file struct {
		traceFile
		Seed *uint64 `json:"seed"` // a missing seed is not 0, which would replay as another game
	}
	if err := decodeFile(data, traceFormat, &file); err != nil {
		return Trace{}, err
	}
	var fault string
	switch {
	case file.Game == "":
		fault = `it names no "game"`
	case file.Seed == nil:
		fault = `it has no "seed"`
	case !isDigest(file.Tables):
		fault = `"tables" is not a SHA-256 in hex`
	case file.Actions == nil:
		fault = `it has no "actions"`
	case file.Digest != "" && !isDigest(file.Digest):
		fault = `"digest" is not a SHA-256 in hex`
	case file.Earlier < 0 || file.Earlier > 0 && file.Start == nil:
		fault = `"earlier" is negative, or has no "start"`
	default:
		file.Trace.Seed = *file.Seed
		return file.Trace, nil
	}
	return Trace{}, errors.New("the trace is damaged: " + fault)
}

// Prefix returns the trace of the first n actions. Only the whole trace keeps
// its final digest.
func (t Trace) Prefix(n int) Trace {
	if n < len(t.Actions) {
		t.Actions, t.Digest = slices.Clip(t.Actions[:max(n, 0)]), ""
	}
	return t
}

// Why a sound trace fails to replay, besides a *Refusal.
var (
	ErrOtherTables = errors.New("the trace was recorded with other tables")
	ErrDiverged    = errors.New("the replay does not end in the recorded state")
)

// Replay plays a trace and verifies its final digest, if it has one. It refuses
// other tables, and names the first action that is refused.
func (r Rules[T, G, S, A, E]) Replay(tables T, trace Trace) (*Match[G, S, A, E], error) {
	match, err := r.begin(tables, trace)
	if err != nil {
		return nil, err
	}
	for i, text := range trace.Actions {
		if _, err := match.Play(text); err != nil {
			return nil, fmt.Errorf("action %d of %d, %.80q, is refused: %w", i+1, len(trace.Actions), text, err)
		}
	}
	if trace.Digest != "" && match.Digest() != trace.Digest {
		return nil, fmt.Errorf("%w: the digest is %.12s, not %.12s; the trace was edited, or the engine has changed",
			ErrDiverged, match.Digest(), trace.Digest)
	}
	return match, nil
}

func (r Rules[T, G, S, A, E]) begin(tables T, trace Trace) (*Match[G, S, A, E], error) {
	if trace.Game != r.Name {
		return nil, fmt.Errorf("the trace is of the game %q, not %q", trace.Game, r.Name)
	}
	if digest := tables.Digest(); digest != trace.Tables {
		return nil, fmt.Errorf("%w: its digest of them is %.12s, and that of these is %.12s", ErrOtherTables, trace.Tables, digest)
	}
	if trace.Start == nil {
		return r.Start(tables, trace.Seed)
	}
	match, err := r.restore(tables, trace.Start)
	if err != nil {
		return nil, fmt.Errorf(`the trace's "start" is inconsistent: %w`, err)
	}
	match.earlier = trace.Earlier
	return match, nil
}
