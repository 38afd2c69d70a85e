package adopt

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// cellSet holds a column's cells, each distinct one once.
type cellSet struct {
	distinct []sample
	// byRow gives each row's index in distinct, or blank.
	byRow []int
}

const blank = -1

type sample struct {
	ingest.Cell
	count int
	// place is where the cell is first found.
	place diag.Place
}

func (s sample) String() string { return s.place.Cell() + " is " + words.Quote(s.Shown()) }

func (s *cellSet) hasBlanks() bool { return slices.Contains(s.byRow, blank) }

// share returns how many filled cells pass a test, and how many there are.
func (s *cellSet) share(holds func(ingest.Cell) bool) (n, of int) {
	for _, cell := range s.distinct {
		if of += cell.count; holds(cell.Cell) {
			n += cell.count
		}
	}
	return n, of
}

func (s *cellSet) has(holds func(ingest.Cell) bool) bool {
	return slices.ContainsFunc(s.distinct, func(cell sample) bool { return holds(cell.Cell) })
}

func containing(marks string) func(ingest.Cell) bool {
	return func(cell ingest.Cell) bool { return cell.Kind == ingest.Text && strings.ContainsAny(cell.Text, marks) }
}

func (t *table) readColumns(sheet *ingest.Sheet) {
	rows := t.dataRows(sheet)
	for _, row := range rows {
		t.rows = append(t.rows, row.Number())
	}
	if t.luban {
		t.noteLubanTags(rows)
	}
	headers, uses := t.headers()
	var repeated, spanning, reserved []string
	for _, c := range headers {
		switch {
		case uses[header.Normal(c.header)] > 1:
			repeated = append(repeated, words.Quote(c.header))
		case strings.Contains(header.Normal(c.header), header.NumberMark):
			reserved = append(reserved, words.Quote(c.header))
		case t.spansColumns(sheet, c.col, rows):
			spanning = append(spanning, words.Quote(c.header))
		default:
			c.cellSet = collect(sheet, rows, c.col)
			t.columns = append(t.columns, c)
		}
	}
	slices.Sort(repeated)
	t.leaveOut(slices.Compact(repeated), "a repeated header cannot be read. Number the columns (Skill1, Skill2) to read them as a list")
	t.leaveOut(spanning, "one header over several columns cannot be read. Give each column a header of its own (cost.item, cost.count)")
	t.leaveOut(reserved, "{n} in a header stands for a number. Rename the column")
	nameColumns(t.columns)
}

func (t *table) leaveOut(headers []string, why string) {
	if len(headers) > 0 {
		t.leftOut = true
		t.remark(fmt.Sprintf("Left out %s: %s.", words.And(headers), why))
	}
}

// headers returns a column for each header that is no note, and how often each is used.
func (t *table) headers() (columns []*column, uses map[string]int) {
	uses = map[string]int{}
	for col, cell := range t.Names.Cells() {
		name := strings.TrimSpace(cell.Plain())
		if len(uses) == 0 && !t.luban && header.IsComment(t.Names, header.CommentMark) {
			name = strings.TrimSpace(strings.TrimPrefix(name, header.CommentMark))
		}
		if header.Normal(name) == "" || strings.HasPrefix(name, "#") {
			continue
		}
		c := &column{header: name, col: col, declared: parseDeclaration(t.Types.Cell(col).Text)}
		c.declared.readOptions(name + " " + t.Options.Cell(col).Text)
		if strings.Contains(name, "#format=") { // JSON or Lua, in Luban
			c.declared = declaration{scalar: scalar(schema.KindString)}
		}
		if doc := strings.Join(strings.Fields(t.Docs.Cell(col).Plain()), " "); !strings.EqualFold(doc, name) {
			c.doc = doc
		}
		uses[header.Normal(name)]++
		columns = append(columns, c)
	}
	return columns, uses
}

// spansColumns reports whether a header is merged over further columns that hold data.
func (t *table) spansColumns(sheet *ingest.Sheet, col int, rows []ingest.Row) bool {
	return slices.ContainsFunc(sheet.Merges, func(m ingest.Merge) bool {
		return m.Top == t.Names.Number() && m.Left == col && slices.ContainsFunc(rows, func(row ingest.Row) bool {
			for at := range row.Cells() {
				if m.Left < at && at <= m.Right {
					return true
				}
			}
			return false
		})
	})
}

// dataRows returns the rows that check will read, and settles the comment marks.
func (t *table) dataRows(sheet *ingest.Sheet) (rows []ingest.Row) {
	headers, _ := t.headers()
	for i := range sheet.Len() {
		row := sheet.Row(i)
		if row.Number() > t.Names.Number() && row.Number() >= t.First && !header.IsComment(row, header.CommentMark) &&
			slices.ContainsFunc(headers, func(c *column) bool { return strings.TrimSpace(row.Cell(c.col).Text) != "" }) {
			rows = append(rows, row)
		}
	}
	for _, mark := range []string{"#", "//"} {
		marked := func(row ingest.Row) bool { return header.IsComment(row, mark) }
		if n := count(rows, marked); n > 0 && n < len(rows) && len(headers) > 1 && marksComments(rows, mark) {
			if t.reading.Comment == nil {
				t.reading.Comment = []string{header.CommentMark}
			}
			t.reading.Comment, rows = append(t.reading.Comment, mark), slices.DeleteFunc(rows, marked)
		}
	}
	return rows
}

// marksComments reports whether every row that starts with a mark is a remark or
// a row put aside, rather than a value such as #FF0000 or #N/A.
func marksComments(rows []ingest.Row, mark string) bool {
	return all(rows, func(row ingest.Row) bool {
		if !header.IsComment(row, mark) {
			return true
		}
		cells := header.Filled(row)
		rest := strings.TrimPrefix(strings.TrimSpace(cells[0].Text), mark)
		return mark != "#" || strings.HasPrefix(rest, " ") || len(cells) == 1 && rest != strings.ToUpper(rest)
	})
}

// collect gathers a column's cells, giving a cell that is merged downward to each row that it covers.
func collect(sheet *ingest.Sheet, rows []ingest.Row, col int) cellSet {
	bottoms := map[int]int{}
	for _, m := range sheet.Merges {
		if m.Left == col {
			bottoms[m.Top] = m.Bottom
		}
	}
	set, indexOf, coveredTo := cellSet{byRow: make([]int, len(rows))}, map[ingest.Cell]int{}, 0
	for i, row := range rows {
		cell := row.Cell(col)
		index, known := indexOf[cell]
		switch {
		case row.Number() <= coveredTo:
			index = set.byRow[i-1]
		case strings.TrimSpace(cell.Text) == "":
			index = blank
		case !known:
			index, indexOf[cell] = len(set.distinct), len(set.distinct)
			set.distinct = append(set.distinct, sample{Cell: cell, place: diag.Place{Row: row.Number(), Col: col}})
		}
		if set.byRow[i], coveredTo = index, max(coveredTo, bottoms[row.Number()]); index != blank {
			set.distinct[index].count++
		}
	}
	return set
}
