package constraint

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/internal/base/yamltree"
	"github.com/rulesheet/rulesheet/schema"
)

// Context is the project that keywords are compiled in.
type Context struct {
	// File is the name of the project file.
	File string
	// Zone is that of dates and times which name none.
	Zone *time.Location
	// ReadFile reads a file by its path from the project file.
	ReadFile func(path string) ([]byte, error)
}

func (c Context) site(root *node, line int) site {
	return site{
		compiler: &compiler{Context: c, line: line, files: map[string]*document{}, touched: map[*schema.Column]bool{}},
		document: &document{root: root},
	}
}

// Column compiles the keywords among the settings of a column or a field.
func (c Context) Column(column *schema.Column, settings *node) ([]schema.Constraint, []yamltree.Mistake) {
	given := slices.DeleteFunc(slices.Clone(settings.Entries), func(entry yamltree.Entry) bool {
		return !slices.ContainsFunc(Keywords, func(k Keyword) bool { return k.Name == entry.Key })
	})
	if len(given) == 0 {
		return nil, nil
	}
	s := c.site(settings, column.Line).at(column.Name, column.Type)
	var groups [][]*term
	var together []*term
	for _, t := range s.terms(settings, given) {
		if t.holds != nil && t.blame == nil && !slices.Contains([]string{"allOf", "anyOf", "oneOf"}, t.name) {
			groups = append(groups, []*term{t})
		} else {
			together = append(together, t)
		}
	}
	if together != nil {
		groups = append(groups, together)
	}
	var constraints []schema.Constraint
	for _, terms := range groups {
		constraints = append(constraints, &columnRule{file: c.File, column: column, clause: s.finish(terms)})
	}
	if s.mistakes != nil {
		return nil, s.mistakes
	}
	return constraints, nil
}

type columnRule struct {
	file   string
	column *schema.Column
	*clause
}

func (r *columnRule) Test(value schema.Value) *schema.Violation {
	x := newInstance(r.column.Type, value)
	if r.holds(x) {
		return nil
	}
	return new(r.blame(x, trail{name: r.column.Name})[0].violation(r.file))
}

func (r *columnRule) Clears(column *schema.Vector) bool {
	return len(r.terms) == 1 && r.terms[0].clears != nil && r.terms[0].clears(column)
}

func (r *columnRule) Keyword() (name, argument string) {
	var value any
	switch first := r.terms[0]; {
	case len(r.terms) == 1 && (!first.private || strings.HasPrefix(first.name, "x-")):
		name, value = first.name, first.argument
	case r.private():
		name, value = "x-"+first.name, r.says().String()
	default:
		name, value = "allOf", []any{r.document()}
	}
	// Arguments are made of JSON's own values.
	text, _ := json.Marshal(value)
	return name, string(text)
}

// Row compiles a table's row schema: the schema itself, or the path of its file.
func (c Context) Row(table *schema.Table, given *node) (schema.RowSchema, []yamltree.Mistake) {
	row := &schema.Type{Kind: schema.KindStruct, Struct: &schema.Struct{Name: table.Name, Fields: table.Columns}}
	s := c.site(given, given.Line).at(table.Name, row)
	s.isRow, s.rootIsSchema = true, true
	if given.Kind == yamltree.Scalar {
		if s.document = s.open(given.Text, given.Line); s.document.root == nil {
			return nil, s.mistakes
		}
	}
	s.following = []*node{s.document.root}
	rule := &rowRule{file: c.File, row: row, clause: s.clause(s.document.root)}
	if s.mistakes != nil {
		return nil, s.mistakes
	}
	rule.columns = slices.DeleteFunc(slices.Clone(table.Columns), func(c *schema.Column) bool { return !s.touched[c] })
	return rule, nil
}

type rowRule struct {
	file    string
	row     *schema.Type
	columns []*schema.Column
	*clause
}

func (r *rowRule) Columns() []*schema.Column { return r.columns }

func (r *rowRule) Test(rows *schema.Rows, row int) (violations []schema.Violation) {
	x := instance{t: r.row, rows: rows, row: row}
	if r.holds(x) {
		return nil
	}
	for _, f := range r.blame(x, trail{column: -1}) {
		violation := f.violation(r.file)
		if f.column >= 0 {
			violation.Column = r.row.Struct.Fields[f.column]
		} else {
			violation.Message += r.values(x)
		}
		// A cell is at fault once, however many keywords it breaks.
		if f.column < 0 || !slices.ContainsFunc(violations, func(v schema.Violation) bool { return v.Column == violation.Column }) {
			violations = append(violations, violation)
		}
	}
	return violations
}

// values says what a row has in the columns that the schema looks at.
func (r *rowRule) values(x instance) string {
	var found []string
	for _, column := range r.columns {
		found = append(found, column.Name+" is "+x.child(column.Index).shown())
	}
	if found == nil {
		return ""
	}
	return " Here " + words.And(found) + "."
}

func (f failure) violation(file string) schema.Violation {
	demand := f.term.says.String()
	for _, condition := range f.when {
		demand += " " + condition
	}
	v := schema.Violation{
		Part: f.x.value, Demand: demand, Message: "The row must be " + demand + ".",
		Hint: fmt.Sprintf("Change the row, or the rule at %s:%d.", file, f.term.line),
	}
	if f.x.rows != nil {
		return v
	}
	found := f.x.shown()
	if f.term.found != nil && found != "empty" {
		found += " (" + f.term.found(f.x) + ")"
	}
	name := f.name
	if rest, ok := strings.CutPrefix(name, "entry "); ok {
		name = "Entry " + rest
	} else if rest, ok := strings.CutPrefix(name, "the "); ok {
		name = "The " + rest
	} else {
		name = "The " + name
	}
	v.Message = fmt.Sprintf("%s is %s, but it must be %s.", name, found, demand)
	v.Hint = fmt.Sprintf("Change the cell, or the rule at %s:%d.", file, f.term.line)
	return v
}
