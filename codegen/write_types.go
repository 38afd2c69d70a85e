package codegen

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/dave/jennifer/jen"

	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema"
)

// writeTypes writes the enums, structs and unions.
func (m *model) writeTypes(f *jen.File) {
	for _, e := range m.enums {
		m.writeEnum(f, e)
	}
	for _, r := range m.structs {
		f.Line()
		comment(f, fmt.Sprintf("%s is the struct %s.", r.name, r.declared.Name), r.declared.Doc)
		m.writeRecord(f, r)
	}
	for _, u := range m.unions {
		m.writeUnion(f, u)
	}
}

func (m *model) writeEnum(f *jen.File, e *enumView) {
	under := jen.Int32()
	if slices.ContainsFunc(e.Values, func(v schema.EnumValue) bool { return v.Number < math.MinInt32 || v.Number > math.MaxInt32 }) {
		under = jen.Int64()
	}
	f.Line()
	comment(f, fmt.Sprintf("%s is the enum %s.", e.name, e.Name), e.Doc)
	f.Type().Id(e.name).Add(under)

	var pairs []jen.Code
	declare(f, "The values of %s.", e.name)
	f.Const().DefsFunc(func(defs *jen.Group) {
		for i, value := range e.Values {
			comment(defs, "", value.Doc)
			defs.Id(e.members[i]).Id(e.name).Op("=").Add(number(value.Number))
			pairs = append(pairs, jen.Values(keyed("Key", jen.Id(e.members[i])), keyed("Value", jen.Lit(value.Name))))
		}
	})
	f.Line()
	f.Var().Id(e.variable).Op("=").Add(m.lib("NewEnum")).Call(
		jen.Lit(e.name), jen.Index().Add(m.lib("Pair")).Types(jen.Id(e.name), jen.String()).Add(lines(pairs...)))
	writeEnumFunctions(f, e)
}

func writeEnumFunctions(f *jen.File, e *enumView) {
	call := func(method string, args ...jen.Code) jen.Code {
		return returning(jen.Id(e.variable).Dot(method).Call(args...))
	}
	v, text := jen.Id("v"), jen.Id("text")
	declare(f, "%s lists every %s.", e.values, e.name)
	f.Func().Id(e.values).Params().Index().Id(e.name).Add(call("Values"))
	declare(f, "%s returns the %s of that name.", e.parse, e.name)
	f.Func().Id(e.parse).Params(jen.Id("name").String()).Add(withOK(jen.Id(e.name)), call("Parse", jen.Id("name")))
	declare(f, "String returns the value's name.")
	f.Func().Params(jen.Id("v").Id(e.name)).Id("String").Params().String().Add(call("Name", v))
	declare(f, "MarshalText writes the value's name.")
	f.Func().Params(jen.Id("v").Id(e.name)).Id("MarshalText").Params().Params(jen.Index().Byte(), jen.Error()).Add(call("Marshal", v))
	declare(f, "UnmarshalText reads a value's name.")
	f.Func().Params(jen.Id("v").Add(pointer(e.name))).Id("UnmarshalText").Params(jen.Id("text").Index().Byte()).Error().Add(call("Unmarshal", text, v))
}

// writeRecord follows its comment with a struct, and the methods that follow its refs.
func (m *model) writeRecord(f *jen.File, r *record) {
	f.Type().Id(r.name).StructFunc(func(fields *jen.Group) {
		for _, field := range r.fields {
			comment(fields, "", field.Doc)
			fields.Id(field.name).Add(field.typ.name).Tag(jsonTag(field.Name))
		}
	})
	for _, field := range r.fields {
		m.writeFollowers(f, site{r, field})
	}
}

// jsonTag is nil for a name that encoding/json or go vet would not take.
func jsonTag(name string) map[string]string {
	odd := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-.", r)
	}
	if name == "-" || strings.ContainsFunc(name, odd) {
		return nil
	}
	return map[string]string{"json": name}
}

func (m *model) writeUnion(f *jen.File, u *unionView) {
	var names []string
	for _, member := range m.members(u.Union) {
		names = append(names, member.name)
	}
	declare(f, "%s is what %s holds: %s.", u.name, u.column, words.Or(append(slices.Clone(names), "nil for a blank")))
	f.Type().Id(u.name).Interface(jen.Id(u.marker).Params())
	for _, name := range names {
		f.Line()
		f.Func().Params(jen.Id(name)).Id(u.marker).Params().Block()
	}
}
