package diagprint

import (
	"slices"
	"sort"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

const (
	maxRows = 8
	maxCols = 7
)

// excerpt is the piece of a sheet that explains a diagnostic.
type excerpt struct {
	grid  *schema.Grid
	fault diag.Place
	// rows and cols are in the sheet's order. The header is not among the rows.
	rows, cols []int
	// related holds the related places in those rows; hidden counts the related rows left out.
	related []diag.Related
	hidden  int
	// elsewhere holds the related places in other sheets.
	elsewhere []diag.Related
}

// excerpt returns nil if the diagnostic has no row in a sheet that was read.
func (p *Part) excerpt(d *diag.Diagnostic) *excerpt {
	if p.Project == nil || d.Row == 0 {
		return nil
	}
	grid := p.Project.Grid(d.Place, d.Table)
	if grid == nil || grid.Sheet == nil {
		return nil
	}
	e := &excerpt{grid: grid, fault: d.Place}
	e.chooseRows(d)
	e.chooseCols(d)
	if len(e.cols) == 0 {
		return nil
	}
	return e
}

func (e *excerpt) chooseRows(d *diag.Diagnostic) {
	if d.Row != e.grid.HeaderRow {
		e.rows = []int{d.Row}
	}
	hidden := map[int]bool{}
	for _, related := range d.Related {
		switch {
		case related.File != d.File || related.Sheet != d.Sheet || related.Row == 0:
			e.elsewhere = append(e.elsewhere, related)
		case related.Row == e.grid.HeaderRow || slices.Contains(e.rows, related.Row):
			e.related = append(e.related, related)
		case len(e.rows) < maxRows:
			e.rows, e.related = append(e.rows, related.Row), append(e.related, related)
		default:
			hidden[related.Row] = true
		}
	}
	e.hidden = len(hidden)
	slices.Sort(e.rows)
}

// chooseCols takes the faulty column, then those that help most to recognise the row.
func (e *excerpt) chooseCols(d *diag.Diagnostic) {
	e.addCol(d.Col)
	for _, related := range e.related {
		e.addCol(related.Col)
	}
	faulty := len(e.cols)
	table := e.grid.Table
	wholeRow := d.Code == diag.Read || d.Col == 0 && d.Row == e.grid.HeaderRow
	if table != nil && !table.Constants && !wholeRow {
		for _, column := range slices.Concat(table.Key, ruleColumns(table, d), meaningColumns(table, d.Code)) {
			if column != nil {
				e.addCol(e.grid.Col(column))
			}
		}
	}
	if row, ok := e.row(d.Row); ok && len(e.cols) == faulty {
		for col := range row.Cells() {
			if e.addCol(col); !wholeRow && d.Col != 0 && len(e.cols) > faulty {
				break
			}
		}
	}
	slices.Sort(e.cols)
}

func (e *excerpt) addCol(col int) {
	if col > 0 && len(e.cols) < maxCols && !slices.Contains(e.cols, col) {
		e.cols = append(e.cols, col)
	}
}

// meaningColumns returns the columns that give a row its part in a pool, ladder or the like. Some are nil.
func meaningColumns(t *schema.Table, code diag.Code) []*schema.Column {
	var columns []*schema.Column
	if p := t.Pool; p != nil {
		columns = append(columns, p.Group...)
		if p.Entries == nil {
			columns = append(append(columns, p.Slot), p.Outcome...)
		}
		if p.Entries == nil && code == diag.PoolCount {
			columns = append(columns, p.CountMin, p.CountMax)
		}
	}
	if l := t.Ladder; l != nil {
		columns = append(append(columns, l.Group...), l.Step)
	}
	if b := t.Bands; b != nil {
		columns = append(append(columns, b.Group...), b.From, b.To)
	}
	if c := t.Chain; c != nil {
		columns = append(append(columns, c.Group...), c.Step)
		if code == diag.ChainStuck {
			columns = append(columns, c.Chance, c.Fallback)
		}
	}
	if p := t.Pity; p != nil && code == diag.Pity {
		columns = append(columns, p.Base, p.SoftFrom, p.SoftStep, p.Hard)
	}
	if code == diag.Claim {
		columns = append(columns, t.Columns...)
	}
	return columns
}

var identifier = lazy.Regexp(`\.?[\pL\pN_]+`)

// ruleColumns returns the columns that a failed assert names, or that the faulty cell depends on.
func ruleColumns(t *schema.Table, d *diag.Diagnostic) []*schema.Column {
	var columns []*schema.Column
	if d.Code == diag.Assert {
		for _, name := range identifier().FindAllString(d.Value, -1) {
			columns = append(columns, t.Column(name))
		}
	}
	if column := t.Column(d.Column); column != nil {
		if ref := column.Type.Ref; ref != nil {
			columns = append(columns, ref.By)
		}
		if union := column.Type.Union; union != nil {
			columns = append(columns, union.By)
		}
	}
	return columns
}

// row finds a row by the number that a spreadsheet shows.
func (e *excerpt) row(number int) (ingest.Row, bool) {
	sheet := e.grid.Sheet
	at := sort.Search(sheet.Len(), func(i int) bool { return sheet.Row(i).Number() >= number })
	if at == sheet.Len() || sheet.Row(at).Number() != number {
		return ingest.Row{}, false
	}
	return sheet.Row(at), true
}
