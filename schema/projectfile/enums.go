package projectfile

import (
	"math"
	"strings"
	"unicode"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/internal/base/yamltree"
	"github.com/rulesheet/rulesheet/schema"
)

func (l *loader) readEnums(n *node) {
	for _, entry := range n.Pairs() {
		before := len(l.mistakes)
		doc, values := unwrap(entry.Value, "values")
		enum := &schema.Enum{Name: entry.Key, Doc: doc, Line: entry.Line}
		usable := l.checkTypeName("an enum", entry)
		lines := l.readMembers(enum, values)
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

// unwrap returns the doc and the body of a declaration, in either of its forms.
func unwrap(n *node, key string) (doc string, body *node) {
	given, inner := n.Entry("doc"), n.Entry(key)
	if given != nil && inner != nil && given.Value.Kind == yamltree.Scalar && !given.Value.IsNull() && inner.Value.Kind != yamltree.Scalar {
		doc, n = docText(given.Value), inner.Value
	}
	if n.Bad {
		return doc, &node{Bad: true}
	}
	return doc, n
}

func docText(n *node) string { return strings.TrimSpace(n.String()) }

// checkName reports whether something can have that name.
func (l *loader) checkName(what, name string, line int) bool {
	if name == "" || name != strings.TrimSpace(name) || strings.ContainsFunc(name, unicode.IsControl) {
		l.fail(line, "%s cannot name %s.", words.Quote(name), what).hint("A name is not empty, is on one line, and has no spaces around it.")
		return false
	}
	return true
}

// typeSigns are the signs that a type is written with.
const typeSigns = "<>,|?"

func (l *loader) checkTypeName(what string, entry yamltree.Entry) bool {
	_, builtIn := schema.KindNamed(entry.Key)
	_, isEnum := l.enums[entry.Key]
	switch {
	case builtIn || entry.Key == "ref" || entry.Key == "union":
		l.fail(entry.Line, "%s is a built-in type, so it cannot name %s.", code(entry.Key), what).hint("Choose another name.")
	case isEnum:
		l.fail(entry.Line, "%s names both an enum and a struct.", code(entry.Key)).hint("Rename one of them.")
	case strings.ContainsAny(entry.Key, typeSigns):
		l.fail(entry.Line, "%s cannot name %s, because types are written with %s.", code(entry.Key), what, typeSigns).hint("Choose another name.")
	default:
		return l.checkName(what, entry.Key, entry.Line)
	}
	return false
}

// readMembers fills in the enum's values, and returns the line of each.
func (l *loader) readMembers(enum *schema.Enum, values *node) (lines []int) {
	for i, item := range values.Items {
		if !item.Bad {
			enum.Values, lines = append(enum.Values, schema.EnumValue{Name: item.Text, Number: int64(i + 1)}), append(lines, item.Line)
		}
	}
	next := exact.Int(1)
	for _, entry := range values.Entries {
		if entry.Value.Bad || entry.Value.Damaged {
			continue
		}
		for _, given := range []*node{entry.Value, entry.Value.Get("value")} {
			if value, ok := number(given); ok {
				next = value
			}
		}
		member := schema.EnumValue{Name: entry.Key, Doc: docText(entry.Value.Get("doc"))}
		var fits bool
		if member.Number, fits = next.Int64(); !fits {
			l.fail(entry.Line, "The number of %s is too large.", code(entry.Key)).hint("An enum's numbers go up to %d.", int64(math.MaxInt64))
			continue
		}
		for _, alias := range entry.Value.Get("aliases").Each() {
			member.Aliases = append(member.Aliases, alias.Text)
		}
		enum.Values, lines, next = append(enum.Values, member), append(lines, entry.Line), next.Add(exact.Int(1))
	}
	return lines
}

// checkCollisions makes sure that no cell could mean two members. Names that
// differ in letter case are told apart by a cell that spells one exactly.
func (l *loader) checkCollisions(enum *schema.Enum, lines []int) {
	numbered := map[int64]int{}
	for i, member := range enum.Values {
		if earlier, taken := numbered[member.Number]; taken {
			l.fail(lines[i], "%s and %s both have the number %d.", code(enum.Values[earlier].Name), code(member.Name), member.Number).
				hint("Give each its own number, or make one an alias of the other.")
		}
		numbered[member.Number] = i
	}
	spelt := map[string]int{}
	for i, member := range enum.Values {
		for _, spelling := range append([]string{member.Name}, member.Aliases...) {
			if !l.checkName("a member of "+code(enum.Name), spelling, lines[i]) {
				continue
			}
			if earlier, taken := spelt[spelling]; taken && earlier != i {
				l.fail(lines[i], "In %s, %s is a name of two members: %s and %s.", code(enum.Name), words.Quote(spelling),
					code(enum.Values[earlier].Name), code(member.Name)).hint("Keep it for one of them.")
			}
			spelt[spelling] = i
			value, isNumber := exact.Parse(spelling)
			whole, isWhole := value.Int64()
			if other, taken := numbered[whole]; isNumber && isWhole && taken && other != i {
				l.fail(lines[i], "In %s, a cell of %s could be the member of that name, or %s, whose number it is.", code(enum.Name), spelling,
					code(enum.Values[other].Name)).hint("Give each member its number, as in {%s: %d}.", spelling, whole)
			}
		}
	}
}
