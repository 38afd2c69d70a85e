// Package adopt drafts a project file from sheets that already exist.
//
// Types are found by trying the schema's own cell parsers, so what is inferred
// is what check accepts.
package adopt

import (
	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/parallel"
	"github.com/rulesheet/rulesheet/schema"
)

// draft is a project as inferred so far.
type draft struct {
	tables []*table
	enums  []*enum
	// skipped tells of each sheet that is not in the project, and why.
	skipped []message.Text
}

type table struct {
	name string
	// file is relative to the project file; tab is empty for a text file.
	file, tab string
	// onlyTab is set if the file's name alone identifies the sheet.
	onlyTab bool
	header.Rows
	// headerRow is the setting to write, or 0 where the default is right.
	headerRow int
	tool      tool
	reading   schema.Reading
	// decimalUnknown is set where "1,250" could be either 1.25 or 1250.
	decimalUnknown bool
	// rows holds each data row's number in the sheet.
	rows    []int
	columns []*column
	key     []*column
	// rowOf finds a row, counted from 1, by the spelling of a single key.
	rowOf map[string]int
	// words are those of the name by which refs point at it.
	words []string
	// extension marks a table that adds columns to another's rows, under that one's key.
	extension bool
	constants bool
	// leftOut is set if the sheet has columns that are not declared.
	leftOut     bool
	remarks     []message.Text
	suggestions []string
}

type column struct {
	name, header, doc string
	// col is the column's place in the sheet.
	col      int
	declared declaration
	// distinct holds each different cell once; byRow gives each row's index in it, or blank.
	distinct []sample
	byRow    []int

	// kind is the type of a filled cell, before any ref or enum replaces it.
	kind     *schema.Type
	optional bool
	// fallback and none are the texts of the settings default and none.
	fallback, none string
	ref            *table
	// exactlyNamed is set if the name holds all of its ref's name.
	exactlyNamed bool
	enum         *enum
	remark       message.Text
}

func (t *table) source() string {
	if t.tab == "" || t.onlyTab {
		return t.file
	}
	return t.file + "#" + t.tab
}

func (t *table) remark(template message.Template, args ...any) {
	t.remarks = append(t.remarks, message.New(template, args...))
}

// draftProject reads the files, which are relative to dir.
func draftProject(dir string, files []string) *draft {
	d := &draft{}
	for _, part := range parallel.Map(files, func(file string) *draft { return draftFile(dir, file) }) {
		d.tables = append(d.tables, part.tables...)
		d.skipped = append(d.skipped, part.skipped...)
	}
	nameTables(d.tables)
	for _, t := range d.tables {
		t.findSingleKey()
	}
	findRefs(d.tables)
	d.findEnums()
	for _, t := range d.tables {
		t.findCompositeKey()
		t.suggestPool()
		t.suggestLadder()
	}
	return d
}

// draftSheet infers all that one sheet shows by itself. Its error says why the sheet is no table.
func draftSheet(t *table, sheet *ingest.Sheet, madeFor tool) error {
	if sheet.Len() == 0 {
		return message.Error("it is empty")
	}
	if err := t.findLayout(sheet, madeFor); err != nil {
		return err
	}
	if t.Names != sheet.Row(0) {
		t.headerRow = t.Names.Number()
	}
	t.readColumns(sheet)
	if len(t.columns) == 0 {
		return message.Error("none of its columns can be read: each is a note, is repeated, or spans several columns")
	}
	t.findDecimalMark(sheet.Delimiter)
	t.readConstants()
	for _, c := range t.columns {
		c.kind, c.remark = t.chooseType(c)
		c.spell(t.reading)
		t.explainBlanks(c)
	}
	if t.isNotes() {
		return header.ErrNotes
	}
	t.joinNumberedColumns()
	return nil
}
