package projectfile

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/yamltree"
)

// validate reports whatever breaks the file's schema, and marks it in the tree
// so that the rest can still be read.
func (l *loader) validate(root *node) {
	found := violations(root)
	// Missing settings come last, as a misspelt one explains them.
	slices.SortStableFunc(found, func(a, b violation) int { return strings.Compare(a.order(), b.order()) })
	for _, v := range found {
		l.explain(v)
	}
}

// violations walks the file beside its shape. A JSON Schema library finds the same,
// but compiling the schema takes it longer than all the rest of a small project's check.
func violations(root *node) []violation {
	return position{node: root, line: root.Line}.walk(fileShape(), nil)
}

// position is a value of the file, with what a message says of it.
type position struct {
	node *node
	line int
	// setting is the last key on the way here, if there is one.
	setting *yamltree.Entry
	isItem  bool
	// about is the nearest description of the value.
	about *message.Text
}

func (p position) label() message.Text {
	label := message.New("the project file")
	if p.setting != nil {
		label = message.Verbatim(code(p.setting.Key))
	}
	if p.isItem {
		return message.New("an entry of {setting}", label)
	}
	return label
}

// violation is a value, and the keyword of its shape that it breaks.
type violation struct {
	node    *node
	label   message.Text
	line    int
	shape   *shape
	keyword string
	// about is the nearest description of the value.
	about message.Text
}

func (v violation) order() string {
	if v.keyword == "required" {
		return "~"
	}
	return v.keyword
}

// walk appends the violations of a value and of all that it holds.
func (p position) walk(s *shape, found []violation) []violation {
	if s == nil || s.never {
		return found
	}
	if p.about == nil || !s.about.IsZero() {
		p.about = &s.about
	}
	for _, keyword := range s.brokenBy(p.node) {
		found = append(found, violation{p.node, p.label(), p.line, s, keyword, *p.about})
		if keyword == "type" {
			return found
		}
	}
	for i, entry := range p.node.Entries {
		inner := position{node: entry.Value, line: entry.Line, setting: &p.node.Entries[i], about: p.about}
		found = inner.walk(s.of(entry.Key), found)
	}
	for _, item := range p.node.Items {
		inner := position{node: item, line: item.Line, setting: p.setting, isItem: true, about: p.about}
		found = inner.walk(s.Items, found)
	}
	switch {
	case s.If == nil:
		return found
	case p.walk(s.If, nil) == nil:
		return p.walk(s.Then, found)
	}
	return p.walk(s.Else, found)
}

// of returns the shape of a key's value, or nil if any will do.
func (s *shape) of(key string) *shape {
	if known := s.Settings[key]; known != nil {
		return known
	}
	return s.Others
}

// brokenBy lists the keywords that a value itself breaks, whatever its parts do.
func (s *shape) brokenBy(n *node) (keywords []string) {
	refuse := func(keyword string, isBroken bool) {
		if isBroken {
			keywords = append(keywords, keyword)
		}
	}
	refuse("type", len(s.Types) > 0 && !slices.ContainsFunc(s.Types, n.Is))
	refuse("enum", len(s.Choices) > 0 && !s.offers(n))
	switch {
	case n.Kind == yamltree.Map:
		refuse("minProperties", len(n.Entries) < s.MinProperties)
		refuse("required", slices.ContainsFunc(s.Required, func(key string) bool { return !n.Has(key) }))
		refuse("additionalProperties", s.Others != nil && s.Others.never &&
			slices.ContainsFunc(n.Entries, func(entry yamltree.Entry) bool { return s.Settings[entry.Key] == nil }))
	case n.Kind == yamltree.List:
		refuse("minItems", len(n.Items) < s.MinItems)
		refuse("maxItems", s.MaxItems > 0 && len(n.Items) > s.MaxItems)
	case n.Is("string"):
		refuse("minLength", utf8.RuneCountInString(n.Text) < s.MinLength)
	case n.Is("number"):
		value, _ := n.Exact()
		refuse("minimum", s.Minimum != 0 && value.Cmp(exact.Int(int64(s.Minimum))) < 0)
		refuse("maximum", s.Maximum != 0 && value.Cmp(exact.Int(s.Maximum)) > 0)
	}
	return keywords
}

// offers reports whether a value is one of the choices. Numbers are equal however they are spelt.
func (s *shape) offers(n *node) bool {
	given, isNumber := n.Exact()
	return slices.ContainsFunc(s.Choices, func(choice any) bool {
		if number, ok := choice.(int); ok {
			return isNumber && given.Cmp(exact.Int(int64(number))) == 0
		}
		return n.Kind == yamltree.Scalar && n.JSON() == choice
	})
}
