package yamltree

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/rulesheet/rulesheet/internal/base/words"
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
func Parse(data []byte) (*Node, []Mistake) {
	text, mistake := decode(data)
	if mistake != nil {
		return nil, []Mistake{*mistake}
	}
	body, mistake := parseDocument(text)
	if mistake != nil {
		return nil, []Mistake{*mistake}
	}
	b := builder{anchors: map[string]*Node{}}
	root := b.build(body, 1, 0)
	if b.exceeded != nil {
		return nil, []Mistake{*b.exceeded}
	}
	return root, b.mistakes
}

// decode returns the file as UTF-8 with line feeds, however an editor saved it.
func decode(data []byte) (string, *Mistake) {
	if len(data) > MaxBytes {
		return "", &Mistake{
			Line: 1, Limit: true, Hint: "Split it into several projects.",
			Message: fmt.Sprintf("The file has %s bytes; the limit is %s.", words.Number(len(data)), words.Number(MaxBytes)),
		}
	}
	if decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data); err == nil {
		data = decoded
	}
	text := strings.ReplaceAll(strings.ReplaceAll(string(data), "\r\n", "\n"), "\r", "\n")
	number := 0
	for line := range strings.Lines(text) {
		number++
		switch {
		case !utf8.ValidString(line) || strings.Contains(line, "\x00"):
			return "", &Mistake{Line: number, Message: "This line is not UTF-8 text.", Hint: "Save the file as UTF-8."}
		case strings.HasPrefix(line, "<<<<<<<"):
			return "", &Mistake{Line: number, Message: "The file has git's conflict markers.", Hint: "Finish the merge."}
		}
	}
	return text, nil
}

func parseDocument(text string) (body ast.Node, mistake *Mistake) {
	// The parser has been known to panic on broken input.
	defer func() {
		if recover() != nil {
			body, mistake = nil, &Mistake{Line: 1, Message: "The file is not valid YAML."}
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
				return nil, new(strayTag(t.Value, t.Position.Line))
			}
		}
		return nil, syntaxMistake(text, err)
	}
	for _, document := range file.Docs {
		if _, directive := document.Body.(*ast.DirectiveNode); directive || document.Body == nil {
			continue
		}
		if body != nil {
			return nil, &Mistake{
				Line: lineOf(document.Body, 1), Message: "A second YAML document starts here.",
				Hint: "Take out the `---` above it: the file is one document.",
			}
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

func depthLimit(line int) *Mistake {
	return &Mistake{Line: line, Limit: true, Message: fmt.Sprintf("Lists and maps are nested more than %d deep.", MaxDepth)}
}

// syntaxHints pairs what a line may hold with the usual cure.
var syntaxHints = []struct {
	line string
	hint string
}{
	{`^ *\t`, "Indent with spaces: YAML allows no tabs there."},
	{`(^ *|[:-])[\x{a0}\x{3000}]`, "Use plain spaces: this line has a no-break or full-width one."},
	{"^```", "Take out the Markdown fence: the file is YAML alone."},
	{`\{.*\bpattern: +[^"']`, "Inside {…}, put single quotes around a pattern."},
	{`\{.*[:,] +[^"'{]*\{n\}`, "Inside {…}, put quotes around a header with {n}: \"Skill{n}\"."},
	{`\bthat: `, "Put the whole rule in single quotes: that: '…'."},
	{`"[^"]*\\[^"]*"`, "Use single quotes around text with a backslash."},
	{`: +[-|>,*&!%@#:?]`, "Put quotes around a value that starts with a sign, such as \"|\" or \"*.csv\"."},
	{`：`, "This line has a full-width colon; YAML needs \": \"."},
	{`^`, "Check the indentation, the brackets and the quotes, on this line and the one above."},
}

func syntaxMistake(text string, err error) *Mistake {
	mistake := &Mistake{Line: 1}
	reason := err.Error()
	if placed, ok := errors.AsType[yaml.Error](err); ok {
		reason = placed.GetMessage()
		if at := placed.GetToken(); at != nil && at.Position != nil {
			mistake.Line = at.Position.Line
		}
	}
	lines := strings.Split(text, "\n")
	mistake.Line = min(max(mistake.Line, 1), len(lines))
	mistake.Message = "This is not valid YAML: " + strings.TrimSuffix(reason, ".") + "."
	for _, known := range syntaxHints {
		if regexp.MustCompile(known.line).MatchString(lines[mistake.Line-1]) {
			mistake.Hint = known.hint
			break
		}
	}
	return mistake
}
