package constraint

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/internal/base/yamltree"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

type node = yamltree.Node

// site is a place in a schema, and what it is applied to there.
type site struct {
	*compiler
	document *document
	name     message.Text
	// types lists what the instance may be: several for a union, or for a keyword on many fields.
	types    []*schema.Type
	nullable bool
	isRow    bool
	// inBranch says that the schema here is allowed to fail, and conditional that it may not apply.
	inBranch, conditional bool
	// following lists the references on the way here that apply to this same instance.
	following []*node
	depth     int
}

// at returns the site for values of these types.
func (s site) at(name message.Text, types ...*schema.Type) site {
	s.name, s.types, s.nullable, s.isRow, s.following = name, nil, false, false, nil
	add := func(t *schema.Type) {
		isAlike := func(u *schema.Type) bool { return t == u || t.IsScalar() && t.Kind == u.Kind && t.Enum == u.Enum }
		if t != nil && !slices.ContainsFunc(s.types, isAlike) {
			s.types = append(s.types, t)
		}
	}
	for _, t := range types {
		s.nullable = s.nullable || t.Nullable()
		if t.Kind != schema.KindUnion {
			add(t.Plain())
			continue
		}
		for _, c := range t.Union.Cases {
			add(c.Type)
		}
	}
	return s
}

// branch returns the site for a schema that is allowed to fail.
func (s site) branch() site {
	s.inBranch, s.conditional = true, true
	return s
}

// first returns the first of the site's types that fits, or nil.
func (s site) first(on subject) *schema.Type { return lists.Find(s.types, on.fits) }

// subject names the site's instance and its type, for a mistake.
func (s site) subject() message.Text {
	if s.isRow {
		return message.New("a whole row")
	}
	return message.New("{name}, which is {type}", s.name, strings.TrimSuffix(s.types[0].String(), "?"))
}

var noHint message.Text

func (s site) fail(line int, hint message.Text, template message.Template, args ...any) {
	s.add(problem.Problem{Code: diag.Project, Place: diag.Place{Line: line}, Message: message.New(template, args...), Hint: hint})
}

// add records a mistake. One in another file is placed at the setting that names the file.
func (s site) add(mistake yamltree.Mistake) {
	if s.document.path != "" {
		mistake.Message = message.New("{file}:{line}: {mistake}", s.document.path, mistake.Place.Line, mistake.Message)
	}
	mistake.Place.Line = s.projectLine(mistake.Place.Line)
	s.mistakes = append(s.mistakes, mistake)
}

// projectLine returns the line of the project file that stands for a line of the site's document.
func (s site) projectLine(line int) int {
	if s.document.path != "" {
		return s.line
	}
	return line
}
