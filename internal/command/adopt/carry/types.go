package carry

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/command/adopt/plan"
	"github.com/rulesheet/rulesheet/schema"
)

// Name returns a text as a name that the project file takes.
func Name(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if len(words) == 0 {
		return "unnamed"
	}
	return strings.Join(words, "_")
}

// Line returns a description on one line.
func Line(text string) string { return strings.Join(strings.Fields(text), " ") }

// Member is one of an enum's values.
type Member struct {
	Name, Alias, Doc string
	Number           int64
}

// Scalar is a built-in type, or an enum.
type Scalar struct {
	// Name is the project file's, or for an enum the tool's.
	Name string
	// Zero is what the tool makes of a blank.
	Zero    string
	Members []Member
	// Doc describes an enum.
	Doc string
	// IsFloat32 says that the tool keeps some seven digits.
	IsFloat32 bool
}

// Reads reports whether a cell could hold the text.
func (s *Scalar) Reads(text string) bool {
	if kind, isBuiltIn := schema.KindNamed(s.Name); isBuiltIn && s.Members == nil {
		_, err := (&schema.Type{Kind: kind}).ParseText(text, schema.Reading{})
		return err == nil
	}
	return slices.ContainsFunc(s.Members, func(m Member) bool {
		return text == m.Name || text == m.Alias || text == strconv.FormatInt(m.Number, 10)
	})
}

// IsInteger reports whether the type is one of whole numbers.
func (s *Scalar) IsInteger() bool { return s.Members == nil && strings.Contains(s.Name, "int") }

// CanBeKey reports whether rows can be found by such values.
func (s *Scalar) CanBeKey() bool { return s.Members != nil || s.Name != "float" }

// Types declares enums and structs, each once however often it is used.
type Types struct {
	Project *plan.Project
	names   map[[2]string]string
}

// Declare returns the name of a scalar type in the project file.
func (t *Types) Declare(s *Scalar) string {
	if s.Members == nil {
		return s.Name
	}
	return t.declare(&t.Project.Enums, s.Name, documented(s.Doc, "values", enumBody(s.Members)))
}

// Struct returns the name of a struct in the project file.
func (t *Types) Struct(name string, fields plan.Map) string {
	return t.DocumentedStruct(name, "", fields)
}

// DocumentedStruct is Struct for one that may have a description.
func (t *Types) DocumentedStruct(name, doc string, fields plan.Map) string {
	return t.declare(&t.Project.Structs, name, documented(doc, "fields", fields))
}

// documented puts an enum's or a struct's members under a key, if it has a description or a member is named as that key.
func documented(doc, key string, members plan.Map) string {
	if doc == "" && !slices.ContainsFunc(members, func(member string) bool { return strings.HasPrefix(member, key+":") }) {
		return members.InBraces()
	}
	var whole plan.Map
	whole.Add(doc != "", "doc", plan.Quote(doc))
	whole.Add(true, key, members.InBraces())
	return whole.InBraces()
}

func (t *Types) declare(section *[]plan.Entry, name, body string) string {
	if t.names == nil {
		t.names = map[[2]string]string{}
	}
	wanted := [2]string{name, body}
	if t.names[wanted] == "" {
		t.names[wanted] = t.Project.TypeName(Name(name))
		*section = append(*section, plan.Entry{Name: t.names[wanted], Value: body})
	}
	return t.names[wanted]
}

// IsAmbiguous reports whether a member is spelt as another's number, which a cell would then be taken for.
func (s *Scalar) IsAmbiguous() bool {
	return slices.ContainsFunc(s.Members, func(m Member) bool {
		return isNumberOfAnother(m.Name, m, s.Members) || isNumberOfAnother(m.Alias, m, s.Members)
	})
}

func isNumberOfAnother(spelling string, own Member, members []Member) bool {
	value, isNumber := exact.Parse(spelling)
	number, isWhole := value.Int64()
	return isNumber && isWhole && number != own.Number &&
		slices.ContainsFunc(members, func(m Member) bool { return m.Number == number })
}

// enumBody gives a spelling to the first member that has it, as the tools do. Members of one number become one.
func enumBody(members []Member) plan.Map {
	var numbers []int64
	spellings, docs, taken := map[int64][]string{}, map[int64]string{}, map[string]bool{"": true}
	for _, m := range members {
		name := Line(m.Name)
		if isNumberOfAnother(name, m, members) {
			name = "_" + name
		}
		for _, text := range []string{name, Line(m.Alias)} {
			if !taken[text] && !isNumberOfAnother(text, m, members) {
				taken[text] = true
				spellings[m.Number] = append(spellings[m.Number], text)
				numbers, docs[m.Number] = append(numbers, m.Number), Line(m.Doc)
			}
		}
	}
	var body plan.Map
	for _, number := range lists.Distinct(numbers) {
		value, names := strconv.FormatInt(number, 10), spellings[number]
		member := plan.Map{"value: " + value}
		member.Add(len(names) > 1, "aliases", plan.Sequence(names[1:]))
		member.Add(docs[number] != "", "doc", plan.Quote(docs[number]))
		if len(member) > 1 {
			value = member.InBraces()
		}
		body.Add(true, names[0], value)
	}
	return body
}
