package rule

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/parser/lexer"

	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/message"
)

// A // starts a remark. But Python and Lua divide with it, and YAML joins a rule's lines, so it can swallow part of the rule.

var (
	anyComment = lazy.Regexp(`(?s)/\*.*?\*/|//[^\n]*`)
	// Prose has the words and the signs too, so they count only where the rule could go on from them.
	ruleGoesOn   = lazy.Regexp(`\s(?:and|or|[-+*/?])\s`)
	startsNumber = lazy.Regexp(`^[\s(]*[0-9]`)
)

// lineComment is a text cut around one of its // comments. The remark lacks the slashes.
type lineComment struct{ before, remark, after string }

// lineComments looks for // in what the lexer passes over.
func lineComments(text string) (found []lineComment) {
	tokens, err := lexer.Lex(file.NewSource(text))
	if err != nil {
		return nil
	}
	runes := []rune(text)
	between := slices.Clone(runes)
	for _, token := range tokens {
		for i := token.From; token.Kind != lexer.EOF && i < min(token.To, len(between)); i++ {
			between[i] = ' '
		}
	}
	gaps := string(between)
	for _, span := range anyComment().FindAllStringIndex(gaps, -1) {
		if strings.HasPrefix(gaps[span[0]:], "//") {
			from, to := utf8.RuneCountInString(gaps[:span[0]]), utf8.RuneCountInString(gaps[:span[1]])
			found = append(found, lineComment{string(runes[:from]), string(runes[from+2 : to]), string(runes[to:])})
		}
	}
	return found
}

// with returns the whole text, with some code in place of the comment.
func (l lineComment) with(code string) string { return l.before + code + l.after }

func (l lineComment) isWholeLine() bool {
	return strings.TrimSpace(l.before[strings.LastIndex(l.before, "\n")+1:]) == ""
}

// checkComment refuses a comment that reads as a part of the rule, and warns of one that may.
func (c *compiler) checkComment(l lineComment, wanted demand) {
	compiles := func(code string) bool {
		trial := *c
		trial.refused, trial.mistakes, trial.warnings = map[string]bool{}, nil, nil
		return trial.compileCode(l.with(code), wanted, message.Text{}) != nil
	}
	_, err := parser.Parse(l.with("/ " + l.remark))
	if err == nil && (startsNumber().MatchString(l.remark) || compiles("/ "+l.remark)) {
		c.refuse(message.New("To divide, write a / b, or floor(a / b) to round down. If it is a remark, put it between /* and */."),
			"`//` does not divide: it makes a comment of {rest:quoted}, which would then go unchecked.", strings.TrimSpace(l.remark))
		return
	}
	if l.isWholeLine() {
		return
	}
	hint := message.New("Put the remark between /* and */, or on a line of its own under `|`: YAML joins the lines of any other text.")
	refuse := func(rest string) {
		c.refuse(hint, "The comment after `//` takes in {rest:quoted}, which would then go unchecked.", strings.TrimSpace(rest))
	}
	if at := strings.Index(strings.ReplaceAll(l.remark, "||", "&&"), "&&"); at >= 0 {
		refuse(l.remark[at:])
		return
	}
	for _, span := range ruleGoesOn().FindAllStringIndex(l.remark, maxOperatorsTried) {
		rest := l.remark[span[0]:]
		switch operator := strings.TrimSpace(l.remark[span[0]:span[1]]); {
		case !compiles(rest):
			continue
		case operator == "and" || operator == "or":
			refuse(rest)
		case strings.Trim(rest[len(operator)+1:], " .0123456789") != "" || operator != "-":
			// "Levels 1 - 60" is surely prose, and "the price - cost" may be.
			text := message.New("The comment after `//` takes in {rest:quoted}, which may be meant as part of the rule.",
				strings.TrimSpace(rest))
			c.warnings = append(c.warnings, newMistake(text, hint))
		}
		return
	}
}

// maxOperatorsTried bounds the work for one comment, since each costs a compilation.
const maxOperatorsTried = 20
