package merge

import (
	"strconv"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/command/internal/opc"
	"github.com/rulesheet/rulesheet/internal/command/internal/workbook"
	"github.com/rulesheet/rulesheet/internal/command/merge/internal/align"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// writeCells puts the merged cells and columns in a worksheet's tree.
func (m *tabMerge) writeCells(tree *opc.Node) error {
	for at, marker := range m.markers {
		if len(utf16.Encode([]rune(marker))) > excelize.TotalCellChars {
			return refuse("Both sides changed {cell} in tab {tab:quoted}, and its three texts are too long for one cell.", at.address(),
				m.name)
		}
	}
	out := make([]byte, 0, max(len(m.versions[ours].text), len(m.versions[theirs].text))*21/20)
	var letters []string
	var last position
	attrs := map[*opc.Node][]byte{nil: nil}
	for r := range max(len(m.cells), len(m.rowLooks)) {
		look, start := lookAt(m.rowLooks, r), len(out)
		if _, known := attrs[look]; !known {
			attrs[look] = opc.AppendAttrs(nil, look.Attrs)
		}
		number := strconv.Itoa(r + 1)
		out = append(append(append(append(append(out, `<row r="`...), number...), '"'), attrs[look]...), '>')
		empty := len(out)
		for c := 0; r < len(m.cells) && c < len(m.cells[r]); c++ {
			if !m.cells[r][c].stored {
				continue
			}
			for len(letters) <= c {
				letters = append(letters, diag.ColumnName(len(letters)+1))
			}
			out = append(append(append(append(out, `<c r="`...), letters[c]...), number...), '"')
			out = m.appendCell(out, position{r, c})
			last = position{r, max(last.col, c)}
		}
		if len(out) == empty && len(attrs[look]) == 0 {
			out = out[:start]
		} else {
			out = append(out, "</row>"...)
		}
	}
	tree.Take("sheetData")
	tree.Put(&opc.Node{Name: "sheetData", Markup: out}, worksheetOrder)
	tree.Put(opc.New("dimension", "ref", "A1:"+last.address()), worksheetOrder)
	if cols := m.columns(); cols.Children != nil {
		tree.Put(cols, worksheetOrder)
	}
	return nil
}

// appendCell appends the rest of a cell, after its address. Texts that are not ours go in the cell itself, so that
// the table of shared strings stays as it is.
func (m *tabMerge) appendCell(out []byte, at position) []byte {
	merged := m.cells[at.row][at.col]
	side := align.Side(merged.side)
	c, e := m.source(side, at)
	if merged.style != 0 {
		out = append(strconv.AppendInt(append(out, ` s="`...), int64(merged.style), 10), '"')
	}
	cellType, markup := cellTypes[max(1, c.kind)-1], m.versions[side].markup(c)
	switch {
	case len(m.markers) > 0 && m.markers[at] != "":
		cellType, e = "inlineStr", &noExtra
		markup = `<is><t xml:space="preserve">` + opc.Escape(workbook.Escape(m.markers[at])) + "</t></is>"
	case e.formula != nil:
		f := m.formulas[at]
		f.attrs.Text = f.text
		markup = string(f.attrs.Append(nil))
		if merged.blank {
			cellType = ""
		} else {
			markup += e.saved
		}
	case merged.blank:
		cellType, markup, e = "", "", &noExtra
	case side != ours && c.is("s") && markup != "":
		cellType, markup = "inlineStr", "<is>"+m.versions[side].book.sharedString(markup)+"</is>"
	}
	if cellType != "" {
		out = append(append(append(out, ` t="`...), cellType...), '"')
	}
	out = append(out, e.attrs...)
	if markup == "" {
		return append(out, "/>"...)
	}
	return append(append(append(out, '>'), markup...), "</c>"...)
}

// columns returns the cols element, with one member for each run of columns that look alike.
func (m *tabMerge) columns() *opc.Node {
	cols, previous := opc.New("cols"), ""
	for i, attrs := range lists.Map(m.colLooks, func(look *opc.Node) string { return string(opc.AppendAttrs(nil, look.Attrs)) }) {
		number := strconv.Itoa(i + 1)
		if attrs != previous && attrs != "" {
			col := opc.New("col", "min", number, "max", number)
			col.Attrs = append(col.Attrs, m.colLooks[i].Attrs...)
			cols.Children = append(cols.Children, col)
		} else if attrs != "" {
			cols.Children[len(cols.Children)-1].Set("max", number)
		}
		previous = attrs
	}
	return cols
}
