package rule

import (
	"slices"

	"github.com/expr-lang/expr/ast"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
)

// followRef turns a ref to one table's key into the row that it names.
func (c *compiler) followRef(x *expr) *expr {
	if x.origin == nil || x.computed || x.origin.Kind != schema.KindRef {
		return x
	}
	targets := x.origin.Ref.Targets
	if len(targets) != 1 || !targets[0].IsKey() {
		return x
	}
	return c.rowByKey(x.node, targets[0].Table, x)
}

// part compiles a look inside a value. After `?.` a null gives a null, and otherwise ends the evaluation.
func part(n *ast.MemberNode, base *expr, s *shape, look func(*env, value) value, others ...*expr) *expr {
	if !isOptional(n) {
		base = present(base)
	}
	return derive(n, s.orNull(s.nullable || base.nullable), func(e *env) value {
		whole := base.eval(e)
		if whole.null || e.stop != nil {
			return value{null: true}
		}
		return look(e, whole)
	}, append([]*expr{base}, others...)...)
}

func isOptional(n ast.Node) bool {
	m, ok := n.(*ast.MemberNode)
	return ok && (m.Optional || isOptional(m.Node))
}

func (c *compiler) columnOf(n *ast.MemberNode, base *expr, name string) *expr {
	column := base.table.Column(name)
	switch {
	case column == nil && c.known.HasOutline(base.table):
		return c.refuse(offerColumn(name, base.table), "`{table}` has no column {name:quoted}.", base.table.Name, name)
	case column == nil || !c.known.HasType(column):
		return nil
	}
	s := shapeOf(column.Type).in(base.table.Reading.Zone)
	x := part(n, base, s, func(e *env, row value) value {
		v := e.cell(row.rows, row.row, column)
		if e.digesting {
			e.facts += digest(s, v)
		}
		return v
	})
	if x.slots != 0 {
		// No explanation shows the cells of a loop's entries, and they are read too often to be wrapped.
		return x
	}
	return noted(x)
}

// field compiles a struct's field. A union's is null in the rows whose struct lacks it.
func (c *compiler) field(n *ast.MemberNode, base *expr, name string) *expr {
	if union := base.origin.Union; union != nil && union.Names != nil && name == "$type" {
		cases := &schema.Type{Kind: schema.KindEnum, Enum: union.Names}
		return part(n, base, shapeOf(cases), func(_ *env, record value) value {
			return fromCell(cases, schema.IntValue(int64(record.cell.Case()+1)))
		})
	}
	var s *shape
	var names []string
	lacking := false
	for _, record := range structsOf(base.origin) {
		names = append(names, schema.Names(record.Fields)...)
		switch field := record.Field(name); {
		case field == nil:
			lacking = true
		case s == nil:
			s = shapeOf(field.Type)
		default:
			s = either(s, shapeOf(field.Type))
			if s == nil {
				return c.refuse(message.New("Give the fields one type, or different names."),
					"The structs of `{union}` differ in the type of their {field}.", base.source(), name)
			}
		}
	}
	if s == nil {
		names = slices.Compact(slices.Sorted(slices.Values(names)))
		return c.refuse(offer(name, names, message.New("The fields are {names:and}.", names)),
			"`{struct}` has no field {name:quoted}.", base.source(), name)
	}
	return part(n, base, s.orNull(s.nullable || lacking).in(base.zone), func(_ *env, record value) value {
		if field := record.stored.Struct.Field(name); field != nil {
			return fromCell(field.Type, record.cell.Part(field.Index))
		}
		return value{null: true}
	})
}

func structsOf(t *schema.Type) (structs []*schema.Struct) {
	if t.Kind == schema.KindStruct {
		return []*schema.Struct{t.Struct}
	}
	for _, selected := range t.Union.Cases {
		if selected.Type != nil && !slices.Contains(structs, selected.Type.Struct) {
			structs = append(structs, selected.Type.Struct)
		}
	}
	return structs
}
