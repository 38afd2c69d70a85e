package codegen

import (
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/rulesheet/rulesheet/schema"
)

// hasRefs reports whether a value of the type can hold a ref that Load verifies.
func hasRefs(t *schema.Type) bool {
	switch {
	case t == nil:
		return false
	case t.Kind == schema.KindRef:
		return followable(t) && len(t.Ref.AllTargets()) > 0
	case t.Kind == schema.KindStruct:
		return anyRefs(t.Struct.Fields)
	case t.Kind == schema.KindUnion:
		return slices.ContainsFunc(unionStructs(t.Union), func(s *schema.Struct) bool { return anyRefs(s.Fields) })
	}
	return hasRefs(t.Key) || hasRefs(t.Elem)
}

func anyRefs(columns []*schema.Column) bool {
	return slices.ContainsFunc(columns, func(c *schema.Column) bool { return hasRefs(c.Type) })
}

// writeDangling writes the method that names a field whose ref leads nowhere.
func (m *model) writeDangling(f *jen.File, r *record) {
	var tests []jen.Code
	for _, field := range r.fields {
		if at := (site{r, field}); hasRefs(field.Type) {
			tests = append(tests, refTest{m, at, 0}.of(field.Type, field.typ, at.value()))
		}
	}
	if len(tests) > 0 {
		f.Line()
		r.method(f, "dangling").String().Block(append(tests, jen.Return(jen.Lit("")))...)
	}
}

// refTest writes the statement that tests the refs in one field.
type refTest struct {
	*model
	at    site
	depth int
}

// deeper returns the test for a value's parts, and a name for one.
func (w refTest) deeper() (refTest, string) {
	if w.depth++; w.depth == 1 {
		return w, "v"
	}
	return w, "v" + strconv.Itoa(w.depth)
}

func (w refTest) of(t *schema.Type, g *goType, value jen.Code) jen.Code {
	inner, name := w.deeper()
	switch {
	case g.inner != nil:
		return ifPresent(g, value, name, func(v jen.Code) jen.Code { return inner.of(t, g.inner, v) })
	case t.Kind == schema.KindRef:
		return w.ofRef(t.Ref, g, value)
	case t.Kind == schema.KindStruct:
		return w.ofRecord(value)
	case t.Kind == schema.KindUnion:
		return jen.Switch(jen.Id(name).Op(":=").Add(value).Assert(jen.Type())).BlockFunc(func(cases *jen.Group) {
			for _, member := range w.members(t.Union) {
				if anyRefs(member.declared.Fields) {
					cases.Case(jen.Id(member.name)).Block(w.ofRecord(jen.Id(name)))
				}
			}
		})
	case t.Kind == schema.KindMap:
		return inner.ofMap(t, g, value, name)
	}
	return jen.For(jen.List(jen.Id("_"), jen.Id(name)).Op(":=").Range().Add(value)).Block(inner.of(t.Elem, g.elem, jen.Id(name)))
}

func (w refTest) ofMap(t *schema.Type, g *goType, value jen.Code, name string) jen.Code {
	names, tests := []jen.Code{jen.Id("_")}, []jen.Code(nil)
	if hasRefs(t.Key) {
		names[0], tests = jen.Id("key"), append(tests, w.of(t.Key, g.key, jen.Id("key")))
	}
	if hasRefs(t.Elem) {
		names, tests = append(names, jen.Id(name)), append(tests, w.of(t.Elem, g.elem, jen.Id(name)))
	}
	return jen.For(jen.List(names...).Op(":=").Range().Add(value).Dot("All").Call()).Block(tests...)
}

func (w refTest) ofRecord(value jen.Code) jen.Code {
	return w.failIf(jen.Add(value).Dot("dangling").Call(jen.Id("t")).Op("!=").Lit(""))
}

func (w refTest) ofRef(ref *schema.Ref, g *goType, value jen.Code) jen.Code {
	if ref.By == nil {
		return w.failIf(w.absent(g, value, ref.Targets...))
	}
	return jen.Switch(jen.Id("r").Dot(w.at.record.field(ref.By).name)).BlockFunc(func(cases *jen.Group) {
		for _, target := range ref.AllTargets() {
			cases.Case(w.at.record.tags(ref, target)...).Block(w.failIf(w.absent(g, value, target)))
		}
	})
}

// absent is the condition that none of the targets has the value.
func (w refTest) absent(g *goType, value jen.Code, targets ...schema.RefTarget) jen.Code {
	condition := jen.Null()
	for i, target := range targets {
		if i > 0 {
			condition.Op("&&")
		}
		d := w.destination(target)
		condition.Op("!").Add(d.finder).Dot("Has").Call(d.key.convert(g, value))
	}
	return condition
}

func (w refTest) failIf(condition jen.Code) jen.Code {
	return jen.If(condition).Block(jen.Return(jen.Lit(w.at.field.Name)))
}
