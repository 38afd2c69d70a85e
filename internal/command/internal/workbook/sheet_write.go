package workbook

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

func (t *Sheet) markup() string {
	var out strings.Builder
	fmt.Fprintf(&out, `%s<worksheet xmlns=%q><sheetViews><sheetView`, xml.Header, mainNamespace)
	if t.isSelected {
		out.WriteString(` tabSelected="1"`)
	}
	out.WriteString(` workbookViewId="0">`)
	if t.frozen > 0 {
		split, pane := "ySplit", "bottomLeft"
		if t.Sideways {
			split, pane = "xSplit", "topRight"
		}
		fmt.Fprintf(&out, `<pane %s="%d" topLeftCell=%q activePane=%q state="frozen"/><selection pane=%[4]q activeCell=%[3]q sqref=%[3]q/>`,
			split, t.frozen, t.Address(1, t.frozen+1), pane)
	}
	out.WriteString(`</sheetView></sheetViews>`)
	t.writeColumns(&out)
	t.writeRows(&out)
	writeList(&out, "mergeCells", t.merges)
	writeList(&out, "dataValidations", t.rules)
	if t.links != nil {
		out.WriteString("<hyperlinks>" + strings.Join(t.links, "") + "</hyperlinks>")
	}
	fmt.Fprintf(&out, `<ignoredErrors><ignoredError sqref="A1:%s" numberStoredAsText="1"/></ignoredErrors></worksheet>`,
		Address(excelize.MaxColumns, excelize.TotalRows))
	return out.String()
}

func writeList(out *strings.Builder, name string, elements []string) {
	if len(elements) > 0 {
		fmt.Fprintf(out, `<%s count="%d">%s</%[1]s>`, name, len(elements), strings.Join(elements, ""))
	}
}

func (t *Sheet) writeColumns(out *strings.Builder) {
	if len(t.widths) == 0 {
		return
	}
	out.WriteString("<cols>")
	for _, col := range slices.Sorted(maps.Keys(t.widths)) {
		fmt.Fprintf(out, `<col min="%d" max="%[1]d" width="%d" customWidth="1"`, col, t.widths[col])
		if !t.Sideways {
			fmt.Fprintf(out, ` style="%d"`, t.styles[col])
		}
		out.WriteString("/>")
	}
	out.WriteString("</cols>")
}

func (t *Sheet) writeRows(out *strings.Builder) {
	out.WriteString("<sheetData>")
	for i, cells := range t.rows {
		fmt.Fprintf(out, `<row r="%d"`, i+1)
		if t.Sideways && t.styles[i+1] != 0 {
			fmt.Fprintf(out, ` s="%d" customFormat="1"`, t.styles[i+1])
		}
		if height := t.heights[i+1]; height > 0 {
			fmt.Fprintf(out, ` ht="%d" customHeight="1"`, height)
		}
		out.WriteByte('>')
		for j, c := range cells {
			col, _ := t.real(j+1, i+1)
			c.write(out, j+1, i+1, cmp.Or(c.style, t.styles[col]))
		}
		out.WriteString("</row>")
	}
	out.WriteString("</sheetData>")
}

func (c cell) write(out *strings.Builder, col, row, style int) {
	switch {
	case c.kind == "inlineStr":
		fmt.Fprintf(out, `<c r="%s" s="%d" t="inlineStr"><is><t xml:space="preserve">%s</t></is></c>`,
			Address(col, row), style, xmlText(c.value))
	case c.kind != "":
		fmt.Fprintf(out, `<c r="%s" s="%d" t="%s"><v>%s</v></c>`, Address(col, row), style, c.kind, c.value)
	case c.style != 0:
		fmt.Fprintf(out, `<c r="%s" s="%d"/>`, Address(col, row), style)
	}
}
