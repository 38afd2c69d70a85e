package workbook

import (
	"fmt"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/command/internal/opc"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// Sheet is a new tab, of a Draft or for a Copy. Excel does not flag its numbers that are stored as text.
type Sheet struct {
	Name   string
	Hidden bool
	// Sideways swaps the columns and the rows that the methods take. It is set before any is called.
	Sideways bool

	rows [][]cell
	// styles holds the style of each column as the methods count them, and widths that of each real column.
	styles, widths map[int]int
	// heights is by real row.
	heights              map[int]int
	frozen               int
	isSelected           bool
	merges, rules, links []string
	notes                []note
	err                  error
}

// NewSheet returns an empty tab.
func NewSheet(name string) *Sheet {
	return &Sheet{Name: name, styles: map[int]int{}, widths: map[int]int{}, heights: map[int]int{}}
}

type cell struct {
	// kind is the cell's t attribute, or empty for a blank.
	kind, value string
	style       int
}

// Validation is what Excel asks of the values that are typed in some cells.
type Validation struct {
	Type, Operator, Formula1, Formula2 string
	// Alert is "stop" or "warning", for a box with the Title and the Message; or empty to allow anything.
	Alert, Title, Message string
}

func (t *Sheet) real(col, row int) (realCol, realRow int) {
	if t.Sideways {
		return row, col
	}
	return col, row
}

// Address returns such as "C7".
func (t *Sheet) Address(col, row int) string { return Address(t.real(col, row)) }

// LastRow returns the number of the last row that a sheet can have.
func (t *Sheet) LastRow() int {
	_, last := t.real(excelize.MaxColumns, excelize.TotalRows)
	return last
}

// Range returns some of a column's cells as another tab's formula names them.
func (t *Sheet) Range(col, first, last int) string {
	left, top := t.real(col, first)
	right, bottom := t.real(col, last)
	return fmt.Sprintf("%s!$%s$%d:$%s$%d", Quoted(t.Name), diag.ColumnName(left), top, diag.ColumnName(right), bottom)
}

func (t *Sheet) cell(col, row int) *cell {
	col, row = t.real(col, row)
	if col > excelize.MaxColumns || row > excelize.TotalRows {
		t.err = message.Error("the tab {tab} would pass a sheet's {rows:grouped} rows or {columns:grouped} columns",
			t.Name, excelize.TotalRows, excelize.MaxColumns)
		return &cell{}
	}
	t.rows = lists.Padded(t.rows, row)
	t.rows[row-1] = lists.Padded(t.rows[row-1], col)
	return &t.rows[row-1][col-1]
}

func (t *Sheet) set(col, row int, kind, value string) {
	c := t.cell(col, row)
	c.kind, c.value = kind, value
}

// SetText stores a text, which no spreadsheet takes for a formula or a number. It is cut to what a cell holds.
func (t *Sheet) SetText(col, row int, text string) {
	if text != "" {
		t.set(col, row, "inlineStr", Cut(text, excelize.TotalCellChars))
	}
}

// SetNumber stores a number, given by its digits.
func (t *Sheet) SetNumber(col, row int, digits string) { t.set(col, row, "n", digits) }

// SetBool stores TRUE or FALSE.
func (t *Sheet) SetBool(col, row int, value bool) {
	if value {
		t.set(col, row, "b", "1")
	} else {
		t.set(col, row, "b", "0")
	}
}

// SetStyle gives one cell a style.
func (t *Sheet) SetStyle(col, row, style int) { t.cell(col, row).style = style }

// SetColStyle gives a style to the cells of a column that have none, blank ones too.
func (t *Sheet) SetColStyle(col, style int) { t.styles[col] = style }

// Fit makes a cell wide enough for that many characters, within reason.
func (t *Sheet) Fit(col, row, characters int) {
	col, _ = t.real(col, row)
	t.widths[col] = max(t.widths[col], widthFor(characters))
}

// SetHeight makes a cell's row at least so many points high, within Excel's limit.
func (t *Sheet) SetHeight(col, row, points int) {
	_, row = t.real(col, row)
	t.heights[row] = max(t.heights[row], min(points, excelize.MaxRowHeight))
}

// Link has a cell lead to a place in the workbook, such as 'Items'!B3.
func (t *Sheet) Link(col, row int, place string) {
	t.links = append(t.links, string(opc.New("hyperlink", "ref", t.Address(col, row), "location", place).Append(nil)))
}

// Freeze keeps the rows down to that one in sight.
func (t *Sheet) Freeze(row int) { t.frozen = row }

// Merge makes one cell of several.
func (t *Sheet) Merge(left, top, right, bottom int) {
	if left != right || top != bottom {
		t.merges = append(t.merges, fmt.Sprintf(`<mergeCell ref="%s:%s"/>`, t.Address(left, top), t.Address(right, bottom)))
	}
}

// Note attaches a note to a cell, once.
func (t *Sheet) Note(col, row int, text string) {
	col, row = t.real(col, row)
	t.notes = append(t.notes, note{tab: t.Name, col: col, row: row, text: text})
}

// Validate sets a rule for a block of cells, which may always be blank.
func (t *Sheet) Validate(left, top, right, bottom int, v Validation) {
	cells := t.Address(left, top)
	if left != right || top != bottom {
		cells += ":" + t.Address(right, bottom)
	}
	rule := fmt.Sprintf(`<dataValidation type=%q allowBlank="1" sqref=%q`, v.Type, cells)
	if v.Operator != "" {
		rule += fmt.Sprintf(` operator=%q`, v.Operator)
	}
	if v.Alert != "" {
		rule += fmt.Sprintf(` showErrorMessage="1" errorStyle=%q errorTitle="%s" error="%s"`, v.Alert, xmlText(v.Title),
			xmlText(v.Message))
	}
	rule += "><formula1>" + formulaText(v.Formula1) + "</formula1>"
	if v.Formula2 != "" {
		rule += "<formula2>" + formulaText(v.Formula2) + "</formula2>"
	}
	t.rules = append(t.rules, rule+"</dataValidation>")
}

// formulaText keeps quotes as they are, since some readers do not decode them in a formula.
func formulaText(formula string) string {
	return strings.ReplaceAll(strings.ReplaceAll(xmlText(formula), "&#34;", `"`), "&#39;", "'")
}
