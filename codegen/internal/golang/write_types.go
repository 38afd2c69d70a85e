package golang

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/dave/jennifer/jen"

	"github.com/rulesheet/rulesheet/codegen/internal/emit"
	"github.com/rulesheet/rulesheet/codegen/internal/ir"
	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// writeTypes writes the enums, structs and unions.
func (m *model) writeTypes(f *jen.File) {
	for _, e := range m.Enums {
		m.writeEnum(f, m.enumOf[e])
	}
	for _, s := range m.Structs {
		m.writeRecord(f, m.recordOf[s], "%s is the struct %s.")
	}
	for _, u := range m.Unions {
		m.writeUnion(f, m.unionOf[u])
	}
}

func (m *model) writeEnum(f *jen.File, e *enumView) {
	under := jen.Int32()
	if slices.ContainsFunc(e.Members, func(v ir.Member) bool { return v.Number < math.MinInt32 || v.Number > math.MaxInt32 }) {
		under = jen.Int64()
	}
	f.Line()
	comment(f.Group, fmt.Sprintf("%s is the enum %s.", e.name, e.Name), e.Doc)
	f.Type().Id(e.name).Add(under)

	var pairs []jen.Code
	declare(f, "The values of %s.", e.name)
	f.Const().DefsFunc(func(defs *jen.Group) {
		for i, value := range e.Members {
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
	v, text, receiver := jen.Id("v"), jen.Id("text"), jen.Id("v").Id(e.name)
	declare(f, "%s lists every %s.", e.values, e.name)
	f.Func().Id(e.values).Params().Index().Id(e.name).Add(call("Values"))
	declare(f, "%s returns the %s of that name.", e.parse, e.name)
	f.Func().Id(e.parse).Params(jen.Id("name").String()).Add(withOK(jen.Id(e.name)), call("Parse", jen.Id("name")))
	declare(f, "String returns the value's name.")
	f.Func().Params(receiver).Id("String").Params().String().Add(call("Name", v))
	declare(f, "MarshalText writes the value's name.")
	f.Func().Params(receiver).Id("MarshalText").Params().Params(jen.Index().Byte(), jen.Error()).Add(call("Marshal", v))
	declare(f, "UnmarshalText reads a value's name.")
	f.Func().Params(jen.Id("v").Add(pointer(e.name))).Id("UnmarshalText").Params(jen.Id("text").Index().Byte()).Error().
		Add(call("Unmarshal", text, v))
}

// writeRecord writes a struct, and the methods that follow its refs. The summary takes its Go name and its own.
func (m *model) writeRecord(f *jen.File, r *record, summary string) {
	f.Line()
	comment(f.Group, fmt.Sprintf(summary, r.name, r.Name), r.Doc)
	f.Type().Id(r.name).StructFunc(func(fields *jen.Group) {
		for _, field := range r.fields {
			comment(fields, "", field.Doc)
			fields.Id(field.name).Add(field.typ.name).Tag(jsonTag(field.Name))
		}
	})
	for _, field := range r.fields {
		m.writeFollowers(f, field)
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
	names := lists.Map(u.Structs, func(s *ir.Record) string { return m.recordOf[s].name })
	in, marker := m.fieldOf[u.Field], "is"+u.name
	held := names
	if u.Names == nil || in.Type.Nullable {
		held = append(slices.Clone(names), "nil for a blank")
	}
	declare(f, "%s is what %s.%s holds: %s.", u.name, in.record.name, in.name, emit.Listed(held, "or"))
	f.Type().Id(u.name).Interface(jen.Id(marker).Params())
	for _, name := range names {
		f.Line()
		f.Func().Params(jen.Id(name)).Id(marker).Params().Block()
	}
}
