package opc

import (
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/message"
)

const maxDepth = 100

var errMalformed = message.Error("its XML is malformed")

// Parse reads a whole document, so that its elements can be moved to another: those with the root's prefix lose it,
// and the root declares every other.
func Parse(text string) (*Node, error) {
	root, err := ParseTop(text, maxDepth)
	if err != nil {
		return nil, err
	}
	usual := root.prefix()
	root.Walk(func(n *Node) {
		n.Name = strings.TrimPrefix(n.Name, usual)
		root.declarePrefixes(n)
	})
	if usual != "" {
		root.Set("xmlns", root.Attr("xmlns:"+strings.TrimSuffix(usual, ":")))
	}
	return root, nil
}

// ParseTop reads a document's root and so many levels below it, with their names as they are written.
// The elements of the last level have their content as Markup.
func ParseTop(text string, levels int) (*Node, error) {
	text = strings.TrimPrefix(text, "\ufeff")
	decoder := xml.NewDecoder(strings.NewReader(text))
	open := []*Node{{}}
	for len(open) <= maxDepth {
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) && len(open) == 1 && len(open[0].Children) == 1 {
			return open[0].Children[0], nil
		} else if err != nil {
			break
		}
		switch top := open[len(open)-1]; token := token.(type) {
		case xml.StartElement:
			node := &Node{Name: qualified(token.Name), Attrs: slices.Grow([]Attr(nil), len(token.Attr))}
			for _, attr := range token.Attr {
				node.Attrs = append(node.Attrs, Attr{Name: qualified(attr.Name), Value: attr.Value})
			}
			top.Children, top.Text = append(top.Children, node), ""
			if len(open) <= levels {
				open = append(open, node)
			} else if err := node.readMarkup(decoder, text); err != nil {
				return nil, err
			}
		case xml.EndElement:
			if len(open) == 1 {
				return nil, errMalformed
			}
			open = open[:len(open)-1]
		case xml.CharData:
			if top.Children == nil {
				top.Text += string(token)
			}
		}
	}
	return nil, errMalformed
}

// readMarkup takes the content of the element just started, and moves past its end.
func (n *Node) readMarkup(decoder *xml.Decoder, text string) error {
	start := decoder.InputOffset()
	end := start
	for depth := 1; depth > 0; {
		end = decoder.InputOffset()
		token, err := decoder.RawToken()
		if err != nil {
			return errMalformed
		}
		switch token.(type) {
		case xml.StartElement:
			depth++
		case xml.EndElement:
			depth--
		}
	}
	n.Markup = []byte(text[start:end])
	return nil
}

func qualified(name xml.Name) string {
	if name.Space == "" {
		return name.Local
	}
	return name.Space + ":" + name.Local
}
