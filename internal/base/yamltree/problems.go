package yamltree

import (
	"errors"
	"regexp"
	"strings"

	"github.com/goccy/go-yaml"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// problems collects what is wrong with a document.
type problems struct {
	list []problem.Problem
	// fatal is the one problem that stops the reading.
	fatal *problem.Problem
}

func (p *problems) add(found *problem.Problem) { p.list = append(p.list, *found) }

// result returns the tree, unless the reading was stopped.
func (p *problems) result(root *Node) (*Node, []problem.Problem) {
	if p.fatal != nil {
		return nil, []problem.Problem{*p.fatal}
	}
	return root, p.list
}

func wrongAt(line int, text, hint message.Text) *problem.Problem {
	return &problem.Problem{Code: diag.Project, Place: diag.Place{Line: line}, Message: text, Hint: hint}
}

func limitAt(line int, text, hint message.Text) *problem.Problem {
	return &problem.Problem{Code: diag.Limit, Place: diag.Place{Line: line}, Message: text, Hint: hint}
}

func depthLimit(line int) *problem.Problem {
	return limitAt(line, message.New("Lists and maps are nested more than {limit} deep.", MaxDepth), message.Text{})
}

func strayTag(tag string, line int) *problem.Problem {
	return wrongAt(line, message.New("YAML reads {tag:quoted} as a tag, and tags mean nothing here.", tag),
		message.New(`Put quotes around a value that starts with "!".`))
}

func repeatedKey(later, earlier Entry) *problem.Problem {
	return wrongAt(later.Line, message.New("{key:quoted} is given twice: here and on line {line}.", later.Key, earlier.Line),
		message.New("Keep one of the two."))
}

// syntaxHints pairs what a line may hold with the usual cure.
var syntaxHints = []struct {
	line string
	hint message.Text
}{
	{`^ *\t`, message.New("Indent with spaces: YAML allows no tabs there.")},
	{`(^ *|[:-])[\x{a0}\x{3000}]`, message.New("Use plain spaces: this line has a no-break or full-width one.")},
	{"^```", message.New("Take out the Markdown fence: the file is YAML alone.")},
	{`\{.*\bpattern: +[^"']`, message.New("Inside {{…}}, put single quotes around a pattern.")},
	{`\{.*[:,] +[^"'{]*\{n\}`, message.New(`Inside {{…}}, put quotes around a header with {{n}}: "Skill{{n}}".`)},
	{`\bthat: `, message.New("Put the whole rule in single quotes: that: '…'.")},
	{`"[^"]*\\[^"]*"`, message.New("Use single quotes around text with a backslash.")},
	{`: +[-|>,*&!%@#:?]`, message.New(`Put quotes around a value that starts with a sign, such as "|" or "*.csv".`)},
	{`：`, message.New(`This line has a full-width colon; YAML needs ": ".`)},
}

func syntaxProblem(text string, err error) *problem.Problem {
	line, reason := 1, err.Error()
	if placed, ok := errors.AsType[yaml.Error](err); ok {
		reason = placed.GetMessage()
		if at := placed.GetToken(); at != nil && at.Position != nil {
			line = at.Position.Line
		}
	}
	lines := strings.Split(text, "\n")
	line = min(max(line, 1), len(lines))
	hint := message.New("Check the indentation, the brackets and the quotes, on this line and the one above.")
	for _, known := range syntaxHints {
		if regexp.MustCompile(known.line).MatchString(lines[line-1]) {
			hint = known.hint
			break
		}
	}
	return wrongAt(line, message.New("This is not valid YAML: {reason}.", strings.TrimSuffix(reason, ".")), hint)
}
