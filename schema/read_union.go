package schema

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/internal/badcell"
	"github.com/rulesheet/rulesheet/schema/internal/celltext"
)

// spreadUnion reads a union whose fields have cells of their own. Those that its case has no use for must be blank.
func (r *columnReader) spreadUnion(t *Type, l *Layout, owner *Vector) Value {
	cells := l.Parts[t.Union.namingParts():]
	at := slices.IndexFunc(t.Union.Cases, func(c UnionCase) bool { return t.Union.By != nil && c.Tag.Equal(r.tag) })
	if r.isLubanNull(t, l.first()) {
		return Null()
	}
	if t.Union.By == nil {
		at = r.namedCase(t, l.first())
		if at < 0 {
			return badValue("")
		}
	}
	if at < 0 || l.cases[at] == nil {
		// The row's tag selects no struct, which the parser puts into words.
		filled := slices.IndexFunc(cells, r.top.isFilled)
		return r.single(t, nil, cells[max(0, filled)], owner)
	}
	fields, selected := l.cases[at], t.Union.Cases[at].Type
	for _, cell := range cells {
		if r.top.isFilled(cell) && !fields.some(func(field *Layout) bool { return field.Slot == cell.Slot }) {
			text := celltext.Written(r.top.grid.cell(r.top.record, cell.Slot))
			return r.fail(badcell.New(text,
				message.New("{@cell} should be blank, because {struct} has no such field.", selected.Struct.Name),
				message.New("Clear the cell, or change the case.")), &r.top, cell.Slot)
		}
	}
	value := r.fields(selected, nil, fields, owner)
	value.variant, value.col = uint16(at), r.top.spot(l.first())
	return value
}

// namedCase returns the case that a cell names, or reports it and returns -1.
func (r *columnReader) namedCase(t *Type, slot int) int {
	name := celltext.Written(r.top.grid.cell(r.top.record, slot))
	at, bad := r.top.parser.caseNamed(t.Union, name)
	if name == "" {
		bad = badcell.Coded(diag.Required, "", message.New("{@cell} is blank, but needs the name of a case."), bad.Hint)
	}
	if bad != nil {
		r.fail(bad, &r.top, slot)
		return -1
	}
	return at
}
