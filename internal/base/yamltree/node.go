// Package yamltree reads YAML or JSON into a tree that keeps each value's line,
// and each scalar's text as it was typed.
package yamltree

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/problem"
)

// Kind is the form of a node.
type Kind uint8

// The forms.
const (
	Scalar Kind = iota
	List
	Map
)

// Node is a value. Its methods treat a nil node as one that is absent.
type Node struct {
	Kind Kind
	Line int
	// Text is a scalar as typed. Plain says that it had no quotes, so that it
	// may also be a number, a bool or null.
	Text  string
	Plain bool

	Items   []*Node
	Entries []Entry

	// Bad marks a value whose mistake has been reported, and Damaged a map
	// that lacks an entry for that reason. Readers pass over both in silence.
	Bad, Damaged bool
}

// Entry is a key of a map, and its value.
type Entry struct {
	Key   string
	Line  int
	Value *Node
}

// Mistake is what the exported signatures of schema/constraint call a problem.
type Mistake = problem.Problem

// Entry returns a map's entry, sound or not; or nil.
func (n *Node) Entry(key string) *Entry {
	for i := range n.Pairs() {
		if n.Entries[i].Key == key {
			return &n.Entries[i]
		}
	}
	return nil
}

// Get returns a key's value, or nil if it is absent or bad.
func (n *Node) Get(key string) *Node {
	if entry := n.Entry(key); entry != nil && !entry.Value.Bad {
		return entry.Value
	}
	return nil
}

// Has reports whether the map has the key, whatever its value.
func (n *Node) Has(key string) bool { return n.Entry(key) != nil }

// Lacks reports whether the key is surely absent, and not merely misspelt.
func (n *Node) Lacks(key string) bool { return !n.Has(key) && (n == nil || !n.Damaged && !n.Bad) }

// LineOf returns the line of a key, or the map's own.
func (n *Node) LineOf(key string) int {
	if entry := n.Entry(key); entry != nil {
		return entry.Line
	}
	return n.Line
}

// Pairs returns a map's entries, bad ones too.
func (n *Node) Pairs() []Entry {
	if n == nil {
		return nil
	}
	return n.Entries
}

// Each returns a list's sound items, or else the node itself.
func (n *Node) Each() []*Node {
	if n == nil || n.Bad {
		return nil
	}
	if n.Kind != List {
		return []*Node{n}
	}
	return lists.Filter(n.Items, func(item *Node) bool { return !item.Bad })
}

// String returns a scalar's text.
func (n *Node) String() string {
	if n == nil {
		return ""
	}
	return n.Text
}

// IsEmpty reports whether nothing at all was typed.
func (n *Node) IsEmpty() bool { return n.Kind == Scalar && n.Plain && n.Text == "" }

// IsNull reports whether the node is YAML's null, in any spelling.
func (n *Node) IsNull() bool { return n.spells("", "~", "null", "Null", "NULL") }

// IsTrue reports whether the node is YAML's true.
func (n *Node) IsTrue() bool { return n.spells("true", "True", "TRUE") }

// IsFalse reports whether the node is YAML's false.
func (n *Node) IsFalse() bool { return n.spells("false", "False", "FALSE") }

func (n *Node) spells(spellings ...string) bool {
	return n != nil && n.Kind == Scalar && n.Plain && slices.Contains(spellings, n.Text)
}

// The exponent is kept short, since exact arithmetic writes it out in full.
var decimal = lazy.Regexp(`^(?:\+|(-))?0*([0-9]*)(?:\.([0-9]*))?([eE][-+]?[0-9]{1,3})?$`)

// Number returns a plain decimal number in JSON's spelling. Leading zeros do not make it octal.
func (n *Node) Number() (json.Number, bool) {
	if n == nil || !n.Plain || n.Text == "" || n.Text[0] > '9' {
		return "", false
	}
	if strings.Trim(n.Text, "0123456789") == "" && (n.Text[0] != '0' || n.Text == "0") {
		return json.Number(n.Text), true
	}
	parts := decimal().FindStringSubmatch(n.Text)
	if parts == nil || !strings.ContainsAny(strings.TrimSuffix(n.Text, parts[4]), "0123456789") {
		return "", false
	}
	sign, whole, fraction, exponent := parts[1], parts[2], parts[3], parts[4]
	if fraction != "" {
		fraction = "." + fraction
	}
	return json.Number(sign + cmp.Or(whole, "0") + fraction + exponent), true
}

// Exact returns the value of a plain decimal number.
func (n *Node) Exact() (exact.Rat, bool) {
	digits, ok := n.Number()
	if !ok {
		return exact.Rat{}, false
	}
	return exact.Parse(string(digits))
}

// JSON returns the node as encoding/json would decode it, with exact numbers.
func (n *Node) JSON() any {
	switch {
	case n.Kind == Map:
		members := make(map[string]any, len(n.Entries))
		for _, entry := range n.Entries {
			members[entry.Key] = entry.Value.JSON()
		}
		return members
	case n.Kind == List:
		items := make([]any, len(n.Items))
		for i, item := range n.Items {
			items[i] = item.JSON()
		}
		return items
	case n.IsNull():
		return nil
	case n.IsTrue(), n.IsFalse():
		return n.IsTrue()
	}
	if number, ok := n.Number(); ok {
		return number
	}
	return n.Text
}
