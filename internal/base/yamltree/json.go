package yamltree

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
)

// ParseJSON reads a JSON document into the same kind of tree as Parse does.
func ParseJSON(data []byte) (*Node, []problem.Problem) {
	text, fatal := decode(data)
	if fatal != nil {
		return nil, []problem.Problem{*fatal}
	}
	if err := json.Unmarshal([]byte(text), new(json.RawMessage)); err != nil {
		line := 1
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			line += strings.Count(text[:max(syntax.Offset-1, 0)], "\n")
		}
		return nil, []problem.Problem{*wrongAt(line, message.New("This is not valid JSON: {reason}.", err), message.Text{})}
	}
	r := jsonReader{text: text, decoder: json.NewDecoder(strings.NewReader(text)), line: 1}
	r.decoder.UseNumber()
	return r.result(r.value(0))
}

// jsonReader walks a document that is known to be valid.
type jsonReader struct {
	problems
	text    string
	decoder *json.Decoder
	offset  int64
	line    int
}

func (r *jsonReader) next() json.Token {
	next, _ := r.decoder.Token()
	end := r.decoder.InputOffset()
	r.line += strings.Count(r.text[r.offset:end], "\n")
	r.offset = end
	return next
}

func (r *jsonReader) value(depth int) *Node {
	next := r.next()
	n := &Node{Line: r.line}
	if depth > MaxDepth {
		r.fatal = depthLimit(r.line)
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
	for r.fatal == nil && r.decoder.More() {
		n.Items = append(n.Items, r.value(depth+1))
	}
}

func (r *jsonReader) object(n *Node, depth int) {
	n.Kind = Map
	seen := map[string]Entry{}
	for r.fatal == nil && r.decoder.More() {
		key, _ := r.next().(string)
		entry := Entry{Key: key, Line: r.line}
		entry.Value = r.value(depth + 1)
		if earlier, repeated := seen[key]; repeated {
			r.add(repeatedKey(entry, earlier))
			continue
		}
		seen[key] = entry
		n.Entries = append(n.Entries, entry)
	}
}
