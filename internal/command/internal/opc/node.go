package opc

import (
	"slices"
	"strconv"
	"strings"
)

// Node is an XML element. Its name and those of its attributes include their prefixes.
type Node struct {
	Name     string
	Attrs    []Attr
	Children []*Node
	// Text is that of an element with no children.
	Text string
	// Markup is written as it is, in place of Children and Text.
	Markup []byte
	// Same, if set, stands for the element's content in its digest.
	Same string
	// Quiet leaves the element out of its parent's digest.
	Quiet bool
}

// Attr is an attribute.
type Attr struct {
	Name, Value string
	// Same, if set, stands for the value in a digest. It is for a value that is an index, which differs between files.
	Same string
	// Quiet leaves the attribute out of a digest.
	Quiet bool
	// Link is what the value refers to, and gives the value when the part is written.
	Link *Link
	// Bind gives the value when the part is written.
	Bind func() string
}

// New returns an element with attributes, given as names and values in turn.
func New(name string, attrs ...string) *Node {
	n := &Node{Name: name}
	for pair := range slices.Chunk(attrs, 2) {
		n.Set(pair[0], pair[1])
	}
	return n
}

// NewChild is New for an element with the prefix of this one. It is not added.
func (n *Node) NewChild(name string, attrs ...string) *Node { return New(n.prefix()+name, attrs...) }

// Add appends a NewChild, and returns it.
func (n *Node) Add(name string, attrs ...string) *Node {
	child := n.NewChild(name, attrs...)
	n.Children = append(n.Children, child)
	return child
}

// prefix includes its colon.
func (n *Node) prefix() string { return n.Name[:strings.IndexByte(n.Name, ':')+1] }

// Local returns a name without its prefix.
func Local(name string) string { return name[strings.IndexByte(name, ':')+1:] }

// Find returns an attribute, or nil. Like the other methods that only read, it takes a nil Node as an empty one.
func (n *Node) Find(name string) *Attr {
	for i := 0; n != nil && i < len(n.Attrs); i++ {
		if n.Attrs[i].Name == name {
			return &n.Attrs[i]
		}
	}
	return nil
}

// Attr returns an attribute's value, or "".
func (n *Node) Attr(name string) string {
	if attr := n.Find(name); attr != nil {
		return attr.Value
	}
	return ""
}

// Number returns an attribute's value, or the fallback if it is no whole number.
func (n *Node) Number(name string, fallback int) int {
	if number, err := strconv.Atoi(n.Attr(name)); err == nil {
		return number
	}
	return fallback
}

// Set gives an attribute a value.
func (n *Node) Set(name, value string) {
	if attr := n.Find(name); attr != nil {
		*attr = Attr{Name: name, Value: value}
	} else {
		n.Attrs = append(n.Attrs, Attr{Name: name, Value: value})
	}
}

// Unset removes attributes.
func (n *Node) Unset(names ...string) {
	n.Attrs = slices.DeleteFunc(n.Attrs, func(a Attr) bool { return slices.Contains(names, a.Name) })
}

// List returns the children.
func (n *Node) List() []*Node {
	if n == nil {
		return nil
	}
	return n.Children
}

// Child returns the first child of a name, whatever its prefix, or nil.
func (n *Node) Child(name string) *Node {
	for _, child := range n.List() {
		if Local(child.Name) == name {
			return child
		}
	}
	return nil
}

// Take removes the first child of a name, and returns it.
func (n *Node) Take(name string) *Node {
	child := n.Child(name)
	if child != nil {
		n.Children = slices.DeleteFunc(n.Children, func(other *Node) bool { return other == child })
	}
	return child
}

// Put adds a child, before the first that comes later in an order of names.
func (n *Node) Put(child *Node, order []string) {
	later := order[slices.Index(order, child.Name)+1:]
	at := slices.IndexFunc(n.Children, func(other *Node) bool { return slices.Contains(later, other.Name) })
	if at < 0 {
		at = len(n.Children)
	}
	n.Children = slices.Insert(n.Children, at, child)
}

// Walk visits an element and all those inside it.
func (n *Node) Walk(visit func(*Node)) {
	if n != nil {
		visit(n)
	}
	for _, child := range n.List() {
		child.Walk(visit)
	}
}

var (
	textEscapes = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "\r", "&#13;")
	attrEscapes = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "\r", "&#13;", "\n", "&#10;", "\t",
		"&#9;")
)

// Escape returns a text as an element's content.
func Escape(text string) string { return textEscapes.Replace(text) }

// AppendAttrs appends attributes, each after a space.
func AppendAttrs(out []byte, attrs []Attr) []byte {
	for _, attr := range attrs {
		out = append(out, " "+attr.Name+`="`+attrEscapes.Replace(attr.Value)+`"`...)
	}
	return out
}

// Append appends the element as XML.
func (n *Node) Append(out []byte) []byte {
	out = AppendAttrs(append(out, "<"+n.Name...), n.Attrs)
	if n.Text == "" && len(n.Children) == 0 && len(n.Markup) == 0 {
		return append(out, "/>"...)
	}
	out = slices.Grow(append(out, '>'), len(n.Markup)*101/100)
	out = append(append(out, n.Markup...), Escape(n.Text)...)
	for _, child := range n.Children {
		out = child.Append(out)
	}
	return append(out, "</"+n.Name+">"...)
}

// Document returns a part that has the element as its root.
func (n *Node) Document() []byte {
	return n.Append([]byte(`<?xml version="1.0" encoding="UTF-8" standalone="yes"?>` + "\n"))
}

// Declare adds the namespaces that another document's root declares, so that elements can be brought from it.
func (n *Node) Declare(other *Node) {
	if other == nil {
		return
	}
	n.declarePrefixes(other)
	ignorable := strings.Fields(n.Attr("mc:Ignorable"))
	for _, prefix := range strings.Fields(other.Attr("mc:Ignorable")) {
		if !slices.Contains(ignorable, prefix) {
			ignorable = append(ignorable, prefix)
			n.Set("mc:Ignorable", strings.Join(ignorable, " "))
		}
	}
}

func (n *Node) declarePrefixes(other *Node) {
	for _, attr := range other.Attrs {
		if strings.HasPrefix(attr.Name, "xmlns:") && n.Find(attr.Name) == nil {
			n.Set(attr.Name, attr.Value)
		}
	}
}
