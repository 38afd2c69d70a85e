package projectfile

import (
	"strings"
	"unicode"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/yamltree"
	"github.com/rulesheet/rulesheet/schema"
)

// unwrap returns the doc and the body of a declaration, in either of its forms.
func unwrap(n *node, key string) (doc string, body *node) {
	given, inner := n.Entry("doc"), n.Entry(key)
	hasDoc := given != nil && given.Value.Kind == yamltree.Scalar && !given.Value.IsNull()
	if hasDoc && inner != nil && inner.Value.Kind != yamltree.Scalar {
		doc, n = docText(given.Value), inner.Value
	}
	if n.Bad {
		return doc, &node{Bad: true}
	}
	return doc, n
}

func docText(n *node) string { return strings.TrimSpace(n.String()) }

// checkName reports whether something can have that name.
func (l *loader) checkName(what message.Text, name string, line int) bool {
	if name == "" || name != strings.TrimSpace(name) || strings.ContainsFunc(name, unicode.IsControl) {
		l.fail(line, "{name:quoted} cannot name {what}.", name, what).
			hint("A name is not empty, is on one line, and has no spaces around it.")
		return false
	}
	return true
}

// typeSigns are the signs that a type is written with.
const typeSigns = "<>,|?"

func (l *loader) checkTypeName(what message.Text, entry yamltree.Entry) bool {
	_, builtIn := schema.KindNamed(entry.Key)
	_, isEnum := l.enums[entry.Key]
	switch {
	case builtIn || entry.Key == "ref" || entry.Key == "union":
		l.fail(entry.Line, "{name} is a built-in type, so it cannot name {what}.", code(entry.Key), what).hint("Choose another name.")
	case isEnum:
		l.fail(entry.Line, "{name} names both an enum and a struct.", code(entry.Key)).hint("Rename one of them.")
	case strings.ContainsAny(entry.Key, typeSigns):
		l.fail(entry.Line, "{name} cannot name {what}, because types are written with {signs}.", code(entry.Key), what, typeSigns).
			hint("Choose another name.")
	default:
		return l.checkName(what, entry.Key, entry.Line)
	}
	return false
}
