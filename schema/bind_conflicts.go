package schema

import (
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/internal/badcell"
	"github.com/rulesheet/rulesheet/schema/internal/celltext"
)

// checkConflicts reports every cell that a merge has marked, also in headers, comments and columns that nothing reads.
func (b *binder) checkConflicts() {
	g := b.grid
	if !g.Sheet.MayHold(celltext.ConflictStart) {
		return
	}
	for i := range g.Sheet.Len() {
		row := g.Sheet.Row(i)
		for col, cell := range row.Cells() {
			if text := celltext.Trim(cell.Text); celltext.IsConflict(text) {
				p := badcell.Conflict(text)
				p.Place = diag.Place{File: g.File, Sheet: g.Sheet.Name, Row: row.Number(), Col: col, Line: row.Line()}
				b.report(*p)
			}
		}
	}
}
