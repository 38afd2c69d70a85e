package adopt

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema"
)

var notesName = lazy.Regexp(`(?i)^[_ ]*(read ?me|notes?|comments?|help|docs?|todo|about|instructions|legend|change ?log|scratch)$|说明|备注|メモ`)

// isNotes recognises notes that happen to be laid out as a table.
func (t *table) isNotes() bool {
	numeric := count(t.columns, func(c *column) bool { return c.kind.Kind <= schema.KindChance })
	if t.luban || t.Types.Number() > 0 || t.column("id") != nil || numeric > 1 {
		return false
	}
	if notesName().MatchString(t.title()) {
		return true
	}
	sentences, cells := t.columns[0].share(header.IsSentence)
	return t.tab != "" && len(t.columns) == 1 && (cells == 0 || 2*sentences >= cells)
}

func (t *table) column(name string) *column {
	if at := slices.IndexFunc(t.columns, func(c *column) bool { return c.name == name }); at >= 0 {
		return t.columns[at]
	}
	return nil
}

var constantsName = lazy.Regexp(`(?i)config|const|setting|global|param|option|tuning|常量|全局`)

const docWords = "doc desc description comment comments note notes"

// readConstants turns a sheet of names and values into one column for each row.
func (t *table) readConstants() {
	names, values := t.column("name"), t.column("value")
	if t.column("字段名") != nil && t.column("值") != nil && t.column("对象类型") == nil {
		t.column("值").declared.scalar = &schema.Type{Kind: schema.KindString}
		t.remark("tabtoy's sheet of settings is read as rows of text. Rename 字段名 to `name` and 值 to `value`, and it becomes a table of typed constants.")
	}
	if names == nil || values == nil || len(t.rows) == 0 || len(names.distinct) < len(t.rows) ||
		names.hasBlanks() || names.has(func(cell ingest.Cell) bool { return !header.IsWords(cell) }) ||
		!all(t.columns, func(c *column) bool { return c == names || c == values || !c.has(isNumber) }) {
		return
	}
	// Prices by item name have the same two headers.
	isCode := func(cell ingest.Cell) bool { return header.IsIdentifier(cell) && len(tokens(cell.Text)) > 1 }
	coded, _ := names.share(isCode)
	worded, of := values.share(header.IsWords)
	onlyAsides := all(t.columns, func(c *column) bool { return c == names || c == values || oneOf(c.name, docWords+" type unit") })
	if !constantsName().MatchString(t.title()) && (!onlyAsides || 2*coded <= len(t.rows) && (worded < 2 || worded == of)) {
		return
	}
	var constants []*column
	for row := range t.rows {
		constants = append(constants, t.constant(row, names, values))
	}
	nameColumns(constants)
	t.leftOut = t.leftOut || len(t.columns) > 2
	t.columns, t.rows, t.constants = constants, t.rows[:1], true
}

func isNumber(cell ingest.Cell) bool { return !header.IsWords(cell) && header.HasDigit(cell.Text) }

func (t *table) constant(row int, names, values *column) *column {
	c := &column{header: strings.TrimSpace(names.cell(row).Text), col: values.col, cellSet: cellSet{byRow: []int{blank}}}
	if index := values.byRow[row]; index != blank {
		c.distinct, c.byRow[0] = []sample{values.distinct[index]}, 0
		c.distinct[0].count, c.distinct[0].place.Row = 1, t.rows[row]
	}
	for _, aside := range t.columns {
		if text := aside.cell(row).Plain(); aside.name == "type" {
			c.declared = parseDeclaration(text)
		} else if oneOf(aside.name, docWords) && c.doc == "" {
			c.doc = strings.Join(strings.Fields(text), " ")
		}
	}
	return c
}

func (s *cellSet) cell(row int) ingest.Cell {
	if s.byRow[row] == blank {
		return ingest.Cell{}
	}
	return s.distinct[s.byRow[row]].Cell
}

var firstOfSeries = lazy.Regexp(`^(\D{3,})1$`)

// joinNumberedColumns makes one list of Skill1, Skill2 and so on, if rows fill them from the left and not all to the end.
func (t *table) joinNumberedColumns() {
	for i := 0; i < len(t.columns) && !t.constants; i++ {
		first := t.columns[i]
		stem := firstOfSeries().FindStringSubmatch(first.header)
		if stem == nil || !first.kind.IsScalar() || t.column(nameOf(stem[1])) != nil {
			continue
		}
		series := t.series(stem[1])
		if len(series) < 2 || !fillsFromLeft(series) {
			continue
		}
		for _, c := range series[1:] {
			first.distinct = append(first.distinct, c.distinct...)
		}
		first.name, first.header, first.optional, first.fallback = nameOf(stem[1]), stem[1]+header.NumberMark, false, ""
		first.kind = &schema.Type{Kind: schema.KindList, Elem: first.kind}
		t.columns = slices.DeleteFunc(t.columns, func(c *column) bool { return slices.Contains(series[1:], c) })
		first.spell(t.reading)
		first.remark = "the columns " + words.Quote(stem[1]+"1") + " to " + words.Quote(stem[1]+strconv.Itoa(len(series)))
	}
}

// series returns the columns that are the stem and a number, if they count up from 1.
func (t *table) series(stem string) (series []*column) {
	for _, c := range t.columns {
		number, found := strings.CutPrefix(header.Normal(c.header), header.Normal(stem))
		if n, err := strconv.Atoi(number); found && err == nil {
			if series = append(series, c); n != len(series) {
				return nil
			}
		}
	}
	return series
}

func fillsFromLeft(series []*column) bool {
	for i, c := range series[1:] {
		if len(c.distinct) > 0 && c.kind.Kind != series[0].kind.Kind || c.fallback != "" {
			return false
		}
		for row, index := range c.byRow {
			if index != blank && series[i].byRow[row] == blank {
				return false
			}
		}
	}
	return series[len(series)-1].hasBlanks()
}
