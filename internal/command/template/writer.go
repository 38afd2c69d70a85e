package template

import (
	"cmp"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/internal/command/internal/columndoc"
	"github.com/rulesheet/rulesheet/internal/command/internal/workbook"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

const (
	headerColor = "3B4A8F"
	noteColor   = "7A8194"
)

type writer struct {
	*workbook.Book
	build  *schema.Build
	tabs   []*tab
	styles map[cellStyle]int
	// listTab is the hidden tab of dropdowns' values; lists gives the range there of each, by its values.
	listTab string
	lists   map[string]string
}

func (w *writer) writeTab(t *tab) {
	w.Freeze(t.name, t.headerRow)
	w.AllowDigitsAsText(t.name, t.width)
	if t.table.Constants {
		w.writeConstants(t)
	} else {
		w.writeColumns(t)
	}
	for _, s := range t.slots {
		w.validate(t, s)
	}
	for _, e := range t.extras {
		w.writeExtra(t, e)
	}
	w.Check(w.SetRowHeight(t.name, t.headerRow, 22))
}

// startColumn writes a header, over cells that all have one form.
func (w *writer) startColumn(t *tab, col int, header, color string, f form) {
	w.Check(w.SetColStyle(t.name, diag.ColumnName(col), w.style(cellStyle{form: f})))
	w.SetText(t.name, col, t.headerRow, header)
	w.SetStyle(t.name, col, t.headerRow, w.HeaderStyle(color))
}

func (w *writer) writeColumns(t *tab) {
	// A column's style is quickest to set while the tab has no rows.
	for i, s := range t.slots {
		w.startColumn(t, s.col, s.header, headerColor, s.form)
		w.Note(t.name, s.col, t.headerRow, t.note(s, i == 0))
	}
	if t.tagsCol != 0 {
		w.writeTags(t)
	}
	for _, s := range t.slots {
		width := termtext.Width(s.header)
		for row := range t.length {
			width = max(width, termtext.Width(w.writeValue(t, s, row)))
		}
		w.SetWidth(t.name, s.col, max(width, leastWidths[s.form]))
	}
}

var leastWidths = map[form]int{asText: 10, asDate: 10, asDateTime: 18}

func (w *writer) writeConstants(t *tab) {
	w.startColumn(t, nameCol, "name", headerColor, asText)
	w.startColumn(t, valueCol, "value", headerColor, asText)
	w.startColumn(t, docCol, docHeader, noteColor, asText)
	names := 0
	values := leastWidths[asDateTime]
	for i, s := range t.slots {
		w.SetText(t.name, nameCol, s.row, s.header)
		w.Note(t.name, nameCol, s.row, t.note(s, i == 0))
		w.SetText(t.name, docCol, s.row, cmp.Or(s.field.Doc, s.column.Doc))
		w.SetStyle(t.name, valueCol, s.row, w.style(cellStyle{form: s.form}))
		names = max(names, termtext.Width(s.header))
		if t.length > 0 {
			values = max(values, termtext.Width(w.writeValue(t, s, 0)))
		}
	}
	w.SetWidth(t.name, nameCol, names)
	w.SetWidth(t.name, valueCol, values)
	w.SetWidth(t.name, docCol, 50)
}

func (w *writer) writeTags(t *tab) {
	w.startColumn(t, t.tagsCol, t.table.Tags, noteColor, asText)
	w.SetWidth(t.name, t.tagsCol, leastWidths[asText])
	var known []string
	for _, edition := range w.build.Spec.Editions {
		known = append(known, edition.Tags...)
	}
	known = distinct(known)
	note := message.String(`Blank for a row of every edition. Otherwise {tags:or}, with "|" between several.`, known)
	w.Note(t.name, t.tagsCol, t.headerRow, note)
	if len(known) > 0 {
		w.add(t.name, columnRange(t.tagsCol, t.first), excelize.DataValidation{Type: "list", Formula1: w.list(known)})
	}
	list := &schema.Type{Kind: schema.KindList, Elem: &schema.Type{Kind: schema.KindString}}
	for row := 0; row < t.length && t.tags != nil; row++ {
		w.SetText(t.name, t.tagsCol, t.first+row, list.Text(t.tags.At(row)))
	}
}

func (w *writer) writeExtra(t *tab, e *extra) {
	w.startColumn(t, e.col, e.header, noteColor, asText)
	width := termtext.Width(e.header)
	copyCell := func(from diag.Place, row int) {
		from.Col = e.from[t.gridOf(from)]
		text := t.cellAt(from).Plain()
		w.SetText(t.name, e.col, row, text)
		width = max(width, termtext.Width(text))
	}
	if t.table.Constants {
		for _, s := range t.slots {
			value, _ := s.value(t.rows, 0)
			copyCell(t.rows.PartPlace(0, s.column, value), s.row)
		}
	}
	for row := 0; row < t.length && !t.table.Constants; row++ {
		copyCell(t.rows.RowPlace(row), t.first+row)
	}
	w.SetWidth(t.name, e.col, width)
}

// note returns what a slot's header says when it is pointed at. The first also speaks for the table.
func (t *tab) note(s *slot, isFirst bool) string {
	rules := columndoc.Rules(t.table, s.field)
	if s.path != nil && s.column.Type.Kind != schema.KindStruct {
		rules = append(rules, message.String("An entry of {column}, which may be left wholly blank.", s.column.Name))
	} else if s.path != nil && s.column.Type.Optional {
		rules = append(rules, message.String("A part of {column}, which may be left wholly blank.", s.column.Name))
	}
	paragraphs := []string{cmp.Or(s.field.Doc, s.column.Doc), strings.Join(rules, "\n")}
	if isFirst {
		paragraphs = append(paragraphs, t.table.Doc)
	}
	if asserts := columndoc.Asserts(t.table); isFirst && len(asserts) > 0 {
		paragraphs = append(paragraphs, message.String("Rules of this table:")+"\n• "+strings.Join(asserts, "\n• "))
	}
	return strings.Join(distinct(paragraphs), "\n\n")
}

// distinct drops repeats and empty texts, and keeps the order.
func distinct(texts []string) []string {
	return lists.Filter(lists.Distinct(texts), func(text string) bool { return text != "" })
}
