package ingest

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/ingest/internal/calc"
)

// Limits on computing, counted in cells so that every machine gives the same
// answer. A formula past one is left as a Formula cell.
const (
	maxFormulaSize  = 8192        // Excel's own
	maxFormulaChain = 64 << 10    // the text of the formulas that wait for later ones, which bounds the stack
	maxFormulaWork  = 100_000_000 // cells read, and characters parsed or made
	parseCost       = 4           // of a character, in cells
)

// calculator computes one sheet's pending formulas.
// Each sheet has its own, so no result depends on which sheet was read first.
type calculator struct {
	book          *workbook
	results       map[tabCell]result
	work, waiting int
	// readStale says that the formula being computed has read a stale result.
	readStale bool
}

type result struct {
	calc.Value
	// isSaved says that the saved result stands, and isStale that the value may be out of date.
	isSaved, isStale bool
}

type tabCell struct {
	tab int
	address
}

// computed returns a copy of a sheet with its formulas' results.
func (w *workbook) computed(tab int, stored *storedSheet) *Sheet {
	c := &calculator{book: w, results: map[tabCell]result{}}
	sheet := *stored.Sheet
	sheet.stale = map[address]string{}
	grid := gridBuilder{pool: []byte(sheet.text)}
	for _, row := range sheet.rows {
		for _, cell := range sheet.cells[row.first:][:row.count] {
			place := address{int(row.number), int(cell.col)}
			if Kind(cell.traits&kindMask) == Formula && len(grid.pool) < maxTextSize {
				formula, how := sheet.load(cell).Text, stored.pending[place]
				found := c.result(tabCell{tab, place}, stored, formula)
				if found.isStale && found.Kind != calc.Unknown {
					sheet.stale[place] = formula
				}
				switch result := cellOf(found.Value); {
				case result.Kind == Blank:
					continue
				case found.isSaved:
					cell = how.saved
				case result.Kind != Formula:
					cell.offset, cell.traits = uint32(len(grid.pool)), stored.styles.traitsFor(how.style, result)
					grid.pool = appendPooled(grid.pool, []byte(result.Text))
				}
			}
			grid.add(place, cell.offset, cell.traits)
		}
	}
	sheet.rows, sheet.cells, sheet.text = grid.rows, grid.cells, freeze(grid.pool)
	return &sheet
}

func (st *styles) traitsFor(style int, result Cell) traits {
	switch result.Kind {
	case Number:
		return st.number(style, []byte(result.Text))
	case Text:
		return st.at(style).text
	default:
		return traits(result.Kind)
	}
}

func cellOf(v calc.Value) Cell {
	switch {
	case v.Kind == calc.Unknown:
		return Cell{Kind: Formula}
	case v.Kind == calc.Number:
		return Cell{Text: strconv.FormatFloat(v.Number, 'G', -1, 64), Kind: Number}
	case v.Kind == calc.Bool:
		return Cell{Text: strings.ToUpper(strconv.FormatBool(v.Number != 0)), Kind: Bool}
	case v.Text == "":
		return Cell{}
	case v.Kind == calc.Error:
		return Cell{Text: v.Text, Kind: Error}
	}
	return Cell{Text: v.Text, Kind: Text}
}

func (c *calculator) value(place tabCell, sheet *storedSheet, cell Cell) calc.Value {
	switch cell.Kind {
	case Number, Date, Time:
		x, _ := strconv.ParseFloat(cell.Text, 64)
		if cell.format != nil && cell.format.system == systemISO && c.Uses1904() {
			x -= daysTo1904
		}
		return calc.Value{Kind: calc.Number, Number: x}
	case Bool:
		if cell.Text == "TRUE" {
			return calc.Value{Kind: calc.Bool, Number: 1}
		}
		return calc.Value{Kind: calc.Bool}
	case Error:
		return calc.Value{Kind: calc.Error, Text: cell.Text}
	case Formula:
		found := c.result(place, sheet, cell.Text)
		c.readStale = c.readStale || found.isStale
		return found.Value
	default:
		return calc.Value{Kind: calc.Text, Text: cell.Text}
	}
}

// result computes a pending formula, once, and falls back on its saved result.
func (c *calculator) result(place tabCell, sheet *storedSheet, formula string) result {
	if known, ok := c.results[place]; ok {
		return known
	}
	// A formula that leads back here finds this, and so fails.
	found := result{Value: calc.Value{Kind: calc.Unknown}}
	c.results[place] = found
	how := sheet.pending[place.address]
	isRounded := c.book.roundsAsShown && sheet.styles.at(how.style).number>>formatShift != generalFormat
	c.work += parseCost * len(formula)
	if !how.array && !isRounded && len(formula) <= maxFormulaSize && c.waiting < maxFormulaChain && c.work < maxFormulaWork {
		outer := c.readStale
		c.readStale = false
		c.waiting += len(formula)
		found.Value = calc.Compute(c, place.tab, calc.Place{Row: place.row, Col: place.col}, formula)
		c.waiting -= len(formula)
		c.work += len(found.Text)
		found.isStale, c.readStale = c.readStale, outer
	}
	if how.hasSaved {
		saved := calc.Value{Kind: calc.Text}
		if Kind(how.saved.traits&kindMask) != Blank {
			saved = c.value(place, sheet, sheet.load(how.saved))
		}
		if found.Kind == calc.Unknown {
			found = result{saved, true, how.trust >= doubtful}
		} else if found.Agrees(saved) { // then the last digits are the spreadsheet's own
			found = result{saved, true, found.isStale}
		}
	}
	c.results[place] = found
	return found
}

func (c *calculator) Uses1904() bool { return c.book.system == system1904 }

func (c *calculator) Cells(area calc.Area) iter.Seq2[calc.Place, calc.Value] {
	return func(yield func(calc.Place, calc.Value) bool) {
		sheet, err := c.book.stored[area.Tab]()
		// A saved result of "" is no blank to Excel, but has no cell here.
		if err != nil || c.work >= maxFormulaWork || c.anyInside(sheet.emptyResults, area) {
			yield(calc.Place{}, calc.Value{Kind: calc.Unknown})
			return
		}
		first, _ := slices.BinarySearchFunc(sheet.rows, area.First.Row, func(r rowEntry, top int) int { return int(r.number) - top })
		for i := first; i < sheet.Len() && sheet.Row(i).Number() <= area.Last.Row; i++ {
			row := sheet.Row(i)
			last := min(area.Last.Col, row.Width())
			c.work += 1 + max(0, last-area.First.Col)
			if c.work >= maxFormulaWork {
				yield(calc.Place{}, calc.Value{Kind: calc.Unknown})
				return
			}
			for col := area.First.Col; col <= last; col++ {
				place := tabCell{area.Tab, address{row.Number(), col}}
				offset := calc.Place{Row: row.Number() - area.First.Row, Col: col - area.First.Col}
				if cell := row.Cell(col); cell.Kind != Blank && !yield(offset, c.value(place, sheet, cell)) {
					return
				}
			}
		}
	}
}

func (c *calculator) anyInside(places []address, area calc.Area) bool {
	c.work += len(places)
	return slices.ContainsFunc(places, func(a address) bool {
		return area.First.Row <= a.row && a.row <= area.Last.Row && area.First.Col <= a.col && a.col <= area.Last.Col
	})
}

func (c *calculator) Resolve(tab int, reference string) (calc.Area, bool) {
	if area, ok := c.book.resolve(tab, reference); ok {
		return area, true
	}
	c.work += len(c.book.definedNames)
	return c.book.resolve(tab, c.book.definition(tab, reference))
}

// resolve reads a reference such as Items!$A$2:$C$9.
func (w *workbook) resolve(tab int, reference string) (calc.Area, bool) {
	if i := strings.LastIndexByte(reference, '!'); i >= 0 {
		name := strings.ReplaceAll(strings.Trim(reference[:i], "'"), "''", "'")
		tab = slices.IndexFunc(w.tabs, func(t Tab) bool { return strings.EqualFold(t.Name, name) })
		reference = reference[i+1:]
	}
	area, ok := parseRange(reference)
	first, last := calc.Place{Row: area.Top, Col: area.Left}, calc.Place{Row: area.Bottom, Col: area.Right}
	return calc.Area{Tab: tab, First: first, Last: last}, ok && tab >= 0
}

// definition returns what a name stands for on a tab, if that is a fixed range.
func (w *workbook) definition(tab int, name string) string {
	found := ""
	for _, defined := range w.definedNames {
		if strings.EqualFold(defined.name, name) && (defined.scope == tab || defined.scope < 0 && found == "") {
			found = defined.formula
		}
	}
	for _, part := range referencePart().FindAllString(found[strings.LastIndexByte(found, '!')+1:], -1) {
		if part[0] != '$' {
			return ""
		}
	}
	return found
}
