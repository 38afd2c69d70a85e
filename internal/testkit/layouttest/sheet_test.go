package layouttest

import (
	"encoding/csv"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

// at is a cell's position, from 0, before any transposing.
type at struct{ line, col int }

// sample is one random table: how it is declared, how it lies, and the JSON of its rows.
type sample struct {
	*maker
	settings, columns []string
	transposed        bool
	cells             map[at]cell
	lines, width      int
	// merges pairs the corners of what a workbook merges. A text file has what lies beneath.
	merges [][2]at
	want   []string
	// uses names the layouts in it.
	uses []string
}

func newSample(seed uint64) *sample {
	s := &sample{maker: &maker{Rand: rand.New(rand.NewPCG(seed, 1))}, cells: map[at]cell{}}
	s.declare("{unused: int}")
	s.transposed = s.IntN(3) == 0
	if s.transposed {
		s.use("transpose", "true")
	}
	if s.IntN(4) == 0 {
		s.addLine(cell{text: "## A title"})
	}
	pick(s.maker, []func(){s.matrix, s.record, s.constants, s.rows, s.rows, s.rows, s.rows})()
	return s
}

func (s *sample) use(setting, value string) {
	s.settings, s.uses = append(s.settings, setting+": "+value), append(s.uses, setting+": "+value)
}

func (s *sample) set(line, col int, c cell) {
	if c.text != "" {
		s.cells[at{line, col}] = c
	}
	s.lines, s.width = max(s.lines, line+1), max(s.width, col+1)
}

func (s *sample) addLine(cells ...cell) {
	line := s.lines
	for col, c := range cells {
		s.set(line, col, c)
	}
}

func (s *sample) addColumn(name string, families ...map[string]func(*maker, string) column) column {
	shapes := pick(s.maker, families)
	shape := pick(s.maker, slices.Sorted(maps.Keys(shapes)))
	c := shapes[shape](s.maker, name)
	s.columns, s.uses = append(s.columns, name+": {"+c.declared+"}"), append(s.uses, shape)
	return c
}

func (s *sample) matrix() {
	s.use("layout", "matrix")
	left, top := pick(s.maker, []scalar{anInt, anEnum, aString}), pick(s.maker, []scalar{anInt, anEnum, aString})
	s.columns = []string{"left: " + left.name, "top: " + top.name}
	inner := s.addColumn("inner", oneCellShapes)
	header, width := s.lines, 2+s.IntN(3)
	s.set(header, 0, cell{text: pick(s.maker, []string{"", "left"})})
	for line := range 1 + s.IntN(4) {
		label, leftJSON := left.value(line)
		s.set(header+1+line, 0, label)
		for col := range width {
			label, topJSON := top.value(col)
			lines, json := inner.fill()
			s.set(header, 1+col, label)
			s.set(header+1+line, 1+col, lines[0][0])
			s.want = append(s.want, fmt.Sprintf(`{"left":%s,"top":%s,"inner":%s}`, leftJSON, topJSON, json))
		}
	}
}

func (s *sample) constants() {
	s.use("layout", "constants")
	s.addLine(cell{text: "name"}, cell{text: "value"})
	var members []string
	for _, name := range []string{"aa", "bb", "cc"} {
		lines, json := s.addColumn(name, oneCellShapes).fill()
		s.addLine(cell{text: name}, lines[0][0])
		members = append(members, member(name, json))
	}
	s.want = []string{object(members)}
}

func (s *sample) record() {
	s.use("layout", "record")
	s.records(1, false)
}

func (s *sample) rows() {
	if s.IntN(3) > 0 {
		s.settings = append(s.settings, "key: id")
	}
	s.records(1+s.IntN(5), s.IntN(3) == 0)
}

func (s *sample) records(count int, skips bool) {
	s.columns = []string{"id: int"}
	headers := []string{"id"}
	var columns []column
	for _, name := range []string{"aa", "bb", "cc", "dd"}[:1+s.IntN(4)] {
		c := s.addColumn(name, oneCellShapes, rowShapes, rowShapes, downShapes)
		columns, headers = append(columns, c), append(headers, c.headers...)
	}
	if skips {
		s.use("skipRows", "{state: off}")
		headers = append(headers, "state")
	}
	s.header(headers)
	for id := range count {
		if skips && s.IntN(2) == 0 {
			s.addLine(append(slices.Repeat([]cell{{text: "junk"}}, len(headers)-1), cell{text: "off"})...)
		}
		if s.IntN(5) == 0 {
			s.addLine(cell{text: "## A remark"})
		}
		s.addRecord(id+1, columns)
	}
}

func (s *sample) addRecord(id int, columns []column) {
	first, col := s.lines, 1
	s.set(first, 0, cell{strconv.Itoa(id), "x1", id})
	members := []string{member("id", strconv.Itoa(id))}
	for _, c := range columns {
		lines, json := c.fill()
		for line, cells := range lines {
			for i, own := range cells {
				s.set(first+line, col+i, own)
			}
		}
		members = append(members, member(c.name, json))
		col += len(c.headers)
	}
	if s.lines > first+1 && s.IntN(2) == 0 {
		s.merges = append(s.merges, [2]at{{first, 0}, {s.lines - 1, 0}})
	}
	s.want = append(s.want, object(members))
}

// header writes the names in up to three lines. An upper name is typed once over all that it heads.
func (s *sample) header(headers []string) {
	top, height, merged := s.lines, 1+s.IntN(3), s.IntN(2) == 0
	if height > 1 {
		s.use("headerRows", strconv.Itoa(height))
	}
	split := func(col int) []string { return strings.SplitN(headers[col], ".", height) }
	for level := range height {
		var right int
		for left := 0; left < len(headers); left = right + 1 {
			own := split(left)
			isAlike := func(other []string) bool {
				if level == len(own)-1 {
					// Only a spread value's header may be merged across.
					return slices.Equal(own, other) && slices.ContainsFunc(s.columns, func(declared string) bool {
						return strings.HasPrefix(declared, own[0]+":") && strings.Contains(declared, "spread")
					})
				}
				return level < len(other)-1 && slices.Equal(own[:level+1], other[:level+1])
			}
			for right = left; level < len(own) && right+1 < len(headers) && isAlike(split(right+1)); {
				right++
			}
			if level < len(own) {
				s.heading(at{top + level, left}, right, own[level], level == len(own)-1, top+height-1, merged)
			}
		}
	}
	s.lines = top + height
}

func (s *sample) heading(from at, right int, text string, isLast bool, foot int, merged bool) {
	to := at{from.line, right}
	s.set(from.line, from.col, cell{text: text})
	for col := from.col; isLast && col <= right; col++ {
		s.set(from.line, col, cell{text: text})
		to.line = foot
	}
	if merged && to != from {
		s.merges = append(s.merges, [2]at{from, to})
	}
}

func (s *sample) real(position at) at {
	if s.transposed {
		return at{position.col, position.line}
	}
	return position
}

func (s *sample) address(position at) string {
	name, _ := excelize.CoordinatesToCellName(s.real(position).col+1, s.real(position).line+1)
	return name
}

func (s *sample) project(source string) string {
	return fmt.Sprintf(`version: 1
extraColumns: ignore
enums: {element: [%s]}
structs:
%s
tables:
  t:
    source: %s
    %s
    columns:
      %s
  items: {source: items.csv, key: id, columns: {id: int}}
`, strings.Join(elements, ", "), strings.Join(s.structs, "\n"), source,
		strings.Join(s.settings, "\n    "), strings.Join(s.columns, "\n      "))
}

func (s *sample) text() string {
	size := s.real(at{s.lines, s.width})
	var text strings.Builder
	writer := csv.NewWriter(&text)
	for line := range size.line {
		fields := make([]string, size.col)
		for col := range fields {
			fields[col] = s.cells[s.real(at{line, col})].text
		}
		_ = writer.Write(fields)
	}
	writer.Flush()
	return text.String()
}

// write makes the project, with its table in t.csv or t.xlsx.
func (s *sample) write(t *testing.T, dir, source string) {
	testenv.Write(t, filepath.Join(dir, "rulesheet.yaml"), s.project(source))
	testenv.Write(t, filepath.Join(dir, "items.csv"), "id\n101\n102\n103\n104\n")
	if source == "t.csv" {
		testenv.Write(t, filepath.Join(dir, source), s.text())
		return
	}
	book := excelize.NewFile()
	for position, c := range s.cells {
		var value any = c.text
		if c.native != nil {
			value = c.native
		}
		_ = book.SetCellValue("Sheet1", s.address(position), value)
	}
	for _, corners := range s.merges {
		_ = book.MergeCell("Sheet1", s.address(corners[0]), s.address(corners[1]))
	}
	if err := book.SaveAs(filepath.Join(dir, source)); err != nil {
		t.Fatal(err)
	}
}

// plant types a mistake in one cell, and returns its address.
func (s *sample) plant() string {
	var places []at
	for line := range s.lines {
		for col := range s.width {
			if s.cells[at{line, col}].bad != "" {
				places = append(places, at{line, col})
			}
		}
	}
	if places == nil {
		return ""
	}
	place := pick(s.maker, places)
	s.cells[place] = cell{text: s.cells[place].bad}
	return s.address(place)
}
