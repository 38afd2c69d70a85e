package lua

import (
	"fmt"
	"strings"

	"github.com/rulesheet/rulesheet/codegen/internal/emit"
	"github.com/rulesheet/rulesheet/codegen/internal/ir"
	"github.com/rulesheet/rulesheet/internal/base/message"
)

const sourceParam = "source: rulesheet.Source"

// class writes the annotations of one table's methods.
type class struct {
	*model
	*source
	t   *ir.Table
	row string
}

// meanings has what writes each meaning's methods, and what writes the types that those give.
var meanings = map[string]struct{ methods, types func(class, *ir.Meaning) }{
	"pool":         {class.pool, class.poolTypes},
	"ladder":       {methods: class.ladder},
	"bands":        {methods: class.bands},
	"chain":        {class.chain, class.chainTypes},
	"pity":         {methods: class.pity},
	"translations": {methods: class.translations},
}

func (m *model) writeTable(s *source, t *ir.Table) {
	c := class{m, s, t, m.rowType(t)}
	s.class(m.prefix+m.types.Tables[t].Type, "The table "+t.Name+". `#` gives its number of rows.")
	s.line("---@operator len: integer")
	c.method("all", nil, iterator(c.row), "Iterates over the rows in sheet order.")
	c.method("row", nil, c.row, "Returns the row at a position, from 1.", "position: integer")
	if t.Key != nil {
		c.method("get", t.Key, c.row+"|nil", "Returns the row with that "+prose(t.Key)+".")
		c.method("must_get", t.Key, c.row, "Is get for a key that is known to exist, as a ref's does. Any other is an error.")
	}
	for _, x := range t.Indexes {
		if name := m.indexes[x].all; name != "" {
			c.method(name, x.Fields, iterator(c.row), "Iterates over the rows with that "+prose(x.Fields)+", in sheet order.")
		}
		if name := m.indexes[x].one; name != "" {
			c.method(name, x.Fields, c.row+"|nil", "Returns the row with that "+prose(x.Fields)+".")
		}
	}
	for _, of := range t.Meanings {
		if meanings[of.Name].methods == nil {
			m.err = message.Error("Lua cannot be generated for a table that has {meaning:code}", of.Name)
			return
		}
		meanings[of.Name].methods(c, of)
	}
	for _, of := range t.Meanings {
		if write := meanings[of.Name].types; write != nil {
			write(c, of)
		}
	}
}

func prose(fields []*ir.Field) string { return emit.Listed(fieldNames(fields), "and") }

// method writes one that takes a value of each field, and then any more parameters.
func (c class) method(name string, by []*ir.Field, result, doc string, more ...string) {
	params, names := []string{"self"}, emit.NewScope(nil, "self")
	for _, param := range more {
		name, _, _ := strings.Cut(param, ":")
		names.Claim(name)
	}
	for _, f := range by {
		name := "key"
		if isName(f.Name) {
			name = f.Name
		}
		params = append(params, names.Claim(name)+": "+c.param(f))
	}
	c.field(name, fmt.Sprintf("fun(%s): %s", strings.Join(append(params, more...), ", "), result), doc)
}

func (c class) param(f *ir.Field) string { return argument(c.fieldType(f), f.Type.Kind) }

// measure is the parameter that is compared with a threshold or with a band's ends.
func measure(f *ir.Field) string {
	if scalar := scalars[f.Type.Kind]; strings.Contains(scalar.name, ".") {
		return "value: " + strings.TrimPrefix(scalar.name, "integer|") + "|number"
	}
	return "value: number"
}

func (c class) groupAccess(of *ir.Meaning, word string) {
	doc := "Returns the table's " + of.Name + ", or nil if it has no rows."
	if len(of.Group) > 0 {
		doc = "Returns the " + of.Name + " of that " + prose(of.Group) + "."
	}
	c.method(of.Name, of.Group, c.samplers[c.t][word]+"|nil", doc)
}

func (c class) pool(of *ir.Meaning) {
	c.groupAccess(of, "Pool")
	if len(of.Group) == 0 {
		c.draws("Iterates over " + emit.PoolOpen + ".")
	}
}

func (c class) draws(openDoc string) {
	win := c.samplers[c.t]["Win"]
	c.method("open", nil, iterator(win), openDoc, sourceParam)
	c.method("pick", nil, win+"|nil", "Returns "+emit.PoolPick+", and draws no further.", sourceParam)
}

func (c class) poolTypes(of *ir.Meaning) {
	c.class(c.samplers[c.t]["Pool"], "A pool of the table "+c.t.Name+".")
	c.draws("Iterates over the wins of one opening, with nested pools opened in their place.")
	c.class(c.samplers[c.t]["Win"], "A win from a pool of the table "+c.t.Name+".")
	c.field("row", c.row, "The row that was drawn. After nesting, it is one of the inner pool.")
	if entries := of.Field("entries"); entries != nil {
		c.field("entry", c.valueType(entries.Type.Elem), "The one of its "+entries.Name+" that was drawn.")
	}
	c.field("count", "integer", "How many were won: at least 1.")
}

func (c class) stepParam(of *ir.Meaning) string { return "step: " + c.param(of.Field("step")) }

func (c class) ladder(of *ir.Meaning) {
	threshold, found := of.Field("threshold"), c.row+"|nil"
	c.method("at", of.Group, found, fmt.Sprintf("Returns "+emit.LadderAt+".", threshold.Name), measure(threshold))
	c.method("next", of.Group, found, fmt.Sprintf("Returns "+emit.LadderNext+".", threshold.Name), measure(threshold))
	c.method("step", of.Group, found, "Returns "+emit.LadderStep+".", c.stepParam(of))
}

func (c class) bands(of *ir.Meaning) {
	name, result, doc := "at", c.row+"|nil", "Returns "+emit.BandAt+"."
	if of.Has("overlaps") {
		name, result, doc = "all_at", iterator(c.row), "Iterates over "+emit.BandsAllAt+"."
	} else if c.t.Meaning("ladder") != nil {
		name = "band_at"
	}
	c.method(name, of.Group, result, doc, measure(of.Field("from")))
}

func (c class) chain(of *ir.Meaning) { c.groupAccess(of, "Chain") }

func (c class) chainTypes(of *ir.Meaning) {
	attempt := c.samplers[c.t]["Attempt"]
	c.class(c.samplers[c.t]["Chain"], "A chain of the table "+c.t.Name+": upgrades that are tried in turn.")
	c.method("first", nil, c.row, "Returns the lowest step.")
	c.method("step", nil, c.row+"|nil", "Returns "+emit.LadderStep+".", c.stepParam(of))
	c.method("try", nil, attempt+"|nil", "Makes one attempt at a step, if there is such a step.", sourceParam, c.stepParam(of))
	c.method("run", nil, iterator(attempt), "Iterates over the attempts from the first step until the chain is over.", sourceParam)
	c.class(attempt, "One try at a step of the table "+c.t.Name+".")
	c.field("row", c.row, "The step that was tried.")
	c.field("passed", "boolean")
	c.field("next", c.row+"|nil", "The step to try now, or nil if the chain is over.")
}

func (c class) pity(of *ir.Meaning) {
	c.method("pity", c.t.Key, "rulesheet.Pity|nil", fmt.Sprintf("Returns "+emit.PityBanner+".", prose(c.t.Key)))
	if of.Field("featured") != nil {
		c.method("featured", c.t.Key, "rulesheet.Featured|nil", fmt.Sprintf("Returns "+emit.PityFeatured+".", prose(c.t.Key)))
	}
}

func (c class) translations(*ir.Meaning) {
	c.method("languages", nil, "string[]", "Lists the languages that the rows have texts in, the source first.")
}
