package schema

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/internal/celltext"
)

// claimOwn is claim. But to Luban, a header with names under it has no cells of its own, though it may be over a gap.
func (m *matcher) claimOwn(t *Type, want wanted) []*header.Name {
	names := m.claim(want)
	isUnder := func(name *header.Name) bool { return strings.HasPrefix(name.Text, want.Name+".") }
	if t.Luban && !t.IsScalar() && slices.ContainsFunc(m.All, isUnder) {
		return nil
	}
	return names
}

// matchStream gives a value with `format: luban` every column that has its header. It returns nil if there is none.
func (m *matcher) matchStream(t *Type, want wanted, names []*header.Name) *Layout {
	if len(names) == 0 && t.Kind == KindUnion && want.Fields == nil {
		isFields := func(name *header.Name) bool { return strings.HasPrefix(name.Text+"#", want.Field(0, "$value#").Name) }
		if fields := lists.Find(m.All, isFields); fields != nil {
			names = append(m.Claim(m.caseHeader(t, want).Name), m.Claim(fields.Text)...)
		}
	}
	if len(names) == 0 {
		return nil
	}
	l := &Layout{isStream: true}
	for _, name := range names {
		for slot := name.Slot; slot <= name.Slot+name.Span; slot++ {
			l.Parts = append(l.Parts, &Layout{Slot: slot})
		}
	}
	return l
}

// caseHeader returns the header of the column that names a union's case. Luban has an older one too.
func (m *matcher) caseHeader(t *Type, want wanted) header.Declared {
	if older := want.Case("__type__"); t.Luban && m.Has(older.Name) {
		return older
	}
	return want.Case(caseKey)
}

// stream reads a value with `format: luban`. Pieces to spare are a warning, since Luban passes over them.
func (r *columnReader) stream(t *Type, fallback *Value, l *Layout, owner *Vector) Value {
	from := &r.top
	var cells []piece
	for _, part := range l.Parts {
		if cell := from.grid.cell(from.record, part.Slot); isFilled(cell) {
			cells = append(cells, piece{cell, part.Slot})
		}
	}
	if t.IsScalar() || len(cells) == 0 {
		if len(cells) > 0 && cells[0].slot == l.first() {
			cells = cells[1:]
		}
		r.warnOfSurplus(cells)
		return r.single(t, fallback, l.Parts[0], owner)
	}
	reader := lubanReader{parser: from.parser, from: from}
	value, bad := reader.cut(t, cells, owner)
	if bad != nil {
		return r.fail(bad, from, reader.last.slot)
	}
	r.warnOfSurplus(reader.surplus)
	value.col = from.spot(cells[0].slot)
	return value
}

func (r *columnReader) warnOfSurplus(surplus []piece) {
	if len(surplus) == 0 || r.scratch != nil {
		return
	}
	r.fail(surplusPiece(surplus[0]), &r.top, surplus[0].slot)
	warning := &r.problems[len(r.problems)-1]
	warning.Code, warning.Severity, warning.Essential = diag.Read, diag.Warning, false
}

// isLubanNull reports whether the cell for a union's case says that there is none.
func (r *columnReader) isLubanNull(t *Type, slot int) bool {
	return t.Luban && t.Optional && celltext.Written(r.top.grid.cell(r.top.record, slot)) == lubanNull
}
