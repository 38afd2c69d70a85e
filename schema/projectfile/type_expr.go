package projectfile

import (
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/message"
)

// maxTypeDepth is how deeply a type may nest.
const maxTypeDepth = 16

// typeExpr is a type as written, with no name resolved: map<int,list<cost>>?.
type typeExpr struct {
	name string
	args []typeExpr
	// sep is what parts the arguments, if there are several: ',' or '|'.
	sep      byte
	optional bool
}

// parseType returns the type, or else what is wrong with it, in a message that lacks its {@type}.
func parseType(text string) (typeExpr, message.Text) {
	expr, rest, wrong := cutType(text, 0)
	if wrong.IsZero() && rest != "" {
		wrong = outOfPlace(rest)
	}
	return expr, wrong
}

func outOfPlace(rest string) message.Text {
	return message.New("{@type:quoted} is no type: {sign:quoted} is out of place.", rest[:1])
}

func cutType(text string, depth int) (expr typeExpr, rest string, wrong message.Text) {
	if depth > maxTypeDepth {
		return expr, "", message.New("{@type:quoted} is no type: it nests more than {limit} deep.", maxTypeDepth)
	}
	end := strings.IndexAny(text, typeSigns)
	if end < 0 {
		end = len(text)
	}
	expr.name, rest = strings.TrimSpace(text[:end]), text[end:]
	switch {
	case expr.name == "":
		wrong = message.New("{@type:quoted} is no type: a name is missing.")
	case strings.HasPrefix(rest, "<"):
		rest, wrong = expr.cutArguments(rest[1:], depth)
	}
	rest, expr.optional = strings.CutPrefix(strings.TrimSpace(rest), "?")
	rest = strings.TrimSpace(rest)
	if wrong.IsZero() && rest != "" && !strings.ContainsAny(rest[:1], typeSigns) {
		wrong = message.New("{@type:quoted} is no type: there is text after its end.")
	}
	return expr, rest, wrong
}

func (e *typeExpr) cutArguments(text string, depth int) (string, message.Text) {
	for {
		arg, rest, wrong := cutType(text, depth+1)
		e.args = append(e.args, arg)
		switch {
		case !wrong.IsZero():
			return "", wrong
		case rest == "":
			return "", message.New(`{@type:quoted} is no type: a ">" is missing.`)
		case rest[0] == '>':
			return rest[1:], message.Text{}
		case rest[0] != ',' && rest[0] != '|' || e.sep != 0 && e.sep != rest[0]:
			return "", outOfPlace(rest)
		}
		e.sep, text = rest[0], rest[1:]
	}
}
