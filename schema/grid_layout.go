package schema

import "github.com/rulesheet/rulesheet/ingest"

// Layout returns where the sheet has a column, or nil. It must not be changed.
func (g *Grid) Layout(c *Column) *Layout { return g.layouts[c.Name] }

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
