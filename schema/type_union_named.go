package schema

import (
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/internal/badcell"
	"github.com/rulesheet/rulesheet/schema/internal/celltext"
)

// caseKey is the member of a JSON object that names a union's case.
const caseKey = "$type"

func appendCase(out []byte, t *Type) []byte {
	return AppendJSONString(append(out, `"`+caseKey+`":`...), t.Case)
}

func wantedCases(t *Type) message.Text {
	return message.New("{forms:quoted:or}", lists.Map(t.Union.Cases, func(c UnionCase) string { return c.Type.StructForm() }))
}

// caseNamed finds a case as an enum finds a member, but never by its number.
func (p *parser) caseNamed(u *Union, name string) (int, *problem.Problem) {
	lookup := u.Names.indexed()
	if at, ok := lookup.byName[name]; ok {
		return at, nil
	}
	if at, ok := lookup.byFolded[fold(name)]; ok && at != inDoubt {
		return at, nil
	}
	hint := message.New("Start with {names:or}; or add the case to `to` in the project file.", lookup.names)
	bad := badcell.New(name, message.New("{@cell} names no case of the union."),
		message.Join(p.didYouMean(name, lookup.names), hint))
	return 0, badcell.In(message.New("the name"), bad)
}

// parseNamedUnion reads a case's name, and then its struct's fields.
func parseNamedUnion(p *parser, t *Type, cell ingest.Cell, owner *Vector) (Value, *problem.Problem) {
	if bad := notInParts(t, cell); bad != nil {
		return Value{}, bad
	}
	whole, sep := celltext.Written(cell), t.FieldSeparator()
	name, rest, _ := strings.Cut(whole, sep)
	if narrowed := celltext.NarrowSeparator(name, sep); narrowed != name {
		name, rest, _ = strings.Cut(celltext.NarrowSeparator(whole, sep), sep)
	}
	at, bad := p.caseNamed(t.Union, celltext.Trim(name))
	if bad != nil {
		return Value{}, bad
	}
	value, bad := p.caseFields(t.Union.Cases[at].Type, whole, rest, owner)
	value.variant = uint16(at)
	return value, bad
}

// caseFields reads the rest of a cell, after the name of its case.
func (p *parser) caseFields(t *Type, whole, rest string, owner *Vector) (Value, *problem.Problem) {
	if len(t.Struct.Fields) > 0 {
		if value, bad := parseStruct(p, t, celltext.Of(rest), owner); bad == nil || !bad.Part.IsZero() {
			return value, bad
		}
	} else if celltext.Trim(rest) == "" {
		value, _ := noEntries(t, owner)
		return value, nil
	}
	return Value{}, badcell.New(whole, message.New("{@cell} has the wrong number of parts for {case}.", t.Case),
		message.New("Write it as {form:quoted}.", t.StructForm()))
}
