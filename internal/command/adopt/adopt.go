// Package adopt drafts a project file from sheets that already exist.
//
// Where a folder has another tool's schema, that is carried over. The other sheets are guessed at: their types are
// found by trying the schema's own cell parsers, so what is inferred is what check accepts.
package adopt

import (
	"errors"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/parallel"
	"github.com/rulesheet/rulesheet/internal/command/adopt/plan"
	"github.com/rulesheet/rulesheet/internal/command/adopt/preamble"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// draft is the guessed part of a project.
type draft struct {
	*plan.Project
	tables []*table
	// enums holds those that columns of one name may share.
	enums map[string][]*enum
}

type table struct {
	name string
	// file is relative to the project file; tab is empty for a text file.
	file, tab string
	book      *plan.Book
	// sheet has a row for each record, so it is the file's sheet turned on its side where transposed is set.
	sheet      *ingest.Sheet
	transposed bool
	top        *preamble.Top
	preamble.Rows
	// layout is that setting, or "" for rows.
	layout  string
	tool    tool
	reading schema.Reading
	// decimalUnknown is set where "1,250" could be either 1.25 or 1250.
	decimalUnknown bool
	// rows holds each record's number in the sheet.
	rows    []int
	columns []*column
	key     []*column
	// rowOf finds a row, counted from 1, by the spelling of a single key.
	rowOf map[string]int
	// words are those of the name by which refs point at it.
	words []string
	// extension marks a table that adds columns to another's rows, under that one's key.
	extension bool
	// borrowsKey marks one that is keyed by the ids of something else, as item_prices is, though no table of those is known.
	borrowsKey bool
	// undeclared is set if the sheet has headers that are no columns.
	undeclared bool
	audience   preamble.Mark
	skipRows   plan.Map

	// failure says why the sheet is no table.
	failure error
	// notes holds the doubts and the explained cells of this table alone, since tables are drafted side by side.
	notes       plan.Project
	suggestions plan.Map
}

type column struct {
	name, header, doc string
	// owner is the word that a field's name has lost to the list or struct that it is in.
	owner string
	// col is the column's place in the sheet, or the first of them.
	col      int
	declared declaration
	audience preamble.Mark
	// nth says which of several equal headers is the column's.
	nth int
	// needsExactHeader is set if another header differs only in what matching ignores, such as letter case.
	needsExactHeader bool
	// distinct holds each different cell once; byRow gives each row's index in it, or blank.
	distinct []sample
	byRow    []int

	// kind is the type of a filled cell, before any ref or enum replaces it.
	kind *schema.Type
	// spelledAs is the type that was last tried on every cell.
	spelledAs *schema.Type
	// signs holds, once each, the characters of its texts that are no letters, digits or spaces.
	signs string
	// gathered says how a list takes its entries from several cells. The other fields then describe an entry.
	gathered gathering
	// fields are set for a struct that lies across columns, which has no cells of its own.
	fields     []*column
	json       *jsonShape
	optional   bool
	fill       bool
	skipBlanks bool
	// fallback and none are the texts of the settings default and none.
	fallback, none string
	ref            *table
	// exactlyNamed is set if the name holds all of its ref's name.
	exactlyNamed bool
	enum         *enum
	// isSwitch marks a column that only says which rows are data.
	isSwitch bool
	// isDoubted is set once a doubt has been raised about the type.
	isDoubted bool
	// stray is the first cell that breaks the type.
	stray  sample
	remark message.Text
}

type gathering int

const (
	oneCell gathering = iota
	numbered
	spread
	down
)

// isSingle reports whether each row has at most one plain value.
func (c *column) isSingle() bool { return c.gathered == oneCell && c.kind.IsScalar() && c.json == nil }

// path names a column, or a field with its owner: reward.id.
func (c *column) path() string { return strings.TrimPrefix(c.owner+"."+c.name, ".") }

// leaves returns the columns that have cells: a struct's fields stand in its place.
func (t *table) leaves() (leaves []*column) {
	for _, c := range t.columns {
		if c.fields == nil {
			leaves = append(leaves, c)
		}
		leaves = append(leaves, c.fields...)
	}
	return slices.DeleteFunc(leaves, func(c *column) bool { return c.json != nil })
}

func (t *table) doubt(column string, doubt message.Template, args ...any) {
	t.notes.Doubt("", column, doubt, args...)
}

// place returns where a cell of t.sheet is in the file.
func (t *table) place(row, col int) diag.Place {
	if t.transposed {
		row, col = col, row
	}
	return diag.Place{Row: row, Col: col}
}

// area returns a row of t.sheet, or with row 0 a column.
func (t *table) area(row, col int) plan.Area {
	at := t.place(row, col)
	return plan.Area{File: t.file, Sheet: t.tab, Top: at.Row, Bottom: at.Row, Left: at.Col, Right: at.Col}
}

func (t *table) explain(row, col int) {
	t.notes.Explained = append(t.notes.Explained, t.area(row, col))
}

// guess adds a table to the project for each sheet that no tool's schema covers.
func guess(folder *plan.Folder, stated preamble.Style, p *plan.Project) {
	d := &draft{Project: p, enums: map[string][]*enum{}}
	sheets := openSheets(folder, stated, p)
	followHouseStyle(sheets, stated)
	for _, t := range parallel.Map(sheets, (*table).draft) {
		switch {
		case errors.Is(t.failure, preamble.ErrNotes):
			p.LeaveAs(plan.LostNotes, t.area(0, 0), "{reason}", t.failure)
		case t.failure != nil:
			p.LeaveUnreadable(t.area(0, 0), t.failure)
		default:
			d.tables = append(d.tables, t)
		}
	}
	d.nameTables()
	findRefs(d.tables)
	d.findEnums()
	for _, t := range parallel.Map(d.tables, (*table).findMeanings) {
		d.add(t)
	}
}

// draft infers all that one sheet shows by itself.
func (t *table) draft() *table {
	if t.failure != nil {
		return t
	}
	if t.layout == "matrix" {
		t.readMatrix()
	} else {
		t.readColumns()
	}
	if len(t.columns) == 0 {
		t.failure = message.Error("It has no column of data: each is a note, or is marked to be ignored.")
		return t
	}
	t.findDecimalMark()
	t.readConstants()
	t.findRecords()
	for _, c := range t.columns {
		t.findType(c)
		t.doubtDeclared(c)
	}
	if t.isNotes() {
		t.failure = preamble.ErrNotes
		return t
	}
	t.doubtStrayRow()
	t.joinNumberedColumns()
	t.joinFields()
	t.findSingleKey()
	return t
}

func (t *table) findMeanings() *table {
	t.findCompositeKey()
	t.doubtKey()
	t.suggestPool()
	t.suggestPoolInRows()
	t.suggestLadder()
	return t
}
