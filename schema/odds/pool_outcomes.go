package odds

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/schema"
)

// outcomes numbers the distinct outcomes of a pool's entries.
type outcomes struct {
	build *schema.Build
	pool  *Pool
	// numbers is by the entry's position in its table.
	numbers []int32
	// first holds an entry that wins each outcome.
	first     []*Entry
	names     *names
	described []*Outcome
}

func newOutcomes(build *schema.Build, pool *Pool) *outcomes {
	o := &outcomes{build: build, pool: pool, numbers: make([]int32, pool.entryCount())}
	known := map[string]int32{}
	var key []byte
	for i := range pool.Groups {
		for _, e := range pool.Groups[i].All() {
			if !e.hasOutcome() {
				continue
			}
			key = o.appendKey(key[:0], e)
			number, present := known[string(key)]
			if !present {
				number = int32(len(o.first))
				known[string(key)] = number
				o.first = append(o.first, e)
			}
			o.numbers[e.serial] = number
		}
	}
	o.names = newNames(len(o.first),
		func(i int) string { return strings.Join(o.texts(o.first[i], false), "/") },
		func(i int) string { return joinEscaped(o.texts(o.first[i], true)) })
	o.described = make([]*Outcome, len(o.first))
	return o
}

func (e *Entry) hasOutcome() bool { return e.Kind == Win && !e.Faults.Has(UnknownPrize|NoSuchGroup) }

func (o *outcomes) of(e *Entry) int { return int(o.numbers[e.serial]) }

// appendKey identifies an outcome. Equal values of a tagged ref are one outcome only if they have the same target.
func (o *outcomes) appendKey(key []byte, e *Entry) []byte {
	for _, column := range o.pool.Spec.Outcome {
		key = o.pool.Field(e, column).AppendKey(key)
		if tag := tagOf(column); tag != nil {
			if targets := o.pool.Targets(e, column); len(targets) > 0 {
				key = schema.StringValue(targets[0].Table.Name + "." + targets[0].Column.Name).AppendKey(append(key, 0))
			} else {
				key = o.pool.Field(e, tag).AppendKey(append(key, 1))
			}
		}
	}
	return key
}

// texts returns the outcome's values. If tagged, it adds the tags that are not among them.
func (o *outcomes) texts(e *Entry, tagged bool) []string {
	columns := o.pool.Spec.Outcome
	var texts []string
	for _, column := range columns {
		if tag := tagOf(column); tagged && tag != nil && !slices.Contains(columns, tag) {
			texts = append(texts, tag.Type.Text(o.pool.Field(e, tag)))
		}
		texts = append(texts, column.Type.Text(o.pool.Field(e, column)))
	}
	return texts
}

func (o *outcomes) describe(number int) Outcome {
	if o.described[number] == nil {
		e := o.first[number]
		entry := record{o.build, o.pool.Rows, e.Row, func(c *schema.Column) schema.Value { return o.pool.Field(e, c) }}
		o.described[number] = new(entry.describe(o.pool.Spec.Outcome, o.names.list[number]))
	}
	return *o.described[number]
}
