package projectfile

import (
	"strconv"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// reported is a mistake that has just been reported. It must be used at once.
type reported struct{ *problem.Problem }

func (l *loader) report(line int, text message.Text) reported {
	l.mistakes = append(l.mistakes, problem.Problem{Code: diag.Project, Place: diag.Place{Line: line}, Message: text})
	return reported{&l.mistakes[len(l.mistakes)-1]}
}

func (l *loader) fail(line int, template message.Template, args ...any) reported {
	return l.report(line, message.New(template, args...))
}

func (r reported) hint(template message.Template, args ...any) {
	r.Hint = message.New(template, args...)
}

// offer hints at the nearest valid word, or else gives a sentence that lists them all.
func (r reported) offer(word string, valid []string, listing message.Template, args ...any) {
	r.Hint = message.DidYouMean(word, valid)
	if r.Hint.IsZero() && len(valid) > 0 {
		r.hint(listing, args...)
	}
}

func (l *loader) listedTwice(line int, name string) {
	l.fail(line, "{name} is listed twice.", name).hint("Keep one of the two.")
}

func (l *loader) diagnostics() []diag.Diagnostic {
	var list []diag.Diagnostic
	// A mistake under an anchor is met once for each alias.
	seen := map[[3]string]bool{}
	for _, p := range l.mistakes {
		id := [3]string{strconv.Itoa(p.Place.Line), p.Message.ID(), p.Hint.ID()}
		if !seen[id] {
			seen[id] = true
			p.Place = l.spec.Place(p.Place.Line)
			list = append(list, p.Diagnostic())
		}
	}
	diag.Sort(list)
	return list
}

// code shows a setting, or a name from the file.
func code(name string) string {
	quoted := words.Quote(name)
	if quoted == `"`+name+`"` && name != "" {
		return "`" + name + "`"
	}
	return quoted
}
