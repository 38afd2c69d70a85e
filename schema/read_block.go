package schema

import (
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/schema/internal/celltext"
	"github.com/rulesheet/rulesheet/schema/internal/numeral"
)

// quickReader reads a cell that needs no thought into the numbers of its Value.
// Where it is not ok, the cell is left to the type's parser.
type quickReader func(cell ingest.Cell) (num, den int64, ok bool)

// quick returns the type's quickReader, or nil.
func (p *parser) quick(t *Type) quickReader {
	if quick := behaviours[t.Kind].quick; quick != nil {
		return quick(p, t)
	}
	return nil
}

// blockReader is a columnReader with a short cut for the usual cell. It goes
// from the sheet straight into the vector, because passing a Value through the
// general path costs more than parsing it.
type blockReader struct {
	*columnReader
	// appendUsual is nil for a column that has no short cut.
	appendUsual func(v *Vector, cell ingest.Cell) bool
}

func newBlockReader(r *columnReader) blockReader {
	t, p := r.column.Type, r.top.parser
	block := blockReader{columnReader: r}
	if r.layout == nil || r.layout.Parts != nil || !r.top.grid.isDirect(r.layout.Slot) {
		return block
	}
	if quick := p.quick(t); quick != nil {
		block.appendUsual = func(v *Vector, cell ingest.Cell) bool {
			num, den, ok := quick(cell)
			if ok {
				v.appendNumber(num, den)
			}
			return ok
		}
	} else if t.Plain().Kind == KindString && (t.Ref == nil || t.Ref.None == "") {
		block.appendUsual = appendUsualString
	} else if t.Kind == KindList && p.quick(t.Elem) != nil && len(t.Separator()) == 1 {
		block.appendUsual = usualList(t.Separator()[0], p.quick(t.Elem))
	}
	return block
}

func (r blockReader) appendBlock(rows *Rows, records []int32) {
	vector, sheet := rows.columns[r.column.Index], r.top.grid.Sheet
	for _, record := range records {
		if r.appendUsual == nil || !r.appendUsual(vector, sheet.Row(int(record)).Cell(r.layout.Slot)) {
			r.appendTo(rows, record)
		}
	}
}

func appendUsualString(v *Vector, cell ingest.Cell) bool {
	if !celltext.IsPlain(cell) || numeral.HasLostDigits(cell) {
		return false
	}
	store(&v.texts, v.length, v.capacity, cell.Text)
	v.length++
	return true
}

func usualList(sep byte, quick quickReader) func(*Vector, ingest.Cell) bool {
	return func(v *Vector, cell ingest.Cell) bool {
		// A comma may be a decimal mark or a wrong separator, which takes thought.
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
