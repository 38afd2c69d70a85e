package ingest

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/xuri/excelize/v2"

	"github.com/rulesheet/rulesheet/schema/diag"
)

// Limits on computing, counted in cells so that every machine gives the same
// answer. A formula past one is left as a Formula cell.
const (
	maxFormulaSize  = 8192 // Excel's own
	maxFormulaChain = 10_000
	maxRangeCells   = 2_000_000  // in one range
	maxComputeCells = 20_000_000 // in all ranges of a sheet's formulas
)

// calculator computes the formulas that were saved without a result.
//
// excelize evaluates them one at a time, in a scratch workbook that holds only
// the plain values that each refers to. So it never sees a circle, never
// recomputes a saved result, and never has to open the user's file.
type calculator struct {
	sync.Mutex
	book    *workbook
	scratch *excelize.File
	results map[tabCell]Cell
	copied  map[tabRange]bool // whether the range was copied whole
	budget  int
	depth   int
}

type tabCell struct {
	tab int
	address
}

type tabRange struct {
	tab int
	Merge
}

// complete returns a copy of the sheet with its formulas computed.
func (c *calculator) complete(w *workbook, tab int, stored *storedSheet) *Sheet {
	c.Lock()
	defer c.Unlock()
	// Each sheet starts afresh, so its results do not depend on which was read first.
	c.book, c.budget, c.depth = w, maxComputeCells, 0
	c.scratch, c.results, c.copied = newScratchBook(w), map[tabCell]Cell{}, map[tabRange]bool{}
	defer func() { c.scratch, c.results, c.copied = nil, nil, nil }()

	sheet := *stored.Sheet
	grid := gridBuilder{pool: []byte(sheet.text)}
	for _, row := range sheet.rows {
		for _, cell := range sheet.cells[row.first:][:row.count] {
			place := address{int(row.number), int(cell.col)}
			if Kind(cell.traits&kindMask) == Formula && len(grid.pool) < maxTextSize {
				result := c.result(tabCell{tab, place}, sheet.load(cell).Text, stored.unsaved[place])
				cell.offset, cell.traits = uint32(len(grid.pool)), traits(result.Kind)
				if result.Kind == Blank {
					continue
				}
				if result.Kind == Number {
					cell.traits = stored.unsaved[place].number
				}
				grid.pool = appendPooled(grid.pool, []byte(result.Text))
			}
			grid.add(place, cell.offset, cell.traits)
		}
	}
	sheet.rows, sheet.cells, sheet.text = grid.rows, grid.cells, freeze(grid.pool)
	return &sheet
}

func newScratchBook(w *workbook) *excelize.File {
	file := excelize.NewFile()
	// A tab or name that excelize refuses only makes the formulas that use it fail.
	_ = file.SetSheetName("Sheet1", w.tabs[0].Name)
	for _, tab := range w.tabs[1:] {
		_, _ = file.NewSheet(tab.Name)
	}
	for _, name := range w.definedNames[:min(len(w.definedNames), maxTabs)] {
		defined := &excelize.DefinedName{Name: name.name, RefersTo: name.formula}
		if 0 <= name.scope && name.scope < len(w.tabs) {
			defined.Scope = w.tabs[name.scope].Name
		}
		_ = file.SetDefinedName(defined)
	}
	return file
}

// result returns a formula's value, or a Formula cell if it has none.
func (c *calculator) result(place tabCell, formula string, how unsavedFormula) Cell {
	if known, ok := c.results[place]; ok {
		return known
	}
	// Until it is known, a formula that leads back here fails, and so does this one.
	c.results[place] = Cell{Text: formula, Kind: Formula}
	if how.array || len(formula) < 2 || len(formula) > maxFormulaSize || c.depth == maxFormulaChain {
		return c.results[place]
	}
	c.depth++
	defer func() { c.depth-- }()
	ranges, ok := c.book.precedents(place.tab, formula)
	if ok && !slices.ContainsFunc(ranges, func(r tabRange) bool { return !c.copyRange(r) }) {
		if value, ok := c.evaluate(place, formula); ok {
			c.results[place] = value
		}
	}
	return c.results[place]
}

// copyRange puts a range's values in the scratch workbook, if all are known.
func (c *calculator) copyRange(area tabRange) bool {
	stored, cause := c.book.stored[area.tab]()
	if cause != nil {
		return false
	}
	rows := area.Bottom - area.Top + 1
	if rows == maxRows && stored.Len() > 0 { // excelize stops a whole column at the last row
		rows = stored.Row(stored.Len() - 1).Number()
	}
	size := int64(rows) * int64(area.Right-area.Left+1)
	if size > maxRangeCells || size > int64(c.budget) {
		return false
	}
	if c.budget -= int(size); c.copied[area] {
		return true
	}
	first, _ := slices.BinarySearchFunc(stored.rows, area.Top, func(row rowEntry, top int) int { return int(row.number) - top })
	for i := first; i < stored.Len() && stored.Row(i).Number() <= area.Bottom; i++ {
		for col := area.Left; col <= min(area.Right, stored.Row(i).Width()); col++ {
			place, cell := tabCell{area.tab, address{stored.Row(i).Number(), col}}, stored.Row(i).Cell(col)
			if cell.Kind == Formula {
				cell = c.result(place, cell.Text, stored.unsaved[place.address])
			}
			if !c.copyCell(place, cell) {
				return false
			}
		}
	}
	c.copied[area] = true
	return true
}

func (c *calculator) names(place tabCell) (sheet, cell string) {
	return c.book.tabs[place.tab].Name, diag.Place{Row: place.row, Col: place.col}.Cell()
}

func (c *calculator) copyCell(place tabCell, cell Cell) bool {
	sheet, name := c.names(place)
	switch cell.Kind {
	case Blank:
		return true
	case Text:
		return c.scratch.SetCellStr(sheet, name, cell.Text) == nil
	case Bool:
		return c.scratch.SetCellBool(sheet, name, cell.Text == "TRUE") == nil
	case Number, Date, Time:
		// excelize's date functions know only the 1900 system.
		return (cell.Kind != Date || c.book.system == system1900) && c.scratch.SetCellDefault(sheet, name, cell.Text) == nil
	default:
		return false
	}
}

var errorNames = map[string]bool{"#NULL!": true, "#DIV/0!": true, "#VALUE!": true, "#REF!": true, "#NUM!": true, "#N/A": true}

func (c *calculator) evaluate(place tabCell, formula string) (value Cell, ok bool) {
	defer func() {
		if recover() != nil { // odd arguments can make excelize panic
			ok = false
		}
	}()
	sheet, name := c.names(place)
	if c.scratch.SetCellFormula(sheet, name, formula[1:]) != nil {
		return Cell{}, false
	}
	text, err := c.scratch.CalcCellValue(sheet, name, excelize.Options{RawCellValue: true})
	if c.scratch.SetCellFormula(sheet, name, "") != nil {
		return Cell{}, false
	}
	switch {
	case err != nil:
		// Other errors may be excelize's own shortcomings rather than the formula's.
		return Cell{Text: "#DIV/0!", Kind: Error}, err.Error() == "#DIV/0!"
	case text == "":
		// A bare reference to a blank is 0 in Excel, but nothing in excelize.
		return Cell{}, strings.Contains(formula, `""`)
	case errorNames[text] || len(text) > maxCellSize:
		return Cell{}, false
	case text == "TRUE" || text == "FALSE":
		return Cell{Text: text, Kind: Bool}, true
	case isComputedNumber(text):
		return Cell{Text: text, Kind: Number}, true
	}
	return Cell{Text: text, Kind: Text}, true
}

// isComputedNumber tells a number from a text such as "007", by whether excelize would have spelled it so.
func isComputedNumber(text string) bool {
	value, err := strconv.ParseFloat(text, 64)
	return err == nil && isNumber([]byte(text)) &&
		(text == strconv.FormatFloat(value, 'G', excelDigits, 64) || text == plainNumber(text))
}
