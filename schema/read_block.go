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
	if quick := behaviours[t.Kind].quick; quick != nil && t.None == "" {
		return quick(p, t)
	}
	return nil
}

// shortCut returns nil, or what appends the column's usual cell straight from the sheet,
// because passing a Value through the general path costs more than parsing it.
func (r *columnReader) shortCut() func(*Vector, ingest.Cell) bool {
	t, p := r.column.Type, r.top.parser
	switch quick := p.quick(t); {
	case r.layout == nil, r.layout.Parts != nil, !r.top.grid.isDirect(r.layout.Slot):
		return nil
	case quick != nil:
		return func(v *Vector, cell ingest.Cell) bool {
			num, den, ok := quick(cell)
			if ok {
				v.appendNumber(num, den)
			}
			return ok
		}
	case t.Plain().Kind == KindString && t.noneText() == "" && !t.Plain().Escapes:
		return appendUsualString
	case t.Kind == KindList && !t.JSON && p.quick(t.Elem) != nil && len(t.Separator()) == 1:
		return usualList(t.Separator()[0], p.quick(t.Elem))
	}
	return nil
}

func (r *columnReader) appendBlock(rows *Rows, records []int32) {
	vector, sheet, appendUsual := rows.Column(r.column), r.top.grid.Sheet, r.shortCut()
	for _, record := range records {
		if appendUsual == nil || !appendUsual(vector, sheet.Row(int(record)).Cell(r.layout.Slot)) {
			r.appendTo(rows, record)
		}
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
