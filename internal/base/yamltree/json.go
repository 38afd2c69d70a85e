package yamltree

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// ParseJSON reads a JSON document into the same kind of tree as Parse does.
func ParseJSON(data []byte) (*Node, []Mistake) {
	text, mistake := decode(data)
	if mistake != nil {
		return nil, []Mistake{*mistake}
	}
	var whole json.RawMessage
	if err := json.Unmarshal([]byte(text), &whole); err != nil {
		line := 1
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			line += strings.Count(text[:max(syntax.Offset-1, 0)], "\n")
		}
		return nil, []Mistake{{Line: line, Message: fmt.Sprintf("This is not valid JSON: %v.", err)}}
	}
	r := jsonReader{data: []byte(text), decoder: json.NewDecoder(strings.NewReader(text)), line: 1}
	r.decoder.UseNumber()
	root := r.value(0)
	if r.exceeded != nil {
		return nil, []Mistake{*r.exceeded}
	}
	return root, r.mistakes
}

// jsonReader walks a document that is known to be valid.
type jsonReader struct {
	data     []byte
	decoder  *json.Decoder
	offset   int64
	line     int
	mistakes []Mistake
	exceeded *Mistake
}

func (r *jsonReader) next() json.Token {
	next, _ := r.decoder.Token()
	end := r.decoder.InputOffset()
	r.line += bytes.Count(r.data[r.offset:end], []byte{'\n'})
	r.offset = end
	return next
}

func (r *jsonReader) value(depth int) *Node {
	next := r.next()
	n := &Node{Line: r.line}
	if depth > MaxDepth {
		r.exceeded = depthLimit(r.line)
	}
	switch next := next.(type) {
	case json.Delim:
		if next == '[' {
			r.list(n, depth)
		} else {
			r.object(n, depth)
		}
		r.next()
	case string:
		n.Text = next
	case nil:
		n.Text, n.Plain = "null", true
	default:
		n.Text, n.Plain = fmt.Sprint(next), true
	}
	return n
}

func (r *jsonReader) list(n *Node, depth int) {
	n.Kind = List
	for r.exceeded == nil && r.decoder.More() {
		n.Items = append(n.Items, r.value(depth+1))
	}
}

func (r *jsonReader) object(n *Node, depth int) {
	n.Kind = Map
	seen := map[string]Entry{}
	for r.exceeded == nil && r.decoder.More() {
		key, _ := r.next().(string)
		entry := Entry{Key: key, Line: r.line}
		entry.Value = r.value(depth + 1)
		if earlier, repeated := seen[key]; repeated {
			r.mistakes = append(r.mistakes, repeatedKey(entry, earlier))
			continue
		}
		seen[key] = entry
		n.Entries = append(n.Entries, entry)
	}
}
