package workbook

import (
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
)

// element is XML that is changed in place. It keeps its prefixes, and whatever it holds that is not known here.
type element struct {
	// name's Space is its prefix.
	name  xml.Name
	attrs []xml.Attr
	// children are parsed only as deep as was asked. If there are none, inner is the content as it was written.
	children []*element
	inner    string
}

// parseElements reads the elements in a text, and so many levels of their children.
func parseElements(text string, levels int) ([]*element, error) {
	decoder := xml.NewDecoder(strings.NewReader(text))
	open, starts, skipped := []*element{{}}, []int64{0}, 0
	for {
		before := decoder.InputOffset()
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) && len(open) == 1 {
			return open[0].children, nil
		} else if err != nil {
			return nil, err
		}
		last := len(open) - 1
		switch tag := token.(type) {
		case xml.StartElement:
			if last > levels {
				skipped++
				continue
			}
			e := &element{name: tag.Name, attrs: tag.Attr}
			open[last].children = append(open[last].children, e)
			open, starts = append(open, e), append(starts, decoder.InputOffset())
		case xml.EndElement:
			if skipped > 0 {
				skipped--
			} else if last > 0 {
				if open[last].children == nil {
					open[last].inner = text[starts[last]:before]
				}
				open, starts = open[:last], starts[:last]
			}
		}
	}
}

// newChild returns an element in the namespace of another. Attributes are names and values by turns.
func (e *element) newChild(name string, attrs ...string) *element {
	child := &element{name: xml.Name{Space: e.name.Space, Local: name}}
	for pair := range slices.Chunk(attrs, 2) {
		child.set(pair[0], pair[1])
	}
	return child
}

// add appends a new child, and returns it.
func (e *element) add(name string, attrs ...string) *element {
	child := e.newChild(name, attrs...)
	e.children = append(e.children, child)
	return child
}

// child returns the first child of that name, or else an empty element that is part of nothing.
func (e *element) child(name string) *element {
	if i := slices.IndexFunc(e.children, func(c *element) bool { return c.name.Local == name }); i >= 0 {
		return e.children[i]
	}
	return &element{}
}

func (e *element) indexOf(attr string) int {
	return slices.IndexFunc(e.attrs, func(a xml.Attr) bool { return a.Name == xml.Name{Local: attr} })
}

func (e *element) get(attr string) string {
	if i := e.indexOf(attr); i >= 0 {
		return e.attrs[i].Value
	}
	return ""
}

// number returns an attribute's value, or the fallback if it is no number.
func (e *element) number(attr string, fallback int) int {
	if n, err := strconv.Atoi(e.get(attr)); err == nil {
		return n
	}
	return fallback
}

func (e *element) set(attr, value string) {
	if i := e.indexOf(attr); i >= 0 {
		e.attrs[i].Value = value
	} else {
		e.attrs = append(e.attrs, xml.Attr{Name: xml.Name{Local: attr}, Value: value})
	}
}

func (e *element) unset(attr string) {
	if i := e.indexOf(attr); i >= 0 {
		e.attrs = slices.Delete(e.attrs, i, i+1)
	}
}

// document returns a part that has the element as its root.
func (e *element) document() string {
	var out strings.Builder
	out.WriteString(xml.Header)
	e.write(&out)
	return out.String()
}

func (e *element) write(out *strings.Builder) {
	out.WriteString("<" + prefixed(e.name))
	for _, attr := range e.attrs {
		out.WriteString(" " + prefixed(attr.Name) + `="`)
		_ = xml.EscapeText(out, []byte(attr.Value)) // a Builder takes everything
		out.WriteString(`"`)
	}
	if len(e.children) == 0 && e.inner == "" {
		out.WriteString("/>")
		return
	}
	out.WriteString(">")
	out.WriteString(e.inner)
	for _, child := range e.children {
		child.write(out)
	}
	out.WriteString("</" + prefixed(e.name) + ">")
}

func prefixed(name xml.Name) string {
	if name.Space == "" {
		return name.Local
	}
	return name.Space + ":" + name.Local
}
