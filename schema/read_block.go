package schema

import (
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/schema/internal/celltext"
	"github.com/rulesheet/rulesheet/schema/internal/numeral"
)

// quickReader reads a cell in its type's usual spelling into the numbers of its Value.
// Where it is not ok, the cell is left to the type's parser.
type quickReader func(cell ingest.Cell) (num, den int64, ok bool)

// quick returns the type's quickReader, or nil.
func (p *parser) quick(t *Type) quickReader {
	if behaviours[t.Kind].quick == nil {
		return nil
	}
	quick := behaviours[t.Kind].quick(p, t)
	if quick == nil || t.noneText() == "" {
		return quick
	}
	return p.unlessNone(t, quick)
}

// shortCut returns nil, or what appends the column's usual cell straight from the sheet,
// because passing a Value through the general path costs more than parsing it.
func (r *columnReader) shortCut() func(*Vector, ingest.Cell) bool {
	if r.layout == nil || r.layout.Parts != nil || len(r.top.grid.broken) > 0 {
		return nil
	}
	return r.top.parser.usual(r.column.Type)
}

func (p *parser) usual(t *Type) func(*Vector, ingest.Cell) bool {
	switch quick := p.quick(t); {
	case quick != nil:
		return func(v *Vector, cell ingest.Cell) bool {
			num, den, ok := quick(cell)
			if ok {
				v.appendNumber(num, den)
			}
			return ok
		}
	case t.Luban:
	case t.Plain().Kind == KindString && t.noneText() == "" && !t.Plain().Escapes:
		return appendUsualString
	case t.JSON:
		return p.usualJSON(t)
	case t.Kind == KindList && p.quick(t.Elem) != nil && len(t.Separator()) == 1:
		return usualList(t.Separator()[0], p.quick(t.Elem))
	}
	return nil
}

func (r *columnReader) appendBlock(rows *Rows, records []int32) {
	g, vector, appendUsual := r.top.grid, rows.Column(r.column), r.shortCut()
	isDirect := appendUsual != nil && g.isDirect(r.layout.Slot)
	hasFields := r.layout != nil && r.layout.Parts != nil && len(g.broken) == 0
	for _, record := range records {
		isUsual := false
		switch {
		case isDirect:
			isUsual = appendUsual(vector, g.upright.Row(int(record)).Cell(r.layout.Slot))
		case appendUsual != nil:
			isUsual = appendUsual(vector, g.cell(record, r.layout.Slot))
		case hasFields:
			r.top.moveTo(record)
			isUsual = r.appendUsual(r.column.Type, r.layout, vector)
		}
		if !isUsual {
			r.appendTo(rows, record)
		}
	}
}

// typedShortCut is what [parser.usual] gave for the type of a part.
type typedShortCut struct {
	t           *Type
	appendUsual func(*Vector, ingest.Cell) bool
}

// appendUsual is the short cut for a part of a value that has a cell of its own.
func (r *columnReader) appendUsual(t *Type, l *Layout, parts *Vector) bool {
	// A value that is only tried may be asked for the sheet's conventions, which only the parser tells.
	switch {
	case l == nil, r.scratch != nil:
		return false
	case l.Parts != nil:
		return t.Kind == KindStruct && !l.isStream && l.Slot == 0 && len(l.Parts) > 0 && r.appendUsualFields(t, l, parts)
	}
	from := &r.top
	at := 0
	for at < len(from.shortCuts) && from.shortCuts[at].t != t {
		at++
	}
	if at == len(from.shortCuts) {
		from.shortCuts = append(from.shortCuts, typedShortCut{t, from.parser.usual(t)})
	}
	appendUsual := from.shortCuts[at].appendUsual
	if appendUsual == nil || !appendUsual(parts, from.grid.cell(from.record, l.Slot)) {
		return false
	}
	if t.Kind == KindList || t.JSON {
		parts.stamp(parts.length-1, parts.length, from.spot(l.Slot))
	} else {
		store(&parts.tags, parts.length-1, parts.capacity, tag{col: from.spot(l.Slot)})
	}
	return true
}

// appendUsualFields is the short cut for a struct whose fields each have a usual cell.
func (r *columnReader) appendUsualFields(t *Type, l *Layout, owner *Vector) bool {
	parts := owner.arena()
	start := parts.length
	for i, field := range t.Struct.Fields {
		if !r.appendUsual(field.Type, l.Parts[i], parts) {
			parts.truncate(start)
			return false
		}
	}
	store(&owner.tags, owner.length, owner.capacity, tag{state: stateCompound, col: parts.tags[start].col})
	owner.appendNumber(int64(start), int64(parts.length-start))
	return true
}

// reserve makes room for the parts of so many values, since growing costs more than reading. Most cells may
// be blank, hence the limit.
func (g *Grid) reserve(v *Vector, l *Layout, values int) {
	const most = 1 << 21
	if l == nil || l.Parts == nil || v.parts != nil {
		return
	}
	values *= len(l.Parts)
	switch {
	case l.goesDown():
		values = g.upright.Len()
	case l.isKeyed():
		values *= 2
	}
	v.arena().capacity = min(values, most)
	if !l.isKeyed() {
		g.reserve(v.parts, l.Parts[0], values)
	}
}

func appendUsualString(v *Vector, cell ingest.Cell) bool {
	if !celltext.IsPlain(cell) || numeral.HasLostDigits(cell) || cell.Shown() != cell.Text {
		return false
	}
	store(&v.texts, v.length, v.capacity, cell.Text)
	v.length++
	return true
}

func usualList(sep byte, quick quickReader) func(*Vector, ingest.Cell) bool {
	return func(v *Vector, cell ingest.Cell) bool {
		// A comma may be a decimal mark or a wrong separator, which only the parser can tell.
		if cell.Kind != ingest.Text || sep != ',' && strings.IndexByte(cell.Text, ',') >= 0 {
			return false
		}
		parts := v.arena()
		start, text := parts.length, cell.Text
		for from, to := 0, 0; to <= len(text); to++ {
			if to < len(text) && text[to] != sep {
				continue
			}
			num, den, ok := quick(celltext.Of(text[from:to]))
			if !ok {
				// What has been appended so far belongs to no value, and does no harm.
				return false
			}
			parts.appendNumber(num, den)
			from = to + 1
		}
		store(&v.tags, v.length, v.capacity, tag{state: stateCompound})
		v.appendNumber(int64(start), int64(parts.length-start))
		return true
	}
}
