package yamltree

import (
	"strings"
	"unicode/utf8"

	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
)

// The limits, each far above what a real file needs.
const (
	// MaxBytes is the size of a file.
	MaxBytes = 4 << 20
	// MaxDepth is how deeply lists and maps may nest.
	MaxDepth = 64
	// MaxCopied is how many values all aliases together may stand for.
	MaxCopied = 500_000
)

// Parse reads one YAML document. The tree is nil if the file cannot be read at
// all; otherwise whatever has a mistake is left out of it or marked.
func Parse(data []byte) (*Node, []problem.Problem) {
	text, fatal := decode(data)
	if fatal != nil {
		return nil, []problem.Problem{*fatal}
	}
	body, fatal := parseDocument(text)
	b := builder{anchors: map[string]*Node{}, problems: problems{fatal: fatal}}
	return b.result(b.build(body, 1, 0))
}

// Peek returns a top-level key's value, or nil, even if the rest of the file is not valid YAML.
// It spares the parsing of a file that never mentions the key.
func Peek(data []byte, key string) *Node {
	text := textOf(data)
	if !strings.Contains(text, key) {
		return nil
	}
	root, _ := Parse(data)
	for line := range strings.Lines(text) {
		if root == nil && strings.HasPrefix(line, key+":") {
			root, _ = Parse([]byte(line))
		}
	}
	return root.Get(key)
}

// textOf returns the file with line feeds, read as its byte order mark says.
func textOf(data []byte) string {
	if decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data); err == nil {
		data = decoded
	}
	return strings.ReplaceAll(strings.ReplaceAll(string(data), "\r\n", "\n"), "\r", "\n")
}

// decode returns the file's text, or what keeps it from being parsed.
func decode(data []byte) (string, *problem.Problem) {
	if len(data) > MaxBytes {
		return "", limitAt(1, message.New("The file has {size:grouped} bytes; the limit is {limit:grouped}.", len(data), MaxBytes),
			message.New("Split it into several projects."))
	}
	text := textOf(data)
	number := 0
	for line := range strings.Lines(text) {
		number++
		switch {
		case !utf8.ValidString(line) || strings.Contains(line, "\x00"):
			return "", wrongAt(number, message.New("This line is not UTF-8 text."), message.New("Save the file as UTF-8."))
		case strings.HasPrefix(line, "<<<<<<<"):
			return "", wrongAt(number, message.New("The file has git's conflict markers."), message.New("Finish the merge."))
		}
	}
	return text, nil
}

func parseDocument(text string) (body ast.Node, fatal *problem.Problem) {
	// The parser has been known to panic on broken input.
	defer func() {
		if recover() != nil {
			body, fatal = nil, wrongAt(1, message.New("The file is not valid YAML."), message.Text{})
		}
	}()
	tokens := lexer.Tokenize(text)
	if line := tooDeep(tokens); line > 0 {
		return nil, depthLimit(line)
	}
	file, err := parser.Parse(tokens, 0, parser.AllowDuplicateMapKey())
	if err != nil {
		// A stray tag upsets the parser only some lines later.
		for _, t := range tokens {
			if t.Type == token.TagType && t.Value != stringTag {
				return nil, strayTag(t.Value, t.Position.Line)
			}
		}
		return nil, syntaxProblem(text, err)
	}
	for _, document := range file.Docs {
		if _, directive := document.Body.(*ast.DirectiveNode); directive || document.Body == nil {
			continue
		}
		if body != nil {
			return nil, wrongAt(lineOf(document.Body, 1), message.New("A second YAML document starts here."),
				message.New("Take out the `---` above it: the file is one document."))
		}
		body = document.Body
	}
	return body, nil
}

// tooDeep finds the nesting that takes few bytes to write, before the parser
// pays for it. It returns the line, or 0.
func tooDeep(tokens token.Tokens) int {
	brackets, marks, line := 0, 0, 0
	for _, t := range tokens {
		if t.Position.Line != line {
			marks, line = 0, t.Position.Line
		}
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			brackets++
		case token.SequenceEndType, token.MappingEndType:
			brackets = max(brackets-1, 0)
		case token.SequenceEntryType, token.MappingKeyType:
			marks++
		default:
		}
		if brackets+marks > MaxDepth {
			return line
		}
	}
	return 0
}
