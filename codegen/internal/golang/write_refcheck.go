package golang

import (
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/rulesheet/rulesheet/codegen/internal/ir"
)

// writeRefCheck writes the method that names a field whose ref leads nowhere.
func (m *model) writeRefCheck(f *jen.File, r *record) {
	var tests []jen.Code
	for _, field := range r.fields {
		if field.Type.HasRefs() {
			tests = append(tests, refTest{m, field, 0}.of(field.Type, field.typ, field.value()))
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
	at    *field
	depth int
}

// deeper returns the test for a value's parts, and a name for one.
func (w refTest) deeper() (refTest, string) {
	w.depth++
	if w.depth == 1 {
		return w, "v"
	}
	return w, "v" + strconv.Itoa(w.depth)
}

func (w refTest) of(t *ir.Type, g *goType, value jen.Code) jen.Code {
	inner, name := w.deeper()
	switch {
	case g.inner != nil:
		return ifPresent(g, value, name, func(v jen.Code) jen.Code { return inner.of(t, g.inner, v) })
	case t.Ref != nil:
		return w.ofRef(t.Ref, g, value)
	case t.Kind == ir.KindStruct:
		return w.ofRecord(value)
	case t.Kind == ir.KindUnion:
		return jen.Switch(jen.Id(name).Op(":=").Add(value).Assert(jen.Type())).BlockFunc(func(cases *jen.Group) {
			for _, s := range t.Union.Structs {
				if s.HasRefs() {
					cases.Case(w.recordOf[s].id()).Block(w.ofRecord(jen.Id(name)))
				}
			}
		})
	case t.Kind == ir.KindMap:
		return inner.ofMap(t, g, value, name)
	}
	return jen.For(jen.List(jen.Id("_"), jen.Id(name)).Op(":=").Range().Add(value)).Block(inner.of(t.Elem, g.elem, jen.Id(name)))
}

func (w refTest) ofMap(t *ir.Type, g *goType, value jen.Code, name string) jen.Code {
	names, tests := []jen.Code{jen.Id("_")}, []jen.Code(nil)
	if t.Key.HasRefs() {
		names[0] = jen.Id("key")
		tests = append(tests, w.of(t.Key, g.key, jen.Id("key")))
	}
	if t.Elem.HasRefs() {
		names = append(names, jen.Id(name))
		tests = append(tests, w.of(t.Elem, g.elem, jen.Id(name)))
	}
	return jen.For(jen.List(names...).Op(":=").Range().Add(value).Dot("All").Call()).Block(tests...)
}

func (w refTest) ofRecord(value jen.Code) jen.Code {
	return w.failIf(jen.Add(value).Dot("dangling").Call(jen.Id("t")).Op("!=").Lit(""))
}

func (w refTest) ofRef(ref *ir.Ref, g *goType, value jen.Code) jen.Code {
	if ref.By == nil {
		return w.failIf(w.absent(g, value, ref.Targets...))
	}
	by := w.fieldOf[ref.By]
	return jen.Switch(by.value()).BlockFunc(func(cases *jen.Group) {
		for _, target := range ref.Targets {
			cases.Case(by.tags(ref, target)...).Block(w.failIf(w.absent(g, value, target)))
		}
	})
}

// absent is the condition that none of the targets has the value.
func (w refTest) absent(g *goType, value jen.Code, targets ...ir.Target) jen.Code {
	condition := jen.Null()
	for i, target := range targets {
		if i > 0 {
			condition.Op("&&")
		}
		d := w.destination(target)
		condition.Op("!").Add(d.finder).Dot("Has").Call(d.key(g, value))
	}
	return condition
}

func (w refTest) failIf(condition jen.Code) jen.Code {
	return jen.If(condition).Block(jen.Return(jen.Lit(w.at.Name)))
}
