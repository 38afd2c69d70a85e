package merge

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/command/internal/opc"
	"github.com/rulesheet/rulesheet/internal/command/merge/internal/refs"
)

// sheetData is a worksheet's cells as they are stored.
type sheetData struct {
	text  string
	cells [][]cell
	// rowLooks and colLooks hold the attributes of each row and column that has any, such as its size.
	rowLooks, colLooks []*opc.Node
	extras             []*extra
}

// cell holds no pointers, since there are millions.
type cell struct {
	// start and end bound the markup inside the cell.
	start, end uint32
	style      int32
	// extra is an index in extras plus one, or 0.
	extra int32
	// kind is an index in cellTypes plus one, or 0 where no cell is stored.
	kind uint8
}

var cellTypes = []string{"", "s", "n", "str", "inlineStr", "b", "e", "d"}

func (c cell) is(cellType string) bool { return c.kind != 0 && cellTypes[c.kind-1] == cellType }

// extra is what few cells have.
type extra struct {
	at position
	// formula is the cell's f element, written out in full if it was shared.
	formula *opc.Node
	// saved is the markup of a formula's result.
	saved string
	// spilled says that the cell holds a result of the array formula in another.
	spilled bool
	// attrs holds the attributes besides the cell's place, style and type.
	attrs string
}

func (d *sheetData) cell(row, col int) cell {
	if uint(row) < uint(len(d.cells)) && uint(col) < uint(len(d.cells[row])) {
		return d.cells[row][col]
	}
	return cell{}
}

var noExtra extra

func (d *sheetData) extra(c cell) *extra {
	if c.extra == 0 {
		return &noExtra
	}
	return d.extras[c.extra-1]
}

func (d *sheetData) markup(c cell) string { return d.text[c.start:c.end] }

func (d *sheetData) addExtra(c *cell, at position) *extra {
	if c.extra == 0 {
		d.extras = append(d.extras, &extra{at: at})
		c.extra = int32(len(d.extras))
	}
	return d.extra(*c)
}

// cellReader reads the sheetData element.
type cellReader struct {
	scanner
	*tab
	at     position
	size   int
	looks  map[string]*opc.Node
	shared map[string]*extra
}

// readCells returns the worksheet's XML without its cells.
func (t *tab) readCells(text string) (frame string, err error) {
	t.text = text
	r := &cellReader{scanner: scanner{text: text}, tab: t, at: position{row: -1}}
	r.looks, r.shared = map[string]*opc.Node{}, map[string]*extra{}
	for r.next() && r.scanner.name != "sheetData" {
		continue
	}
	if r.scanner.name != "sheetData" || r.isEmpty {
		return text, nil
	}
	from := r.end
	for r.next() && r.scanner.name != "sheetData" {
		switch {
		case r.size > maxCells || r.at.row >= refs.MaxRows || r.at.col >= refs.MaxCols:
			return "", errSparse
		case r.isEnd:
		case r.scanner.name == "row":
			r.readRow()
		case r.scanner.name == "c" && r.at.row >= 0:
			r.readCell()
		}
	}
	return text[:from] + text[r.start:], nil
}

func (r *cellReader) readRow() {
	r.at = position{r.at.row + 1, -1}
	look := ""
	for name, value := range attributes(r.attrs) {
		switch name {
		case "r":
			if number, err := strconv.Atoi(value); err == nil && 0 < number && number <= refs.MaxRows {
				r.at.row = number - 1
			}
		case "spans":
		default:
			look += " " + name + `="` + value + `"`
		}
	}
	if look == "" {
		return
	}
	if r.looks[look] == nil {
		r.looks[look] = tidyLook(element("row", look))
	}
	r.rowLooks = lists.Padded(r.rowLooks, r.at.row+1)
	r.rowLooks[r.at.row] = r.looks[look]
}

func (r *cellReader) readCell() {
	c, others := cell{kind: 1}, ""
	r.at.col++
	for name, value := range attributes(r.attrs) {
		switch name {
		case "r":
			if ref, ok := refs.Parse(value); ok && !ref.IsRange {
				r.at = position{ref.Rows.First, ref.Cols.First}
			}
		case "s":
			style, _ := strconv.ParseUint(value, 10, 31)
			c.style = int32(style)
		case "t":
			c.kind = uint8(max(0, slices.Index(cellTypes, value)) + 1)
		default:
			others += " " + name + `="` + value + `"`
		}
	}
	if others != "" {
		r.addExtra(&c, r.at).attrs = others
	}
	c.start, c.end = uint32(r.end), uint32(r.end)
	if !r.isEmpty {
		r.readInside(&c)
	}
	r.cells = lists.Padded(r.cells, r.at.row+1)
	row := r.cells[r.at.row]
	if row == nil && r.at.row > 0 {
		row = make([]cell, 0, len(r.cells[r.at.row-1]))
		r.size += cap(row)
	}
	r.size += max(0, r.at.col+1-cap(row))
	row = lists.Padded(row, r.at.col+1)
	row[r.at.col], r.cells[r.at.row] = c, row
}

func (r *cellReader) readInside(c *cell) {
	var formula *opc.Node
	saved, value := "", ""
	for r.next() && r.scanner.name != "c" {
		switch start := r.start; r.scanner.name {
		case "f":
			formula = element("f", r.attrs)
			formula.Text = textOf(r.inner())
		case "v", "is":
			value = r.inner()
			saved = r.text[start:r.end]
		}
	}
	c.end = uint32(r.start)
	if formula == nil {
		return
	}
	e := r.addExtra(c, r.at)
	if formula.Attr("t") == "shared" {
		if first := r.shared[formula.Attr("si")]; formula.Text == "" && first != nil {
			formula.Text = refs.Shift(first.formula.Text, r.at.row-first.at.row, r.at.col-first.at.col)
		} else {
			r.shared[formula.Attr("si")] = e
		}
		formula.Unset("t", "si", "ref")
	}
	// LibreOffice saves TRUE as a formula, and Excel gives an array's other cells an empty one.
	if formula.Text == "" && formula.Attr("t") == "" || value != "" && (formula.Text == "TRUE()" || formula.Text == "FALSE()") {
		return
	}
	e.formula = formula
	if (value != "" || c.is("str")) && !c.is("s") {
		e.saved = saved
	}
}

// readColumns takes the cols element out of the tree.
func (t *tab) readColumns() {
	for cols := t.tree().Take("cols"); cols != nil; cols = t.tree().Take("cols") {
		for _, col := range cols.Children {
			first := col.Number("min", 0)
			last := col.Number("max", 0)
			col.Unset("min", "max")
			tidyLook(col)
			for i := max(first, 1) - 1; i < min(last, refs.MaxCols); i++ {
				t.colLooks = lists.Padded(t.colLooks, i+1)
				t.colLooks[i] = col
			}
		}
	}
}

// hashFormulas has rows and columns aligned by their formulas' shapes, since results and references change
// with other cells. Only a key or a header goes by its result.
func (t *tab) hashFormulas() {
	set := func(at position, shape string) {
		row, col := at.row, at.col
		if t.Transposed {
			row, col = col, row
		}
		if t.hash(at.row, at.col) == 0 || !slices.Contains(t.Key, col) && !slices.Contains(t.Header, row) {
			t.Rows = lists.Padded(t.Rows, at.row+1)
			t.Rows[at.row] = lists.Padded(t.Rows[at.row], at.col+1)
			t.Rows[at.row][at.col] = hashText(shape, formulaHash)
		}
	}
	for _, e := range t.extras {
		if e.formula == nil {
			continue
		}
		shape, _ := refs.Rewrite(e.formula.Text, func(refs.Ref) string { return "@" })
		set(e.at, tidyFormula(shape))
		area, isArray := refs.Parse(e.formula.Attr("ref"))
		for row := max(0, area.Rows.First); isArray && row <= min(area.Rows.Last, len(t.cells)-1); row++ {
			for col := max(0, area.Cols.First); col <= min(area.Cols.Last, len(t.cells[row])-1); col++ {
				if at, c := (position{row, col}), &t.cells[row][col]; at != e.at && c.kind != 0 && t.extra(*c).formula == nil {
					t.addExtra(c, at).spilled = true
					set(at, "")
				}
			}
		}
	}
}

// tidyFormula undoes the differences in how programs spell one formula.
func tidyFormula(text string) string {
	pieces := strings.Split(strings.TrimPrefix(text, "="), `"`)
	for i := 0; i < len(pieces); i += 2 {
		pieces[i] = formulaSpellings.Replace(pieces[i])
	}
	return strings.Join(pieces, `"`)
}

var formulaSpellings = strings.NewReplacer("TRUE()", "TRUE", "FALSE()", "FALSE", ", ", ",")
