package rule

import (
	"errors"

	"github.com/expr-lang/expr/ast"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
)

// entrySlot holds the entry that a worth is evaluated for.
const entrySlot = 0

// CompileWorth is Compile for the `worth` of a table's pool. With `entries`, a name is first taken for a field of theirs.
func CompileWorth(text string, spec *schema.Spec, table *schema.Table, known Declarations) (schema.Formula, []Mistake) {
	c := &compiler{spec: spec, table: table, known: known, isWorth: true, entries: table.Pool.Entries, slots: entrySlot + 1}
	root := c.compileText(text, aNumber, code("worth"))
	if root == nil {
		return nil, c.mistakes
	}
	f := &formula{table: table, entries: c.entries, root: root}
	if name, isName := root.node.(*ast.IdentifierNode); isName && c.entries != nil {
		f.column = c.entries.Type.Elem.Struct.Field(name.Value)
	} else if isName {
		f.column = table.Column(name.Value)
	}
	return f, nil
}

// entryField compiles a field of the current entry. It reports whether there is one of that name.
func (c *compiler) entryField(n ast.Node, name string) (*expr, bool) {
	if c.entries == nil {
		return nil, false
	}
	field := c.entries.Type.Elem.Struct.Field(name)
	if field == nil || !c.known.HasType(field) {
		return nil, field != nil
	}
	return &expr{shape: shapeOf(field.Type), node: n, slots: 1 << entrySlot, eval: func(e *env) value {
		return fromCell(field.Type, e.slots[entrySlot].cell.Part(field.Index))
	}}, true
}

type formula struct {
	table           *schema.Table
	entries, column *schema.Column
	root            *expr
}

func (f *formula) Column() *schema.Column { return f.column }

func (f *formula) Bind(b *schema.Build, sound schema.Soundness) func(row, entry int) (exact.Rat, bool, error) {
	e := newEnv(b, sound)
	return func(row, entry int) (exact.Rat, bool, error) {
		e.row, e.stop = row, nil
		if f.entries != nil {
			e.set(entrySlot, value{cell: b.Rows(f.table).At(row, f.entries).Part(entry)})
		}
		number := f.root.eval(e).num
		if errors.Is(e.stop, errUnsound) {
			return exact.Rat{}, false, nil
		}
		return number, e.stop == nil, e.stop
	}
}

var throughHint = message.New("With `through: true`, a prize that is another table's group is worth what it holds.")
