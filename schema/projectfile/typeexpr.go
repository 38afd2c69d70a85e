package projectfile

import (
	"errors"
	"fmt"
	"strings"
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

// parseType returns an error that finishes the sentence "It is no type: …".
func parseType(text string) (typeExpr, error) {
	expr, rest, err := cutType(text, 0)
	if err == nil && rest != "" {
		err = fmt.Errorf("%q is out of place", rest[:1])
	}
	return expr, err
}

func cutType(text string, depth int) (expr typeExpr, rest string, err error) {
	if depth > maxTypeDepth {
		return expr, "", fmt.Errorf("it nests more than %d deep", maxTypeDepth)
	}
	end := strings.IndexAny(text, typeSigns)
	if end < 0 {
		end = len(text)
	}
	if expr.name, rest = strings.TrimSpace(text[:end]), text[end:]; expr.name == "" {
		return expr, "", errors.New("a name is missing")
	}
	if strings.HasPrefix(rest, "<") {
		if rest, err = expr.cutArguments(rest[1:], depth); err != nil {
			return expr, "", err
		}
	}
	rest, expr.optional = strings.CutPrefix(strings.TrimSpace(rest), "?")
	rest = strings.TrimSpace(rest)
	if rest != "" && !strings.ContainsAny(rest[:1], typeSigns) {
		return expr, "", errors.New("there is text after its end")
	}
	return expr, rest, nil
}

func (e *typeExpr) cutArguments(text string, depth int) (string, error) {
	for {
		arg, rest, err := cutType(text, depth+1)
		e.args = append(e.args, arg)
		switch {
		case err != nil:
			return "", err
		case rest == "":
			return "", errors.New(`a ">" is missing`)
		case rest[0] == '>':
			return rest[1:], nil
		case rest[0] != ',' && rest[0] != '|' || e.sep != 0 && e.sep != rest[0]:
			return "", fmt.Errorf("%q is out of place", rest[:1])
		}
		e.sep, text = rest[0], rest[1:]
	}
}
