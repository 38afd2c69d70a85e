package rule

import (
	"errors"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/odds"
)

// maxSteps is how many entries and rows one rule may look at, over a whole table.
const maxSteps = 50_000_000

// ErrTooMuchWork ends a rule that would keep a check busy for minutes.
var ErrTooMuchWork = message.Error("it would look at more than {limit:grouped} rows and entries", maxSteps)

// errUnsound ends an evaluation that needs a cell whose fault has been reported.
var errUnsound = errors.New("a cell is not sound")

// env is the state of a rule's evaluation, and what it keeps from row to row.
type env struct {
	build *schema.Build
	sound schema.Soundness
	row   int
	// slots holds the current entry of each loop, and the value of each let.
	slots []value
	// stamps says when each slot was last set, by a clock that counts the settings.
	stamps [spareSlot + 1]int
	clock  int
	// stop is why the evaluation has failed. Until it unwinds, values are meaningless but safe to use.
	stop  error
	steps int

	indexes  map[*plan]*index
	memos    map[*expr]map[string]memo
	latest   map[*expr]*latest
	searches map[*search]*searched
	key      []byte
	odds     *odds.Odds

	explaining bool
	notes      []note
	// digesting has facts sum the digests of what the rule finds.
	digesting bool
	facts     uint64
}

func newEnv(b *schema.Build, sound schema.Soundness) *env {
	return &env{
		build: b, sound: sound, slots: make([]value, spareSlot+1),
		indexes: map[*plan]*index{}, memos: map[*expr]map[string]memo{},
		latest: map[*expr]*latest{}, searches: map[*search]*searched{},
	}
}

func (e *env) halt(why error) value {
	if e.stop == nil {
		e.stop = why
	}
	return value{}
}

func (e *env) fail(template message.Template, args ...any) value {
	return e.halt(message.Error(template, args...))
}

// spend counts work, and reports whether the evaluation may go on.
func (e *env) spend(steps int) bool {
	e.steps += steps
	if e.steps > maxSteps {
		e.stop = ErrTooMuchWork
	}
	return e.stop == nil
}

func (e *env) cell(rows *schema.Rows, row int, c *schema.Column) value {
	if rows == nil || !e.sound(rows, row, c) {
		return e.halt(errUnsound)
	}
	return fromCell(c.Type, rows.At(row, c))
}

// note is one item of an explanation. Its key keeps it from being given twice.
type note struct {
	key  string
	text message.Text
}

func (e *env) note(key string, text message.Text) {
	const enough = 12
	if e.stop == nil && len(e.notes) < enough && !slices.ContainsFunc(e.notes, func(n note) bool { return n.key == key }) {
		e.notes = append(e.notes, note{key, text})
	}
}

// memo is the outcome of a costly expression.
type memo struct {
	value value
	stop  error
	notes []note
	facts uint64
}

// memoized makes a loop run once for each set of values in the columns that
// it names, so that a sum over a group is not taken again for each of its rows.
func (c *compiler) memoized(x *expr) *expr {
	const minSteps = 4
	if x.slots != 0 {
		return x
	}
	eval, table := x.eval, c.table
	x.eval = func(e *env) value {
		var buffer [64]byte
		key, ok := e.appendCells(buffer[:0], table, x.columns)
		if !ok {
			return eval(e)
		}
		if kept, ok := e.memos[x][string(key)]; ok {
			for _, n := range kept.notes {
				e.note(n.key, n.text)
			}
			e.halt(kept.stop)
			e.facts += kept.facts
			return kept.value
		}
		steps, notes, facts, running := e.steps, len(e.notes), e.facts, e.stop == nil
		result := eval(e)
		if running && e.steps-steps > minSteps && (result.items == nil || len(x.columns) == 0) {
			if e.memos[x] == nil {
				e.memos[x] = map[string]memo{}
			}
			e.memos[x][string(key)] = memo{result, e.stop, slices.Clone(e.notes[notes:]), e.facts - facts}
		}
		return result
	}
	return x
}
