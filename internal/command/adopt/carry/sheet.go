// Package carry holds what the readers of other tools' schemas share: cells by their places, and types.
package carry

import (
	"cmp"
	"iter"
	"slices"
	"sort"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/command/adopt/plan"
)

// Sheet is a tab or a text file. Where it is turned, its rows are the file's columns.
type Sheet struct {
	// Whole is the area of all of it.
	Whole    plan.Area
	Encoding string
	// Data holds the rows that the tool exports, and Unused the filled ones below the header that it does not.
	Data, Unused []ingest.Row

	grid     *ingest.Sheet
	isTurned bool
}

// Read returns one of a book's sheets, or nil. The account lists those that cannot be read.
func Read(file string, book *plan.Book, tab string) *Sheet {
	grid, err := book.Sheet(tab)
	if err != nil {
		return nil
	}
	return &Sheet{Whole: plan.Area{File: file, Sheet: tab}, Encoding: book.Encoding, grid: grid}
}

// Turned returns the sheet on its side, or nil if it is too long.
func (s *Sheet) Turned() *Sheet {
	grid := s.grid.Transposed()
	if grid == nil {
		return nil
	}
	return &Sheet{Whole: s.Whole, Encoding: s.Encoding, grid: grid, isTurned: true}
}

func (s *Sheet) find(number int) int {
	return sort.Search(s.grid.Len(), func(i int) bool { return s.grid.Row(i).Number() >= number })
}

// Rows yields the filled rows from a number on.
func (s *Sheet) Rows(first int) iter.Seq[ingest.Row] {
	return func(yield func(ingest.Row) bool) {
		for i := s.find(first); i < s.grid.Len(); i++ {
			if row := s.grid.Row(i); header.IsComment(row, "") && !yield(row) {
				return
			}
		}
	}
}

// Cell returns one of a row's cells. Column 0 is blank.
func Cell(row ingest.Row, col int) ingest.Cell {
	if col == 0 {
		return ingest.Cell{}
	}
	return row.Cell(col)
}

// Text returns a cell without the spaces around it.
func Text(row ingest.Row, col int) string { return strings.TrimSpace(Cell(row, col).Plain()) }

// Texts returns a row's cells up to the last that is filled. The first is column 1.
func (s *Sheet) Texts(number int) (texts []string) {
	if i := s.find(number); i < s.grid.Len() && s.grid.Row(i).Number() == number {
		for col, cell := range s.grid.Row(i).Cells() {
			texts = append(append(texts, make([]string, col-1-len(texts))...), strings.TrimSpace(cell.Plain()))
		}
	}
	return texts
}

// Nth returns a column of what Texts gave, or a blank.
func Nth(texts []string, col int) string {
	if col < 1 || col > len(texts) {
		return ""
	}
	return texts[col-1]
}

// Area returns a range. Zeros stand for no bound.
func (s *Sheet) Area(top, left, bottom, right int) plan.Area {
	if s.isTurned {
		top, left, bottom, right = left, top, right, bottom
	}
	return plan.Area{File: s.Whole.File, Sheet: s.Whole.Sheet, Top: top, Left: left, Bottom: bottom, Right: right}
}

// At returns the area of a cell, or with a zero of a whole row or column.
func (s *Sheet) At(row, col int) plan.Area { return s.Area(row, col, row, col) }

// Sources starts a table's settings with its sheets.
func Sources(sheets []*Sheet) (settings plan.Map) {
	encoding := cmp.Or(lists.Map(sheets, func(s *Sheet) string { return s.Encoding })...)
	sources := lists.Map(sheets, func(s *Sheet) string { return plan.Source(s.Whole.File, s.Whole.Sheet) })
	settings.Add(true, "source", plan.OneOrMore(sources))
	settings.Add(encoding != "", "encoding", encoding)
	return settings
}

// HasRowMarked reports whether a row of data would pass for a comment.
func HasRowMarked(sheets []*Sheet, mark string) bool {
	return slices.ContainsFunc(sheets, func(s *Sheet) bool {
		return slices.ContainsFunc(s.Data, func(row ingest.Row) bool { return header.IsComment(row, mark) })
	})
}

// DoubtMerges points out a cell that is merged down over rows of data. The tools read those below it as blank.
func DoubtMerges(p *plan.Project, table string, sheets []*Sheet) {
	for _, s := range sheets {
		for _, m := range s.grid.Merges {
			if m.Bottom > m.Top && len(s.Data) > 0 && m.Top >= s.Data[0].Number() && Nth(s.Texts(m.Top), m.Left) != "" {
				DoubtMerge(p, table, s.Area(m.Top, m.Left, m.Bottom, m.Right))
				return
			}
		}
	}
}

// DoubtMerge points out one such cell.
func DoubtMerge(p *plan.Project, table string, merged plan.Area) {
	p.Doubt(table, "",
		"In {file}, {range} is merged, and its value is now in each row, where only the first had it. If the others are meant to be blank, unmerge it.",
		merged.File, merged.Range())
}

// SkipUnused returns the `skipRows` that keeps the unused rows out, by texts that no row of data has.
// It reports false if a row has no such text, under any header but the excepted.
func SkipUnused(sheets []*Sheet, headerRow int, except ...string) (rules plan.Map, ok bool) {
	unused := map[*Sheet][]ingest.Row{}
	left := 0
	for _, s := range sheets {
		unused[s] = slices.Clone(s.Unused)
		left += len(s.Unused)
	}
	for _, name := range lists.Distinct(sheets[0].Texts(headerRow)) {
		if left == 0 {
			break
		}
		cols := lists.Map(sheets, func(s *Sheet) int { return slices.Index(s.Texts(headerRow), name) + 1 })
		isRepeated := lists.Count(sheets[0].Texts(headerRow), func(other string) bool { return other == name }) > 1
		if name == "" || isRepeated || slices.Contains(except, name) || slices.Contains(cols, 0) {
			continue
		}
		inData := map[string]bool{"": true}
		for i, s := range sheets {
			for _, row := range s.Data {
				inData[strings.ToLower(Text(row, cols[i]))] = true
			}
		}
		var texts []string
		for i, s := range sheets {
			unused[s] = slices.DeleteFunc(unused[s], func(row ingest.Row) bool {
				text := Text(row, cols[i])
				if !inData[strings.ToLower(text)] {
					texts = append(texts, text)
				}
				return !inData[strings.ToLower(text)]
			})
		}
		left -= len(texts)
		rules.Add(texts != nil, name, plan.Sequence(lists.Distinct(texts)))
	}
	return rules, left == 0
}
