package merge

import (
	"errors"
	"hash/maphash"
	"slices"
	"sort"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/command/merge/internal/align"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// sheet is one version of a sheet's values. Rows and columns count from 0. The zero sheet is empty.
type sheet struct {
	align.Grid
	read *ingest.Sheet
}

// maxCells bounds a sheet's cells with the blanks between them, which are held too.
const maxCells = 100_000_000

var errSparse = message.Error("Its cells are spread too widely. Delete the stray ones far to the right.")

func newSheet(read *ingest.Sheet) (sheet, error) {
	s, size := sheet{read: read}, 0
	for i := range read.Len() {
		size += read.Row(i).Width()
	}
	if size > maxCells {
		return s, errSparse
	}
	if read.Len() > 0 {
		s.Rows = make([][]uint64, read.Row(read.Len()-1).Number())
	}
	all := make([]uint64, size)
	for i := range read.Len() {
		row := read.Row(i)
		cells := all[:row.Width():row.Width()]
		for col, cell := range row.Cells() {
			cells[col-1] = hashOf(cell)
		}
		s.Rows[row.Number()-1], all = cells, all[len(cells):]
	}
	return s, nil
}

var seed = maphash.MakeSeed()

// The kinds of hash.
const (
	textHash = iota
	valueHash
	percentHash
	formulaHash
)

func hashText(text string, kind uint64) uint64 {
	return (maphash.String(seed, text)|1)<<align.KindBits | kind
}

// hashOf is equal for cells that a table reads alike, however a program spelled them.
func hashOf(cell ingest.Cell) uint64 {
	switch {
	case cell.Kind == ingest.Text:
		return hashText(cell.Text, textHash)
	case cell.Kind == ingest.Number && cell.Percent():
		return hashText(cell.Plain(), percentHash)
	}
	return hashText(plain(cell), valueHash)
}

// plain is Cell.Plain, save that a whole number keeps all its digits.
func plain(cell ingest.Cell) string {
	if cell.Kind == ingest.Number && !strings.ContainsAny(cell.Text, ".eE") {
		return cell.Text
	}
	return cell.Plain()
}

func (s *sheet) hash(row, col int) uint64 {
	if uint(row) < uint(len(s.Rows)) && uint(col) < uint(len(s.Rows[row])) {
		return s.Rows[row][col]
	}
	return 0
}

func (s *sheet) value(row, col int) ingest.Cell {
	if s.read == nil || row == none || col == none {
		return ingest.Cell{}
	}
	i := sort.Search(s.read.Len(), func(i int) bool { return s.read.Row(i).Number() > row })
	if i == s.read.Len() || s.read.Row(i).Number() != row+1 {
		return ingest.Cell{}
	}
	return s.read.Row(i).Cell(col + 1)
}

// position is a cell of a sheet.
type position struct{ row, col int }

// sheetMerge is the part of a sheet's merge that does not depend on the kind of file.
type sheetMerge struct {
	*align.Plan
	job    *job
	tab    string
	sheets [3]*sheet
	// written returns a version's cell as a person would type it.
	written func(side align.Side, row, col int) string
	// markers holds the text of each cell that is in conflict.
	markers map[position]string
}

func (j *job) plan(tab string, sheets [3]*sheet, written func(align.Side, int, int) string) (*sheetMerge, error) {
	plan, err := align.Merge(each(sheets, func(s *sheet) align.Grid { return s.Grid }))
	switch {
	case errors.Is(err, align.ErrOrder):
		return nil, refuse("Both sides moved the same rows or columns{? of tab {tab:quoted}}, to different places.", tab)
	case err != nil:
		return nil, refuse("Both sides rewrote the same rows{? of tab {tab:quoted}}, and no key says which row is which.", tab)
	}
	m := &sheetMerge{Plan: plan, job: j, tab: tab, sheets: sheets, written: written, markers: map[position]string{}}
	for _, doubt := range plan.Doubts {
		if at := (position{doubt.Row, doubt.Col}); m.markers[at] == "" {
			m.markers[at] = marker(m.texts(doubt.Rows, doubt.Cols))
			m.conflict(at, doubted(doubt.Reason))
		}
	}
	m.noteDropped()
	return m, nil
}

func doubted(reason align.Reason) message.Text {
	switch reason {
	case align.Moved:
		return message.New("One side moved an entry of this list to other cells, and the other changed it. Check the whole list.")
	case align.Unshared:
		return message.New("Both sides added this record, and only one gave it this row.")
	default:
		return message.New("One side removed or moved the cells that this one belongs with.")
	}
}

// decide returns the version whose cell stands. Values holds each version's cell, or the zero value where it has none.
func decide[T comparable](m *sheetMerge, row, col align.Line, values [3]T) (side align.Side, ok bool) {
	inBase := row[base] != none && col[base] != none
	inOurs, inTheirs := row[ours] != none && col[ours] != none, row[theirs] != none && col[theirs] != none
	record := row
	if m.Transposed {
		record = col
	}
	switch {
	case inOurs && inTheirs && record.IsTwin() && !m.Overlaid[record]:
		return ours, values[ours] == values[theirs]
	case inOurs && inTheirs:
		return choose(values)
	case inOurs:
		return ours, !inBase || values[ours] == values[base]
	case inTheirs:
		return theirs, !inBase || values[theirs] == values[base]
	}
	return base, true
}

func (m *sheetMerge) hashes(row, col align.Line) [3]uint64 {
	return [3]uint64{
		m.sheets[base].hash(row[base], col[base]),
		m.sheets[ours].hash(row[ours], col[ours]),
		m.sheets[theirs].hash(row[theirs], col[theirs]),
	}
}

func (m *sheetMerge) texts(row, col align.Line) (texts [3]string) {
	for _, side := range versions {
		if row[side] != none && col[side] != none {
			texts[side] = m.written(side, row[side], col[side])
		}
	}
	return texts
}

func marker(texts [3]string) string {
	return "<<<<<<< " + texts[ours] + " ||||||| " + texts[base] + " ======= " + texts[theirs] + " >>>>>>>"
}

// mark puts a cell's three values in it.
func (m *sheetMerge) mark(at position) {
	if m.markers[at] != "" {
		return
	}
	row, col := m.Rows.At(at.row), m.Cols.At(at.col)
	texts := m.texts(row, col)
	m.markers[at] = marker(texts)
	var text message.Text
	switch {
	case row[ours] == none || col[ours] == none:
		text = message.New("We removed this cell, and they changed it from {base:quoted} to {theirs:quoted}.", texts[base],
			texts[theirs])
	case row[theirs] == none || col[theirs] == none:
		text = message.New("They removed this cell, and we changed it from {base:quoted} to {ours:quoted}.", texts[base], texts[ours])
	case texts[ours] == texts[theirs] || row[base] != none && col[base] != none && slices.Contains(texts[ours:], texts[base]):
		text = message.New("Both sides changed the cell, and at least one its format. It held {base:quoted}.", texts[base])
	case row[base] == none || col[base] == none:
		text = message.New("We added {ours:quoted} here, and they added {theirs:quoted}.", texts[ours], texts[theirs])
	default:
		text = message.New("We changed {base:quoted} to {ours:quoted}, and they changed it to {theirs:quoted}.",
			texts[base], texts[ours], texts[theirs])
	}
	m.conflict(at, text)
}

func (m *sheetMerge) conflict(at position, text message.Text) {
	place := diag.Place{File: m.job.name, Sheet: m.tab, Row: at.row + 1, Col: at.col + 1}
	m.job.Conflicts = append(m.job.Conflicts, Conflict{place, text})
}

// noteDropped tells of the cells that one side's new rows have in columns which the other removed, and the other way round.
func (m *sheetMerge) noteDropped() {
	isNew := func(line align.Line) bool { return line[base] == none }
	isOld := func(line align.Line) bool { return !isNew(line) }
	count := 0
	for _, lines := range [][2][]align.Line{
		{slices.DeleteFunc(slices.Clone(m.Rows.Lines), isOld), m.Cols.Dropped},
		{m.Rows.Dropped, slices.DeleteFunc(slices.Clone(m.Cols.Lines), isOld)},
	} {
		for _, row := range lines[0] {
			for _, col := range lines[1] {
				if m.hashes(row, col) != [3]uint64{} {
					count++
				}
			}
		}
	}
	if count > 0 {
		m.job.note("{count:# new cell is|# new cells are} left out{? of tab {tab:quoted}}, where one side's new row or column crosses one that the other removed.",
			count, m.tab)
	}
}
