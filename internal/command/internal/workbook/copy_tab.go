package workbook

import (
	"encoding/xml"
	"strconv"

	"github.com/xuri/excelize/v2"
)

// Tab is a tab of texts, to be added to a copy.
type Tab struct {
	// Widths gives each column's, in characters, and Blank is the look of its empty cells.
	Widths []int
	Blank  Look
	// Frozen is the last row that stays in sight.
	Frozen int
	Rows   []Row
}

// Row is a row of a Tab, which has them in order. Its Height is in points, or 0.
type Row struct {
	Number, Height int
	Cells          []Cell
}

// Cell is a cell of a Row, which has them in order. Its Link, if any, is a place such as 'Items'!B3.
type Cell struct {
	Col        int
	Text, Link string
	Look       Look
}

func (t Tab) root(styles *styleSheet) *element {
	root := &element{name: xml.Name{Local: "worksheet"}}
	root.set("xmlns", mainNamespace)
	view := root.add("sheetViews").add("sheetView", "tabSelected", "1", "workbookViewId", "0")
	if below := Address(1, t.Frozen+1); t.Frozen > 0 {
		view.add("pane", "ySplit", strconv.Itoa(t.Frozen), "topLeftCell", below, "activePane", "bottomLeft", "state", "frozen")
		view.add("selection", "pane", "bottomLeft", "activeCell", below, "sqref", below)
	}
	columns, links := root.newChild("cols"), root.newChild("hyperlinks")
	for i, characters := range t.Widths {
		columns.add("col", "min", strconv.Itoa(i+1), "max", strconv.Itoa(i+1), "width", strconv.Itoa(widthFor(characters)),
			"style", styles.of(t.Blank), "customWidth", "1")
	}
	rows := root.newChild("sheetData")
	for _, row := range t.Rows {
		row.addTo(rows, links, styles)
	}
	for _, list := range []*element{columns, rows, links} {
		if len(list.children) > 0 || list == rows {
			root.children = append(root.children, list)
		}
	}
	// Excel would flag numbers that are stored as text, and offer to convert them.
	all := "A1:" + Address(max(len(t.Widths), 1), excelize.TotalRows)
	root.add("ignoredErrors").add("ignoredError", "sqref", all, "numberStoredAsText", "1")
	return root
}

func (r Row) addTo(rows, links *element, styles *styleSheet) {
	row := rows.add("row", "r", strconv.Itoa(r.Number))
	if r.Height > 0 {
		row.set("ht", strconv.Itoa(min(r.Height, excelize.MaxRowHeight)))
		row.set("customHeight", "1")
	}
	var cells []byte
	for _, cell := range r.Cells {
		address := Address(cell.Col, r.Number)
		cells = append(cells, `<c r="`+address+`" s="`+styles.of(cell.Look)+`" t="inlineStr"><is><t xml:space="preserve">`...)
		cells = append(cells, xmlText(Cut(cell.Text, excelize.TotalCellChars))+"</t></is></c>"...)
		if cell.Link != "" {
			links.add("hyperlink", "ref", address, "location", cell.Link)
		}
	}
	row.inner = string(cells)
}
