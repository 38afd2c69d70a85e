package schema

import "github.com/rulesheet/rulesheet/ingest"

// Layout is where in a sheet a value lies, for those who write a sheet like it.
type Layout struct {
	// Slot is the sheet's column, or for a constant a number that rises with its row. It is 0 where there are Parts.
	Slot int
	// Parts are a struct's fields by index, or a list's numbered entries in order. A missing field is nil.
	Parts []*Layout
	// Number is that of an entry's header.
	Number int
}

// Layout returns where the sheet has a column, or nil.
func (g *Grid) Layout(c *Column) *Layout { return g.layouts[c.Name].exported() }

func (l *layout) exported() *Layout {
	if l == nil {
		return nil
	}
	out := &Layout{Slot: l.slot, Number: l.number}
	for _, part := range l.parts {
		out.Parts = append(out.Parts, part.exported())
	}
	return out
}

// Reads reports whether the table reads a column of the sheet.
func (g *Grid) Reads(col int) bool {
	if g.valueCol != 0 {
		return col == g.nameCol || col == g.valueCol
	}
	for _, l := range g.layouts {
		for _, slot := range l.slots() {
			if slot == col {
				return true
			}
		}
	}
	return false
}

// RowAt returns the sheet's row with the number that a spreadsheet shows, unless it stores nothing.
func (g *Grid) RowAt(number int) (row ingest.Row, ok bool) {
	at := g.indexOf(number)
	if at == g.Sheet.Len() || g.Sheet.Row(at).Number() != number {
		return row, false
	}
	return g.Sheet.Row(at), true
}

// EveryEdition returns the plain build's rows together with those that their
// tags keep out of it, and each row's list of tags. Tags is nil if no row has any.
func (r *Rows) EveryEdition() (rows *Rows, tags *Vector) {
	if r.whole == nil {
		return r, nil
	}
	return r.whole.Rows, r.whole.tags
}
