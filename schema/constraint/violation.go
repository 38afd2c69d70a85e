package constraint

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
)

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
		message.New("{part:capital} is {value}{? ({measure})}, but it must be {demand}.", name, x.shown(), measure, f.demand()),
		message.New("Change the cell, or the rule at {file}:{line}.", file, f.term.line))
}

// ofRow words a failure that no one cell is to blame for, with the values in the columns that the schema looks at.
func (f failure) ofRow(file string, columns []*schema.Column) schema.Violation {
	var values []message.Text
	for _, column := range columns {
		values = append(values, message.New("{name} is {value}", column.Name, f.x.child(column.Index).shown()))
	}
	return f.violation(
		message.New("The row must be {demand}.{? Here {values:and}.}", f.demand(), values),
		message.New("Change the row, or the rule at {file}:{line}.", file, f.term.line))
}

func (f failure) demand() message.Text {
	demand := message.Verbatim(f.term.says.String())
	for _, condition := range slices.Backward(f.conditions) {
		demand = message.New("{demand} {condition}", demand, condition)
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
