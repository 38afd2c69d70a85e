// Package rule compiles an assert: an expression over a table's row, typed when
// the project loads and evaluated in exact arithmetic.
//
// It is a stage of the compiler. Programs call schema/project.
package rule

import (
	"errors"
	"regexp"
	"strings"

	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/parser/lexer"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
)

// Mistake is something wrong with a rule, whatever the rows.
type Mistake struct {
	Message, Hint string
	// ID is the same for a message in every language.
	ID string
}

func newMistake(text, hint message.Text) Mistake {
	return Mistake{text.String(), hint.String(), text.Stored()}
}

// maxLength is the size of a rule in bytes.
const maxLength = 20_000

// Declarations tells what a mistake elsewhere in the project file has left unknown.
type Declarations interface {
	// HasType reports whether a column's type is known.
	HasType(*schema.Column) bool
	// HasOutline reports whether all of a table's columns, and its key or lack of one, are known.
	HasOutline(*schema.Table) bool
}

// Compile checks a rule for the rows of a table. A rule that needs something
// unknown compiles to nil, and gets no mistake of its own for that.
func Compile(text string, spec *schema.Spec, table *schema.Table, known Declarations) (schema.Rule, []Mistake) {
	c := &compiler{spec: spec, table: table, known: known}
	root := c.compileText(text, aBool, message.New("a rule"))
	if root == nil {
		return nil, c.mistakes
	}
	return &compiled{table: table, root: root, readsTables: c.readsTables, usesOdds: c.usesOdds, warnings: c.warnings}, nil
}

// compileText returns nil if there is a mistake, or if something that the text needs is unknown.
func (c *compiler) compileText(text string, wanted demand, user message.Text) *expr {
	c.refused = map[string]bool{}
	if len(text) > maxLength {
		return c.refuse(splitHint, "The rule is longer than {limit:grouped} bytes.", maxLength)
	}
	for _, comment := range lineComments(text) {
		c.checkComment(comment, wanted)
	}
	if c.mistakes != nil {
		return nil
	}
	return c.compileCode(text, wanted, user)
}

func (c *compiler) compileCode(text string, wanted demand, user message.Text) *expr {
	// The parser places a rule's end at its last character. A space there tells the end from a token.
	tree, err := parser.Parse(text + " ")
	if err != nil {
		c.mistakes = []Mistake{newMistake(syntaxMessage(text, err), syntaxHint(text))}
		return nil
	}
	c.numerals = numerals(text)
	root := c.operand(c.compile(tree.Node), wanted, user)
	if c.mistakes != nil {
		return nil
	}
	return root
}

// numerals returns each number as it was typed, by its place: the parser keeps only a float.
func numerals(text string) map[int]string {
	tokens, _ := lexer.Lex(file.NewSource(text))
	typed := map[int]string{}
	for _, token := range tokens {
		if token.Kind == lexer.Number {
			typed[token.From] = strings.ReplaceAll(token.Value, "_", "")
		}
	}
	return typed
}

func syntaxMessage(text string, err error) message.Text {
	placed, ok := errors.AsType[*file.Error](err)
	if !ok {
		return message.New("The rule cannot be read.")
	}
	runes := []rune(text)
	rest := strings.TrimSpace(string(runes[min(max(placed.From, 0), len(runes)):]))
	if rest == "" {
		return message.New("The rule ends too soon.")
	}
	return message.New("The rule cannot be read from {rest:quoted} on.", rest)
}

// syntaxHint gives the usual cure for a rule that does not parse.
func syntaxHint(text string) message.Text {
	has := func(pattern string) bool { return regexp.MustCompile(pattern).MatchString(text) }
	switch {
	case has(`\([^)]*[,&|=<>+*-]\s*$`):
		return message.New("If it goes on with #, put the whole rule in single quotes: YAML takes that for a comment.")
	case has(`[^=!<>]=[^=]`):
		return message.New("To compare, write ==.")
	case has(`<>`):
		return message.New(`For "is not", write !=.`)
	case has(`[“”‘’–—−×÷≤≥≠（）]`):
		return message.New("Use the keyboard's plain signs: straight quotes, -, *, /, <=, >= and !=.")
	case has(`\b[0-9.]+(ms|[smhd])\b|[0-9]% *($|[)&|])`):
		return message.New(`Put quotes around a duration or a percentage: "90s", "12.5%".`)
	case has(`\b[0-9]{19,}\b`):
		return message.New("Write a whole number that large with .0 at its end.")
	case has(`\b(AND|OR|NOT)\b`):
		return message.New("Write &&, || and !.")
	}
	return message.New(`Check its brackets and quotes. A column whose name is not a plain word is written row["2handed"].`)
}

type compiled struct {
	table *schema.Table
	root  *expr
	// readsTables says that the rule looks beyond its row.
	readsTables, usesOdds bool
	warnings              []Mistake
}

func (r *compiled) Columns() []*schema.Column { return r.root.columns }

func (r *compiled) Bind(b *schema.Build, sound schema.Soundness) func(row int) (bool, error) {
	e := newEnv(b, sound)
	return func(row int) (bool, error) {
		e.row, e.stop = row, nil
		holds := r.root.eval(e).isTrue()
		if errors.Is(e.stop, errUnsound) {
			return true, nil
		}
		return holds && e.stop == nil, e.stop
	}
}

func (r *compiled) Explain(b *schema.Build, sound schema.Soundness) func(row int) []string {
	e := newEnv(b, sound)
	e.explaining = true
	return func(row int) []string {
		e.row, e.stop, e.notes = row, nil, nil
		for _, column := range r.root.columns {
			if cell := b.Rows(r.table).At(row, column); !cell.IsBad() {
				e.notes = append(e.notes, note{column.Name, finding(column.Name, showCell(column.Type, cell, r.table.Reading.Zone))})
			}
		}
		r.root.eval(e)
		return lists.Map(e.notes, func(n note) string { return n.text.String() })
	}
}
