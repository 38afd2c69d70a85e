package report

import (
	"slices"
	"strconv"

	"github.com/rulesheet/rulesheet/schema"
)

// pieces cuts a cell into plain texts and refs. A ref is its text and an index of targets.
type pieces struct {
	build   *schema.Build
	table   *schema.Table
	targets []schema.RefTarget
	out     []byte
	// brackets counts those that are open.
	brackets int
}

type siblings func(*schema.Column) schema.Value

func (p *pieces) appendCell(out []byte, t *schema.Type, v schema.Value, beside siblings) []byte {
	p.out = out
	p.value(t, v, beside)
	if len(p.out) == len(out) {
		return append(p.out, `""`...)
	}
	// Each piece comes after a comma, and the first of those opens the list.
	p.out[len(out)] = '['
	return append(p.out, ']')
}

func (p *pieces) text(text string) { p.out = schema.AppendJSONString(append(p.out, ','), text) }

func (p *pieces) value(t *schema.Type, v schema.Value, beside siblings) {
	switch {
	case v.IsSet() && t.Kind == schema.KindRef:
		p.ref(t, v, beside)
	case v.IsSet() && t.Kind == schema.KindUnion:
		p.value(t.CaseType(v.Case()), v, beside)
	case !v.IsSet() || t.IsScalar():
		p.text(localText(p.table, t, v))
	default:
		p.parts(t, v, beside)
	}
}

func (p *pieces) parts(t *schema.Type, v schema.Value, beside siblings) {
	// The levels of a JSON cell have no separators of their own, so brackets tell them apart.
	bracketed := t.JSON || t.Luban || p.brackets > 0
	if bracketed {
		p.brackets++
		p.text("[")
	}
	if t.Case != "" {
		p.text(t.Case)
	}
	for i := range v.Len() {
		p.part(t, v, i, beside)
	}
	if bracketed {
		p.brackets--
		p.text("]")
	}
}

func (p *pieces) part(t *schema.Type, v schema.Value, i int, beside siblings) {
	inner, separator := t.Elem, t.Separator()
	switch {
	case t.Kind == schema.KindStruct:
		inner, separator = t.Struct.Fields[i].Type, t.FieldSeparator()
		beside = func(field *schema.Column) schema.Value { return v.Part(field.Index) }
	case t.Kind == schema.KindMap && i%2 == 0:
		inner = t.Key
	case t.Kind == schema.KindMap:
		separator = t.FieldSeparator()
	}
	if p.brackets > 0 && (t.Kind != schema.KindMap || i%2 == 0) {
		separator = ", "
	}
	if i > 0 || t.Case != "" {
		p.text(separator)
	}
	p.value(inner, v.Part(i), beside)
}

func (p *pieces) ref(t *schema.Type, v schema.Value, beside siblings) {
	by := schema.Null()
	if t.Ref.By != nil {
		by = beside(t.Ref.By)
	}
	for _, to := range t.Ref.TargetsFor(by) {
		if _, found := p.build.Rows(to.Table).Column(to.Column).Index().Find(v); found {
			p.out = schema.AppendJSONString(append(p.out, ",["...), localText(to.Table, to.Column.Type, v))
			p.out = append(strconv.AppendInt(append(p.out, ','), int64(slices.Index(p.targets, to)), 10), ']')
			return
		}
	}
	p.text(localText(p.table, t, v))
}
