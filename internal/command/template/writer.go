package template

import (
	"cmp"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/internal/command/internal/columndoc"
	"github.com/rulesheet/rulesheet/internal/command/internal/workbook"
	"github.com/rulesheet/rulesheet/schema"
)

const (
	headerColor = "3B4A8F"
	noteColor   = "7A8194"
)

type writer struct {
	*workbook.Draft
	build        *schema.Build
	tabs         []*tab
	styles       map[cellStyle]int
	headerStyles map[string]int
	// ranges has the cells of each column that has one column of a tab to itself.
	ranges map[*schema.Column]string
	// listTab is the hidden tab of dropdowns' values; lists gives the range there of each, by its values.
	listTab *workbook.Sheet
	lists   map[string]string
}

func newWriter(build *schema.Build) *writer {
	return &writer{
		Draft: workbook.NewDraft(), build: build, styles: map[cellStyle]int{}, headerStyles: map[string]int{},
		ranges: map[*schema.Column]string{}, lists: map[string]string{},
	}
}

func (w *writer) add(t *tab) {
	w.tabs = append(w.tabs, t)
	for _, s := range t.slots {
		if s.isWhole() && !t.table.Constants && !t.table.Matrix {
			w.ranges[s.column] = t.Range(s.col, s.row, s.bottom)
		}
	}
}

func (w *writer) writeTab(t *tab) {
	t.Freeze(t.headerRow + t.headerRows - 1)
	switch {
	case t.hasNamedRows():
		w.writeConstants(t)
	case t.table.Matrix:
		w.writeMatrix(t)
	default:
		w.writeColumns(t)
	}
	if t.tagsCol != 0 {
		w.writeTags(t)
	}
	for _, s := range t.slots {
		w.validate(t, s)
	}
	sources := t.sourcesOfRows()
	for _, e := range t.extras {
		w.writeExtra(t, e, sources)
	}
	t.writeHeader()
}

func (w *writer) writeColumns(t *tab) {
	for i, s := range t.slots {
		w.startColumn(t, s.col, s.header, headerColor, s.form)
		t.Note(s.col, t.headerRow+len(t.headings[s.col].levels)-1, t.note(s, i == 0))
		t.Fit(s.col, s.row, leastWidths[s.form])
		if t.withData {
			w.writeCells(t, s)
		}
	}
}

func (w *writer) writeCells(t *tab, s *slot) {
	for _, c := range s.cells {
		t.Fit(s.col+c.across, s.row+c.line, max(leastWidths[s.form], termtext.Width(w.writeValue(t, s, c))))
	}
}

var leastWidths = map[form]int{asText: 10, asDate: 10, asDateTime: 18}

func (w *writer) writeConstants(t *tab) {
	w.startColumn(t, nameCol, cmp.Or(t.table.NameHeader, "name"), headerColor, asText)
	w.startColumn(t, valueCol, cmp.Or(t.table.ValueHeader, "value"), headerColor, asText)
	w.startColumn(t, docCol, docHeader, noteColor, asText)
	for i, s := range t.slots {
		t.SetText(nameCol, s.row, s.header)
		t.Note(nameCol, s.row, t.note(s, i == 0))
		t.SetText(docCol, s.row, cmp.Or(s.field.Doc, s.column.Doc))
		t.SetStyle(valueCol, s.row, w.style(cellStyle{form: s.form}))
		t.Fit(nameCol, s.row, termtext.Width(s.header))
		t.Fit(valueCol, s.row, leastWidths[asDateTime])
		if t.withData {
			w.writeCells(t, s)
		}
	}
	t.Fit(docCol, t.headerRow, 50)
}

func (w *writer) writeTags(t *tab) {
	w.startColumn(t, t.tagsCol, t.table.Tags, noteColor, asText)
	t.Fit(t.tagsCol, t.first, leastWidths[asText])
	var known []string
	for _, edition := range w.build.Spec.Editions {
		known = append(known, edition.Tags...)
	}
	known = distinct(known)
	note := message.String(`Blank for a row of every edition. Otherwise {tags:or}, with "|" between several.`, known)
	t.Note(t.tagsCol, t.headerRow, note)
	if len(known) > 0 {
		t.Validate(t.tagsCol, t.first, t.tagsCol, t.LastRow(), workbook.Validation{Type: "list", Formula1: w.list(known)})
	}
	list := &schema.Type{Kind: schema.KindList, Elem: &schema.Type{Kind: schema.KindString}}
	for i := 0; i < len(t.starts) && t.withData && t.tags != nil; i++ {
		t.SetText(t.tagsCol, t.first+t.starts[i].line, list.Text(t.tags.At(t.starts[i].row)))
	}
}

// note returns what a slot's header says when it is pointed at. The first also speaks for the table.
func (t *tab) note(s *slot, isFirst bool) string {
	rules := columndoc.Rules(t.table, s.field)
	switch {
	case s.column.Down:
		rules = append(rules, message.String("Each row of a record gives {column} one entry.", s.column.Name))
	case !s.isWhole() && s.column.Type.Elem != nil:
		rules = append(rules, message.String("An entry of {column}, which may be left wholly blank.", s.column.Name))
	case !s.isWhole() && s.column.Type.Optional:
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
