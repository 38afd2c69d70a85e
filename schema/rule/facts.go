package rule

import (
	"crypto/sha256"
	"encoding/binary"

	"github.com/rulesheet/rulesheet/schema"
)

// Facts returns a function that digests what a rule finds beyond a row's own cells: other tables' cells,
// sums and counts, and the entries that decide a loop. It is 0 for a rule that reads no other row.
// Baselines hold it, so it depends on no row's position, and must stay the same in every release.
func Facts(r schema.Rule, b *schema.Build) func(row int) uint64 {
	rule, _ := r.(*compiled)
	e := newEnv(b, func(rows *schema.Rows, row int, c *schema.Column) bool { return !rows.At(row, c).IsBad() })
	e.digesting = true
	return func(row int) uint64 {
		if rule == nil || !rule.readsTables && !rule.usesOdds {
			return 0
		}
		e.row, e.stop, e.facts = row, nil, 1
		rule.root.eval(e)
		return e.facts
	}
}

func digest(s *shape, v value) uint64 {
	text := v.num.String()
	switch {
	case v.null:
		text = ""
	case v.stored != nil:
		text = v.stored.Text(v.cell)
	case s.isTextual():
		text = v.text
	}
	sum := sha256.Sum256([]byte(text))
	return binary.BigEndian.Uint64(sum[:])
}

// decisive is finds for a digest: it goes through every entry, and keeps the facts of those that have the outcome.
func (l *loop) decisive(e *env, outcome bool) (found bool) {
	kept := e.facts
	l.each(e, func(result value) bool {
		if result.isTrue() == outcome {
			found, kept = true, e.facts+1
		}
		e.facts = kept
		return true
	})
	e.facts = kept
	return found
}
