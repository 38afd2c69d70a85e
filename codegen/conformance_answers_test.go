package codegen_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rulesheet/rulesheet/codegen/internal/ir"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

// oracle works out what a driver should answer, from the JSON export.
type oracle struct {
	t    *testing.T
	rows map[*ir.Table][]jsonObject
	// found has the positions of the rows with each value of a field.
	found map[*ir.Field]map[string][]string
}

type jsonObject = map[string]json.RawMessage

func parsed[T any](t *testing.T, text []byte) (value T) {
	testenv.Check(t, json.Unmarshal(text, &value))
	return value
}

// newOracle takes each table's JSON.
func newOracle(t *testing.T, p *ir.Program, tables []json.RawMessage) *oracle {
	o := &oracle{t, map[*ir.Table][]jsonObject{}, map[*ir.Field]map[string][]string{}}
	for i, table := range p.Tables {
		if table.Constants {
			o.rows[table] = []jsonObject{parsed[jsonObject](t, tables[i])}
		} else {
			o.rows[table] = parsed[[]jsonObject](t, tables[i])
		}
	}
	return o
}

func bracketed(parts []string) string { return "[" + strings.Join(parts, ",") + "]" }

func quoted(text string) string {
	var out []byte
	for _, b := range []byte(text) {
		if b >= '0' && b <= '9' || b|0x20 >= 'a' && b|0x20 <= 'z' {
			out = append(out, b)
		} else {
			out = fmt.Appendf(out, "%%%02X", b)
		}
	}
	return `"` + string(out) + `"`
}

func (o *oracle) table(t *ir.Table) string {
	return bracketed(lists.Map(o.rows[t], func(row jsonObject) string { return o.record(&t.Record, row) }))
}

func (o *oracle) record(r *ir.Record, object jsonObject) string {
	parts := lists.Map(r.Fields, func(f *ir.Field) string { return o.value(f.Type, object[f.Name], object) })
	for _, f := range followersOf(r) {
		parts = append(parts, o.follow(f, object))
	}
	return "{" + strings.Join(parts, ",") + "}"
}

// bare returns a string's text, or any other JSON as it stands.
func (o *oracle) bare(raw json.RawMessage) string {
	if raw[0] == '"' {
		return parsed[string](o.t, raw)
	}
	return string(raw)
}

func (o *oracle) value(t *ir.Type, raw json.RawMessage, beside jsonObject) string {
	switch {
	case string(raw) == "null":
		return "null"
	case t.Struct != nil:
		return o.record(t.Struct, parsed[jsonObject](o.t, raw))
	case t.Union != nil:
		object, u := parsed[jsonObject](o.t, raw), t.Union
		var chosen *ir.Record
		if u.By != nil {
			chosen = u.Cases[slices.Index(u.Tags, o.bare(beside[u.By.Name]))]
		} else {
			chosen = u.Cases[slices.Index(u.Names, o.bare(object["$type"]))]
		}
		return fmt.Sprint(slices.Index(u.Structs, chosen), o.record(chosen, object))
	case t.Key != nil:
		var entries []string
		d := json.NewDecoder(bytes.NewReader(raw))
		for _, _ = d.Token(); d.More(); {
			key, _ := d.Token()
			var value json.RawMessage
			testenv.Check(o.t, d.Decode(&value))
			entries = append(entries, o.scalar(t.Key.Kind, key.(string))+"="+o.value(t.Elem, value, beside))
		}
		return bracketed(entries)
	case t.Elem != nil:
		return o.list(raw, func(e json.RawMessage) string { return o.value(t.Elem, e, beside) })
	}
	return o.scalar(t.Kind, o.bare(raw))
}

func (o *oracle) list(raw json.RawMessage, write func(json.RawMessage) string) string {
	return bracketed(lists.Map(parsed[[]json.RawMessage](o.t, raw), write))
}

func (o *oracle) scalar(kind ir.Kind, text string) string {
	switch kind {
	case ir.KindString, ir.KindPath, ir.KindEnum:
		return quoted(text)
	case ir.KindFloat:
		return fmt.Sprintf("%016x", math.Float64bits(parsed[float64](o.t, []byte(text))))
	case ir.KindDecimal, ir.KindChance:
		exact, _ := new(big.Rat).SetString(text)
		return exact.String()
	case ir.KindDuration:
		seconds, _ := new(big.Rat).SetString(text)
		return seconds.Mul(seconds, big.NewRat(1e9, 1)).RatString()
	case ir.KindDate:
		return o.scalar(ir.KindDateTime, text+"T00:00:00Z")
	case ir.KindDateTime:
		at, err := time.Parse(time.RFC3339, text)
		testenv.Check(o.t, err)
		return fmt.Sprint(at.Unix(), ":", at.Nanosecond())
	}
	return text
}

// cells returns each row's values of some fields, as arguments.
func (o *oracle) cells(t *ir.Table, fields ...*ir.Field) [][]string {
	return lists.Map(o.rows[t], func(row jsonObject) []string {
		return lists.Map(fields, func(f *ir.Field) string { return o.value(f.Type, row[f.Name], row) })
	})
}

// positions returns those of the rows that have each of the fields' values.
func (o *oracle) positions(t *ir.Table, fields ...*ir.Field) map[string][]string {
	found := map[string][]string{}
	for at, values := range o.cells(t, fields...) {
		key := strings.Join(values, " ")
		found[key] = append(found[key], strconv.Itoa(at))
	}
	return found
}

func firstOrNull(positions []string) string { return append(slices.Clip(positions), "null")[0] }

func (o *oracle) follow(f follower, object jsonObject) string {
	to, raw := f.target, object[f.field.Name]
	if o.found[to.Field] == nil {
		o.found[to.Field] = o.positions(to.Table, to.Field)
		delete(o.found[to.Field], "null")
	}
	find := func(t *ir.Type, raw json.RawMessage) string {
		found := o.found[to.Field][o.value(t, raw, nil)]
		selected := func(c ir.Case) bool { return c.Target == to && c.Text == o.bare(object[t.Ref.By.Name]) }
		if t.Ref.By != nil && !slices.ContainsFunc(t.Ref.Cases, selected) {
			found = nil
		}
		switch {
		case f.givesRows():
			return bracketed(found)
		case to.Pool && found != nil:
			return "pool"
		}
		return firstOrNull(found)
	}
	if !f.each {
		return find(f.field.Type, raw)
	}
	return o.list(raw, func(e json.RawMessage) string { return find(f.field.Type.Elem, e) })
}

// near returns a value and some that lie close to it, which may be in no row.
func near(t *ir.Type, value string) []string {
	values := []string{value}
	switch n, err := strconv.ParseInt(value, 10, 64); {
	case value == "null":
	case t.Kind.IsInteger() || t.Kind == ir.KindDuration:
		if err == nil && n < math.MaxInt32 && n > math.MinInt32 || t.Kind == ir.KindDuration && n/2 < math.MaxInt64/4 {
			values = append(values, fmt.Sprint(n+1), fmt.Sprint(max(n-1, min(n, 0))))
		}
	case t.Kind == ir.KindString || t.Kind == ir.KindPath:
		values = append(values, value[:len(value)-1]+`%00"`)
	case t.Kind == ir.KindDate || t.Kind == ir.KindDateTime:
		seconds, _, _ := strings.Cut(value, ":")
		n, _ := strconv.ParseInt(seconds, 10, 64)
		values = append(values, fmt.Sprint(n-1, ":999000000"), fmt.Sprint(n+86399, ":0"), fmt.Sprint(n+86400, ":0"))
	case t.Kind == ir.KindDecimal || t.Kind == ir.KindChance:
		exact, _ := new(big.Rat).SetString(value)
		if exact.Num().BitLen() < 40 && exact.Denom().BitLen() < 40 {
			values = append(values, exact.Mul(exact, big.NewRat(999, 1000)).String())
		}
	}
	return values
}

// arguments returns the values that the rows have in some fields, and the same with a change to the last.
func (o *oracle) arguments(t *ir.Table, fields []*ir.Field) (all []string) {
	if len(fields) == 0 {
		return []string{""}
	}
	last := len(fields) - 1
	for _, values := range o.cells(t, fields...) {
		for _, value := range near(fields[last].Type, values[last]) {
			all = append(all, strings.Join(append(values[:last:last], value), " "))
		}
	}
	return lists.Distinct(all)
}

// searches returns each row's group with values near the row's in one of the fields.
func (o *oracle) searches(c call, fields ...*ir.Field) (all []string) {
	for _, f := range fields {
		all = append(all, o.arguments(c.table, append(slices.Clip(c.by), f))...)
	}
	return lists.Filter(lists.Distinct(all), func(arguments string) bool { return !strings.HasSuffix(arguments, "null") })
}

// steps returns the commands that try a call, each without the call's number.
func (o *oracle) steps(c call, draws int) (steps []step) {
	add := func(want string, arguments ...string) {
		steps = append(steps, step{command: strings.Join(strings.Fields(strings.Join(arguments, " ")), " "), want: want})
	}
	// Go is the reference for these.
	each := func(arguments []string, more string) {
		for _, given := range arguments {
			add("", given, more)
		}
	}
	const seeds = "18446744073709551557 20270304 "
	switch t := c.table; c.op {
	case opMembers:
		add(bracketed(lists.Map(c.enum.Members, func(m ir.Member) string { return fmt.Sprint(quoted(m.Name), "=", m.Number) })))
	case opRows:
		add(o.table(t))
	case opNames:
		add(bracketed(lists.Map(t.Names, func(n ir.NamedKey) string { return namedKey(t.Key[0].Type, n.Key) })))
	case opGet, opOne, opAll:
		found := o.positions(t, c.by...)
		for _, given := range o.arguments(t, c.by) {
			if c.op != opAll && given != "null" {
				add(firstOrNull(found[given]), given)
			} else if given != "null" {
				add(bracketed(found[given]), given)
			}
		}
	case opLadderAt, opLadderNext, opLadderStep:
		each(o.searches(c, c.value), "")
	case opBandAt, opBandsAllAt:
		each(o.searches(c, c.value, t.Meaning("bands").Field("to")), "")
	case opTry:
		each(o.searches(c, c.value), seeds+"20")
	case opRate:
		for _, pull := range []string{"1", "2", "9", "75", "89", "1000"} {
			each(o.arguments(t, c.by), pull)
		}
	case opOpen, opPick, opRun, opPull, opFeatured:
		for i, given := range o.arguments(t, c.by) {
			times := draws
			if !*conformanceFull && (c.op == opPick || i >= mostDrawnInFull) {
				times = max(draws/200, 20)
			}
			add("", given, fmt.Sprint(seeds, times))
		}
	case opLanguages:
		each([]string{""}, "")
	case opIn:
		m := t.Meaning("translations")
		for _, f := range slices.Concat(m.Roles["source"], m.Roles["into"], []*ir.Field{{Name: "toString"}}) {
			each(lists.Map(lists.UpTo(len(o.rows[t])), strconv.Itoa), quoted(f.Name))
		}
	}
	return steps
}

func namedKey(t *ir.Type, key ir.Value) string {
	switch {
	case t.Enum != nil:
		return quoted(t.Enum.Members[t.Enum.Positions[key.Int()]].Name)
	case t.Kind == ir.KindUint64:
		return fmt.Sprint(key.Uint())
	case t.Kind.IsInteger():
		return fmt.Sprint(key.Int())
	}
	return quoted(key.Str())
}
