package projectfile

import (
	"math"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/yamltree"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

func casesShape() *shape {
	aliased := record("", settings{
		"type":    cell("The case's struct, or null for a case with no fields."),
		"aliases": texts("Other names that a cell may give the case."),
	}, "type").or("string number boolean null")
	return named("For each value of `by`, or each name that a union's cell may start with: a tagged ref's table, or a union's struct, or null.",
		aliased).filled()
}

// caseType returns the type of the struct that an entry of `to` names, or nil.
func (l *loader) caseType(name *node) *schema.Type {
	if record := l.structs[name.Text]; record != nil {
		return &schema.Type{Kind: schema.KindStruct, Struct: record.record}
	}
	structs := keys(l.root.Get("structs"))
	l.fail(name.Line, "There is no struct {name}.", code(name.Text)).
		offer(name.Text, structs, "The structs are {names:and}.", structs)
	return nil
}

// namedUnionType builds a union with no `by`, whose cells name their case. It returns nil if that has a mistake.
func (l *loader) namedUnionType(m *member) *schema.Type {
	cases, before := m.node.Get("to").Pairs(), len(l.mistakes)
	if m.node.Lacks("to") {
		l.fail(m.Line, "{column} does not say what it holds: a union needs `to`.", code(m.Name)).
			hint("Write it as in {example}.", "{type: union, to: {circle: circle, box: box}}")
	}
	if len(cases) > math.MaxUint16 {
		l.fail(m.Line, "`to` has more than {limit:grouped} entries.", math.MaxUint16).Code = diag.Limit
	}
	union, taken := &schema.Union{Names: &schema.Enum{Name: m.Name, Line: m.Line}}, map[string]bool{}
	for i, entry := range cases {
		given := mainSetting(entry.Value, "type")
		if given == nil || given.Bad {
			return nil
		}
		name := schema.EnumValue{Name: entry.Key, Number: int64(i + 1)}
		for _, alias := range entry.Value.Get("aliases").Each() {
			name.Aliases = append(name.Aliases, alias.Text)
		}
		for _, spelling := range append([]string{name.Name}, name.Aliases...) {
			if l.checkName(message.New("a case"), spelling, entry.Line) && taken[spelling] {
				l.listedTwice(entry.Line, code(spelling))
			}
			taken[spelling] = true
		}
		union.Names.Values = append(union.Names.Values, name)
		union.Cases = append(union.Cases, schema.UnionCase{Tag: schema.StringValue(entry.Key), Type: l.namedCase(entry, given)})
	}
	if cases == nil || len(l.mistakes) > before {
		return nil
	}
	return &schema.Type{Kind: schema.KindUnion, Union: union}
}

func (l *loader) namedCase(entry yamltree.Entry, given *node) *schema.Type {
	if given.IsNull() {
		return &schema.Type{Kind: schema.KindStruct, Struct: &schema.Struct{Name: entry.Key}, Case: entry.Key}
	}
	t := l.caseType(given)
	if t == nil {
		return nil
	}
	if t.Struct.Field("$type") != nil {
		l.fail(entry.Line, "{struct} cannot be a case, since its field `$type` would hide the case's name.", code(given.Text)).
			hint("Rename the field.")
	}
	t.Case = entry.Key
	return t
}

// checkCaseNames refuses a name that the separators around it would cut in two.
func (l *loader) checkCaseNames(m *member) {
	var separators []string
	for t := m.cellType(); t != nil && !t.JSON && !t.Luban; t = t.Elem {
		if hasEntries(t) {
			separators = append(separators, t.Separator())
		}
		if t.Union == nil || t.Union.By != nil {
			continue
		}
		for _, sep := range append(separators, t.FieldSeparator()) {
			for _, name := range t.Union.Names.Names() {
				if strings.Contains(name, sep) {
					l.fail(m.node.LineOf("to"), "No cell could name the case {name}, since {separator:quoted} would cut it in two.",
						code(name), sep).
						hint("Rename it, or set another `sep` or `fieldSep`.")
				}
			}
		}
	}
}
