package projectfile

import (
	"math"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
)

func enumShape() *shape {
	member := record("A member's number, or its settings.", settings{
		"value":   typed("integer", "Its number. The default is one more than the member before."),
		"aliases": cell("Other names that a cell may use for it.").orList(cell("")),
		"doc":     text("What it means. Generated code carries it."),
	}).or("integer null")
	return named("A list of names, numbered from 1; or a map from each name to its number.", member).orList(cell("")).filled()
}

func (l *loader) readEnums(n *node) {
	for _, entry := range n.Pairs() {
		before := len(l.mistakes)
		doc, values := unwrap(entry.Value, "values")
		enum := &schema.Enum{Name: entry.Key, Doc: doc, Line: entry.Line}
		usable := l.checkTypeName(message.New("an enum"), entry)
		lines := l.readEnumValues(enum, values)
		l.checkCollisions(enum, lines)
		if !usable {
			continue
		}
		l.enums[entry.Key] = nil
		if len(l.mistakes) == before && len(enum.Values) > 0 && len(enum.Values) == len(values.Items)+len(values.Entries) {
			l.enums[entry.Key] = enum
			l.spec.Enums = append(l.spec.Enums, enum)
		}
	}
}

// readEnumValues fills in the enum's values, and returns the line of each.
func (l *loader) readEnumValues(enum *schema.Enum, values *node) (lines []int) {
	for i, item := range values.Items {
		if !item.Bad {
			enum.Values = append(enum.Values, schema.EnumValue{Name: item.Text, Number: int64(i + 1)})
			lines = append(lines, item.Line)
		}
	}
	next := exact.Int(1)
	for _, entry := range values.Entries {
		if entry.Value.Bad || entry.Value.Damaged {
			continue
		}
		for _, given := range []*node{entry.Value, entry.Value.Get("value")} {
			if value, ok := given.Exact(); ok {
				next = value
			}
		}
		whole, fits := next.Int64()
		if !fits {
			l.fail(entry.Line, "The number of {name} is too large.", code(entry.Key)).
				hint("An enum's numbers go up to {limit}.", int64(math.MaxInt64))
			continue
		}
		member := schema.EnumValue{Name: entry.Key, Number: whole, Doc: docText(entry.Value.Get("doc"))}
		member.Aliases = lists.Map(entry.Value.Get("aliases").Each(), (*node).String)
		enum.Values = append(enum.Values, member)
		lines = append(lines, entry.Line)
		next = next.Add(exact.Int(1))
	}
	return lines
}

// checkCollisions makes sure that no cell could mean two members. Names that
// differ in letter case are told apart by a cell that spells one exactly.
func (l *loader) checkCollisions(enum *schema.Enum, lines []int) {
	numbered := map[int64]int{}
	for i, member := range enum.Values {
		if earlier, taken := numbered[member.Number]; taken {
			l.fail(lines[i], "{earlier} and {member} both have the number {number}.",
				code(enum.Values[earlier].Name), code(member.Name), member.Number).
				hint("Give each its own number, or make one an alias of the other.")
		}
		numbered[member.Number] = i
	}
	spelt := map[string]int{}
	for i, member := range enum.Values {
		for _, spelling := range append([]string{member.Name}, member.Aliases...) {
			if !l.checkName(message.New("a member of {enum}", code(enum.Name)), spelling, lines[i]) {
				continue
			}
			if earlier, taken := spelt[spelling]; taken && earlier != i {
				l.fail(lines[i], "In {enum}, {spelling:quoted} is a name of two members: {earlier} and {member}.",
					code(enum.Name), spelling, code(enum.Values[earlier].Name), code(member.Name)).
					hint("Keep it for one of them.")
			}
			spelt[spelling] = i
			value, isNumber := exact.Parse(spelling)
			whole, isWhole := value.Int64()
			if other, taken := numbered[whole]; isNumber && isWhole && taken && other != i {
				l.fail(lines[i], "In {enum}, a cell of {spelling} could be the member of that name, or {member}, whose number it is.",
					code(enum.Name), spelling, code(enum.Values[other].Name)).
					hint("Give each member its number, as in {{{spelling}: {number}}}.", spelling, whole)
			}
		}
	}
}
