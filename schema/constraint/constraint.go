package constraint

import (
	"slices"
	"strings"
	"time"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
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
	// Warn is nil, or is told of each keyword that is valid but may well not be meant.
	Warn func(yamltree.Mistake)
}

func (c Context) site(root *node, line int, name string, t *schema.Type) site {
	s := site{
		compiler: &compiler{Context: c, line: line, files: map[string]*document{}, touched: map[*schema.Column]bool{}},
		document: &document{root: root},
	}
	return s.at(message.Verbatim(name), t)
}

// Column compiles the keywords among the settings of a column or a field.
func (c Context) Column(column *schema.Column, settings *node) ([]schema.Constraint, []yamltree.Mistake) {
	given := lists.Filter(settings.Entries, func(entry yamltree.Entry) bool { return findKeyword(Keywords, entry.Key) != nil })
	if len(given) == 0 {
		return nil, nil
	}
	s := c.site(settings, column.Line, column.Name, column.Type)
	var constraints []schema.Constraint
	var together []*term
	for _, t := range s.terms(settings, given) {
		if t.holds != nil && !slices.Contains([]string{"allOf", "anyOf", "oneOf"}, t.name) {
			constraints = append(constraints, &columnRule{c.File, column, &clause{terms: []*term{t}}})
		} else {
			together = append(together, t)
		}
	}
	if together != nil {
		constraints = append(constraints, &columnRule{c.File, column, s.finish(together)})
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
	if found := r.failures(x); found != nil {
		return new(found[0].ofCell(r.file, r.column, x))
	}
	return nil
}

// For returns the same rule on another column of the same type, as on that of a translation.
func (r *columnRule) For(column *schema.Column) schema.Constraint {
	return &columnRule{r.file, column, r.clause}
}

func (r *columnRule) Clears(column *schema.Vector) bool {
	if len(r.terms) == 1 && r.terms[0].clears != nil && r.terms[0].clears(column) {
		return true
	}
	t := r.column.Type.Plain()
	for row := range column.Len() {
		if value := column.At(row); value.IsSet() && !r.holds(instance{t: t, value: value}) {
			return false
		}
	}
	return true
}

// String describes the values that pass: "at least 5".
func (r *columnRule) String() string { return r.says().Message().String() }

func (r *columnRule) Keyword() (name, argument string) {
	switch first := r.terms[0]; {
	case len(r.terms) == 1 && (!first.nonstandard || strings.HasPrefix(first.name, "x-")):
		return first.name, toJSON(first.argument)
	case slices.ContainsFunc(r.terms, func(t *term) bool { return t.nonstandard }):
		return "x-" + first.name, toJSON(r.says().Message().Stored())
	}
	return "allOf", toJSON([]*clause{r.clause})
}

// Row compiles a table's row schema: the schema itself, or the path of its file.
func (c Context) Row(table *schema.Table, given *node) (schema.RowSchema, []yamltree.Mistake) {
	row := &schema.Type{Kind: schema.KindStruct, Struct: &schema.Struct{Name: table.Name, Fields: table.Columns}}
	s := c.site(given, given.Line, table.Name, row)
	s.isRow, s.rootIsSchema = true, true
	if given.Kind == yamltree.Scalar {
		s.document = s.open(given.Text, given.Line)
	}
	s.following = []*node{s.document.root}
	rule := &rowRule{file: c.File, row: row, clause: s.clause(s.document.root)}
	if s.mistakes != nil || s.document.root == nil {
		return nil, s.mistakes
	}
	rule.columns = lists.Filter(table.Columns, func(c *schema.Column) bool { return s.touchesAll || s.touched[c] })
	return rule, nil
}

type rowRule struct {
	file    string
	row     *schema.Type
	columns []*schema.Column
	*clause
}

func (r *rowRule) Columns() []*schema.Column { return r.columns }

// String describes the rows that pass.
func (r *rowRule) String() string { return r.says().Message().String() }

func (r *rowRule) Test(rows *schema.Rows, row int) (violations []schema.Violation) {
	x := instance{t: r.row, rows: rows, row: row}
	for _, f := range r.failures(x) {
		if f.path == nil {
			violations = append(violations, f.ofRow(r.file, r.columns))
			continue
		}
		last := len(f.path) - 1
		column := r.row.Struct.Fields[f.path[last]]
		f.path = f.path[:last]
		// A cell is at fault once, however many keywords it breaks.
		if !slices.ContainsFunc(violations, func(v schema.Violation) bool { return v.Column == column }) {
			violation := f.ofCell(r.file, column, x.child(column.Index))
			violation.Column = column
			violations = append(violations, violation)
		}
	}
	return violations
}

// ofCell words a failure in a cell, whose value the failure's path starts from.
func (f failure) ofCell(file string, column *schema.Column, x instance) schema.Violation {
	name, parent := message.New("the {column}", column.Name), message.Verbatim(column.Name)
	for _, child := range slices.Backward(f.path) {
		name = x.childName(child, parent)
		x, parent = x.child(child), name
	}
	var measure message.Text
	if f.term.measure != nil && (x.t.IsScalar() || x.size() > 0) {
		measure = f.term.measure(x)
	}
	return f.violation(
		message.New("{part:capital} is {value}{? ({measure})}, but it must be {demand}.",
			name, x.shown(f.term.zone), measure, f.demand()),
		message.New("Change the cell, or the rule at {file}:{line}.", file, f.term.line))
}

// ofRow words a failure that no one cell is to blame for, with the values in the columns that the schema looks at.
func (f failure) ofRow(file string, columns []*schema.Column) schema.Violation {
	values := lists.Map(columns, func(column *schema.Column) message.Text {
		return message.New("{name} is {value}", column.Name, f.x.child(column.Index).shown(f.term.zone))
	})
	return f.violation(
		message.New("The row must be {demand}.{? Here {values:and}.}", f.demand(), values),
		message.New("Change the row, or the rule at {file}:{line}.", file, f.term.line))
}

func (f failure) demand() message.Text {
	demand := f.term.says.Message()
	for _, condition := range slices.Backward(f.conditions) {
		demand = condition.With("demand", demand)
	}
	return demand
}

func (f failure) violation(text, hint message.Text) schema.Violation {
	if f.term.standard.Load() == nil {
		// A baseline puts ": " between the keyword and the row's values, so the keyword has none.
		f.term.standard.Store(new(strings.ReplaceAll(toJSON(&clause{terms: []*term{f.term}}), ": ", `:\u0020`)))
	}
	return schema.Violation{Part: f.x.value, Demand: *f.term.standard.Load(), Message: text.String(), Hint: hint.String()}
}
