package codegen_test

import (
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

// spell returns a shape as a project file's type, and the cases of the union inside it.
func (d *design) spell(s *shape) (text string, cases []int) {
	text, cases = s.Kind, s.Cases
	switch s.Kind {
	case "enum":
		text = fmt.Sprint("e", s.Of)
	case "flags":
		text = fmt.Sprintf("flags<e%d>", s.Of)
	case "struct":
		text = fmt.Sprint("s", s.Of)
	case "ref":
		text = "ref<" + d.sheet(s.Of).Name + ">"
	case "list":
		text, cases = d.spell(s.Elem)
		text = "list<" + text + ">"
	case "map":
		text, cases = d.spell(s.Elem)
		text = fmt.Sprintf("map<e%d,%s>", s.Of, text)
	}
	if s.Optional {
		text += "?"
	}
	return text, cases
}

// cellText turns JSON into what a cell holds.
func cellText(s *shape, json string) string {
	if json == "null" {
		return ""
	}
	if s.hasParts() {
		return json
	}
	return strings.Trim(json, `"`)
}

func (n naming) earlier() string {
	if n.Was == "" {
		return ""
	}
	return ", was: " + n.Was
}

// declare also makes up the columns' defaults.
func (d *design) declare(r *rand.Rand, columns []*column) string {
	return "{" + strings.Join(lists.Map(columns, func(c *column) string {
		text, cases := d.spell(c.Type)
		settings := fmt.Sprintf("type: %q%s", text, c.earlier())
		if cases != nil {
			named := lists.Map(cases, func(at int) string { return fmt.Sprintf("c%d: s%[1]d", at) })
			settings += ", to: {" + strings.Join(named, ", ") + "}"
		}
		if c.Type.hasParts() {
			settings += ", format: json"
		}
		switch kind := c.Type.Kind; {
		case c.HasDefault:
			var cell string
			cell, c.blank = (&evolution{program: d, data: d, r: r}).value(c.Type, c.Type.unless(true))
			settings += fmt.Sprintf(", default: %q", cellText(c.Type, cell))
		case c.Type.Optional:
			c.blank = "null"
		case kind == "list" || kind == "flags":
			c.blank = "[]"
		case kind == "map":
			c.blank = "{}"
		}
		return c.Name + ": {" + settings + "}"
	}), ", ") + "}"
}

func (d *design) projectFile(r *rand.Rand) string {
	text := fmt.Sprintf("version: 1\nsnapshot: %d\nenums:\n", d.Format)
	for i, members := range d.Enums {
		numbered := lists.Map(members, func(m enumMember) string { return fmt.Sprint(m.Name, ": ", m.Number) })
		text += fmt.Sprintf("  e%d: {%s}\n", i, strings.Join(numbered, ", "))
	}
	text += "structs:\n"
	for i, fields := range d.Structs {
		text += fmt.Sprintf("  s%d: %s\n", i, d.declare(r, fields))
	}
	text += "tables:\n"
	for _, s := range d.Tables {
		settings := fmt.Sprintf("source: %s.csv, key: %s%s", s.Name, columnOf(s.Columns, s.Key).Name, s.earlier())
		if s.Pool {
			settings += ", pool: {weight: " + columnOf(s.Columns, s.Spare).Name + "}"
		}
		text += fmt.Sprintf("  %s: {%s, columns: %s}\n", s.Name, settings, d.declare(r, s.Columns))
	}
	return text
}

// write makes the data's project, and returns the JSON of each table's rows as the program should have them.
func (e *evolution) write(t *testing.T, dir string) string {
	testenv.Write(t, filepath.Join(dir, "rulesheet.yaml"), e.data.projectFile(e.r))
	printed := map[int][]string{}
	for _, s := range e.data.Tables {
		var wanted []*column
		if want := e.program.sheet(s.ID); want != nil {
			wanted = want.Columns
		}
		records := [][]string{lists.Map(s.Columns, func(c *column) string { return c.Name })}
		for row := range rowsPerSheet {
			cells, values := e.fields(wanted, s.Columns, func(c *column) string {
				if s.counts(c) {
					return fmt.Sprint(row + 1)
				}
				return ""
			})
			for i, c := range s.Columns {
				cells[i] = cellText(c.Type, cells[i])
			}
			records, printed[s.ID] = append(records, cells), append(printed[s.ID], values)
		}
		var text strings.Builder
		testenv.Check(t, csv.NewWriter(&text).WriteAll(records))
		testenv.Write(t, filepath.Join(dir, s.Name+".csv"), text.String())
	}
	return bracketed(lists.Map(e.program.Tables, func(s *sheet) string { return bracketed(printed[s.ID]) }))
}
