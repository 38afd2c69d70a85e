package csharp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/codegen/internal/emit"
	"github.com/rulesheet/rulesheet/codegen/internal/ir"
	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// destination is what following a ref gives: a row, a pool, or several rows.
type destination struct {
	result string
	to     *field
	// method is the one that finds it, in a Tables called tables.
	method  string
	several bool
}

func (m *model) destination(target ir.Target) destination {
	to := m.fieldOf[target.Field]
	t := to.record.table
	d, method := destination{result: t.row.name, to: to, several: target.Finds() == ir.FoundRows}, "Get"
	switch at := slices.Index(t.Indexes, target.Index); {
	case target.Pool:
		d.result, method = "Pool"+m.poolArguments(t), "Pool"
	case d.several:
		d.result, method = "ValueList<"+t.row.name+">", t.indexes[at].all
	case at >= 0:
		method = t.indexes[at].one
	}
	d.method = "tables." + t.member + "." + method
	return d
}

// find looks up a value of some type, which is not nullable.
func (d destination) find(from *csType, value string) string {
	return d.method + "(" + d.to.typ.present().convert(from, value) + ")"
}

// lacks is the condition that the value leads nowhere.
func (d destination) lacks(from *csType, value string) string {
	if d.several {
		return d.find(from, value) + ".Count == 0"
	}
	return d.find(from, value) + " is null"
}

// follower is a record's method that follows a field's ref, or each ref of a list.
type follower struct {
	ir.Follower
	name string
}

func (m *model) addFollowers(r *record) {
	for _, at := range r.fields {
		for _, f := range at.Followers() {
			to := m.fieldOf[f.To.Field]
			r.followers = append(r.followers, follower{f, r.members.Claim(emit.FollowerName(f, at.name, to.record.table.member, to.name))})
		}
	}
}

func (m *model) writeFollower(w *writer, f follower) {
	head := func(result string) string { return "public " + result + " " + f.name + "(Tables tables)" }
	at, d, reached := m.fieldOf[f.Field], m.destination(f.To), emit.Reached(f.To)
	typ := at.typ.present()
	if f.Each {
		w.summary("Gives %s that each of %s refers to.", reached, at.name)
		w.member(head("IEnumerable<"+d.result+">"), at.valueAs(typ, at.name)+".Follow(each => "+d.find(typ.elem, "each")+")")
		return
	}
	var conditions []string
	value := at.name
	if at.Type.Ref.By != nil {
		conditions = append(conditions, m.selects(at.Type.Ref, f.To))
	}
	if at.typ.inner != nil {
		conditions = append(conditions, at.name+" is { } value")
		value = "value"
	}
	found := d.find(typ, value)
	if conditions != nil {
		found = strings.Join(conditions, " && ") + " ? " + found + " : default"
	}
	switch {
	case d.several:
		w.summary("Returns %s that %s refers to.", reached, at.name)
		w.member(head(d.result), found)
	case f.MayMiss():
		w.summary("Returns %s that %s refers to, or null if it does not point there.", reached, at.name)
		w.member(head(d.result+"?"), found)
	default:
		w.summary("Returns %s that %s refers to.", reached, at.name)
		cause := quoted("These tables lack what " + at.name + " refers to.")
		w.member(head(d.result), found+" ?? throw new KeyNotFoundException("+cause+")")
	}
}

// selects is the condition that a ref's By chooses the target.
func (m *model) selects(ref *ir.Ref, target ir.Target) string {
	by := m.fieldOf[ref.By]
	tests := lists.Map(ref.Tags(target), func(tag ir.Value) string {
		return by.name + " == " + by.typ.present().literal(tag, by.record.members)
	})
	if len(tests) == 1 {
		return tests[0]
	}
	return "(" + strings.Join(tests, " || ") + ")"
}

// writeRefCheck writes the method that names a field whose ref leads nowhere.
func (m *model) writeRefCheck(w *writer, r *record) {
	w.gap()
	w.block("internal string? "+r.dangling+"(Tables tables)", func() {
		check := &refCheck{model: m, writer: w}
		for _, f := range r.fields {
			check.at = f
			check.write(f.Type, f.typ, f.name)
		}
		w.line("return null;")
	})
}

// refCheck writes the statements that test the refs in a field.
type refCheck struct {
	*model
	*writer
	at     *field
	locals int
}

func (c *refCheck) local() string {
	c.locals++
	return fmt.Sprint("value", c.locals)
}

func (c *refCheck) write(t *ir.Type, typ *csType, value string) {
	switch {
	case !t.HasRefs():
	case typ.inner != nil:
		present := c.local()
		c.block("if ("+value+" is { } "+present+")", func() { c.write(t, typ.inner, present) })
	case t.Ref != nil && t.Ref.By != nil:
		for _, target := range t.Ref.Targets {
			c.failIf(c.selects(t.Ref, target), c.destination(target).lacks(typ, value))
		}
	case t.Ref != nil:
		c.failIf(lists.Map(t.Ref.Targets, func(target ir.Target) string { return c.destination(target).lacks(typ, value) })...)
	case t.Struct != nil:
		c.failIf(c.dangles(t.Struct, value))
	case t.Union != nil:
		for _, s := range lists.Filter(t.Union.Structs, (*ir.Record).HasRefs) {
			chosen := c.local()
			c.failIf(value+" is "+c.recordOf[s].name+" "+chosen, c.dangles(s, chosen))
		}
	case t.Key != nil:
		c.writeEach(t.Key, typ.key, value+".Keys")
		c.writeEach(t.Elem, typ.elem, value+".Values")
	default:
		c.writeEach(t.Elem, typ.elem, value)
	}
}

func (c *refCheck) writeEach(t *ir.Type, typ *csType, list string) {
	if t.HasRefs() {
		each := c.local()
		c.block("foreach (var "+each+" in "+list+")", func() { c.write(t, typ, each) })
	}
}

func (c *refCheck) dangles(r *ir.Record, value string) string {
	return value + "." + c.recordOf[r].dangling + "(tables) != null"
}

func (c *refCheck) failIf(conditions ...string) {
	c.line("if (%s) return %s;", strings.Join(conditions, " && "), quoted(c.at.Name))
}
