package codegen_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// design is a random project. It knows which column was which, so it can say what
// should load without matching any names. Its fields are exported to be copied as JSON.
type design struct {
	Format  int
	Enums   [][]enumMember
	Structs [][]*column
	Tables  []*sheet
	// Last is the last number that was given out for an identity, a name or a member.
	Last int
}

type enumMember struct {
	Name   string
	Number int
}

// naming has an identity that outlives any rename which `was` records.
type naming struct {
	ID        int
	Name, Was string
}

type sheet struct {
	naming
	// Columns holds two that count the rows, with the identities Key and Spare.
	Columns    []*column
	Key, Spare int
	Pool       bool
}

type column struct {
	naming
	Type       *shape
	HasDefault bool
	// blank is what the default exports as, once the project is written.
	blank string
}

type shape struct {
	Kind     string
	Optional bool
	// Of is the position of an enum or a struct, or the identity of a ref's table.
	Of    int
	Elem  *shape
	Cases []int
}

const rowsPerSheet = 3

// scalarForms gives a value as a JSON cell has it, and as the export does.
var scalarForms = map[string][2]string{
	"int": {"-%d000000000", "-%d000000000"}, "int32": {"%d", "%d"}, "uint32": {"%d00", "%d00"},
	"uint64": {"1800000000000000000%d", "1800000000000000000%d"}, "float": {"%d.5", "%d.5"}, "decimal": {"%d.25", "%d.25"},
	"chance": {`"%d/11"`, `"%d/11"`}, "string": {`"火%d"`, `"火%d"`}, "duration": {`"%ds"`, "%d"},
	"datetime": {`"2026-01-0%dT10:00:00Z"`, `"2026-01-0%dT10:00:00Z"`},
}

var scalarKinds = strings.Fields("int int32 uint32 uint64 float decimal chance string duration datetime")

func pick[T any](r *rand.Rand, from []T) T { return from[r.IntN(len(from))] }

func (d *design) next() int {
	d.Last++
	return d.Last
}

func (d *design) name(r *rand.Rand) naming {
	n := naming{ID: d.next(), Name: fmt.Sprint("n", d.Last)}
	if r.IntN(4) == 0 {
		n.Was = fmt.Sprint("w", d.Last)
	}
	return n
}

func newDesign(r *rand.Rand, format int) *design {
	d := &design{Format: format}
	for range 2 {
		d.Enums = append(d.Enums, []enumMember{d.member(), d.member(), d.member()})
	}
	d.addSheet(r, 0)
	for i := range 4 {
		d.Structs = append(d.Structs, []*column{d.column(r, i), d.column(r, i)})
	}
	d.addSheet(r, 4)
	d.addSheet(r, 4)
	return d
}

func (d *design) member() enumMember { return enumMember{fmt.Sprint("m", d.next()), d.Last} }

func (d *design) addSheet(r *rand.Rand, columns int) {
	key, spare := &column{naming: d.name(r), Type: &shape{Kind: "int"}}, &column{naming: d.name(r), Type: &shape{Kind: "int"}}
	s := &sheet{naming: d.name(r), Columns: []*column{key, spare}, Key: key.ID, Spare: spare.ID, Pool: r.IntN(2) == 0}
	for range columns {
		s.Columns = append(s.Columns, d.column(r, len(d.Structs)))
	}
	d.Tables = append(d.Tables, s)
}

// column may use so many of the first structs, which keeps them from holding themselves.
func (d *design) column(r *rand.Rand, structs int) *column {
	return &column{naming: d.name(r), Type: d.shape(r, structs, 2), HasDefault: r.IntN(3) == 0}
}

func (d *design) shape(r *rand.Rand, structs, depth int) *shape {
	s := &shape{Kind: pick(r, scalarKinds), Optional: r.IntN(4) == 0}
	switch n := r.IntN(12); {
	case n < 2:
		s.Kind, s.Of = pick(r, []string{"enum", "flags"}), r.IntN(len(d.Enums))
	case n < 3:
		s.Kind, s.Of = "ref", d.referred().ID
	case n < 6 && depth > 0:
		s.Kind, s.Of, s.Elem = pick(r, []string{"list", "map"}), r.IntN(len(d.Enums)), d.shape(r, structs, depth-1)
	case n < 8 && structs > 0:
		s.Kind, s.Of = "struct", r.IntN(structs)
	case n < 9 && structs > 1:
		s.Kind, s.Cases = "union", r.Perm(structs)[:2]
	}
	return s
}

// referred returns the table that refs point to: the oldest.
func (d *design) referred() *sheet {
	return slices.MinFunc(d.Tables, func(a, b *sheet) int { return a.Key + a.Spare - b.Key - b.Spare })
}

func (d *design) sheet(id int) *sheet {
	return lists.Find(d.Tables, func(s *sheet) bool { return s.ID == id })
}

func columnOf(columns []*column, id int) *column {
	return lists.Find(columns, func(c *column) bool { return c.ID == id })
}

func (s *sheet) counts(c *column) bool { return c.ID == s.Key || c.ID == s.Spare }

func shuffle[T any](r *rand.Rand, list []T) {
	r.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
}

// rename changes a name once at most, as two releases in a row would.
func (n *naming) rename(r *rand.Rand) {
	switch {
	case n.Name[0] != 'n':
	case n.Was != "":
		n.Name, n.Was = n.Was, ""
	default:
		n.Name, n.Was = fmt.Sprint("r", n.Name, r.IntN(9)), n.Name
	}
}

// changed returns a copy with a few random changes, and now and then in format 1.
func (d *design) changed(t *testing.T, r *rand.Rand) *design {
	text, _ := json.Marshal(d)
	copied := parsed[*design](t, text)
	copied.Format = min(1+r.IntN(10), 2)
	for range r.IntN(3 * d.Format) {
		copied.change(r)
	}
	return copied
}

// change makes one random change.
func (d *design) change(r *rand.Rand) {
	s, enum := pick(r, d.Tables), &d.Enums[r.IntN(len(d.Enums))]
	columns, structs := &s.Columns, len(d.Structs)
	if r.IntN(2) == 0 {
		structs = r.IntN(structs)
		columns = &d.Structs[structs]
	}
	at := r.IntN(len(*columns))
	c := (*columns)[at]
	switch n := r.IntN(26); {
	case n < 3:
		shuffle(r, *columns)
		shuffle(r, d.Tables)
		shuffle(r, *enum)
		shuffle(r, c.Type.Cases)
	case n < 6:
		*columns = slices.Insert(*columns, at, d.column(r, structs))
	case n < 7:
		d.addSheet(r, 1)
	case n < 9:
		c.rename(r)
	case n < 10:
		s.rename(r)
	case n < 12:
		*enum = slices.Insert(*enum, r.IntN(len(*enum)), d.member())
	case n < 13 && len(*enum) > 1:
		*enum = (*enum)[1:]
	case n < 14:
		(*enum)[0].Number = d.next()
	case n < 15:
		pick(r, []func(){func() { s.Pool = !s.Pool }, func() { s.Key, s.Spare = s.Spare, s.Key }})()
	case n < 16 && s != d.referred():
		d.Tables = lists.Filter(d.Tables, func(other *sheet) bool { return other != s })
	case s.counts(c):
	case n < 17:
		c.naming = d.name(r)
	case n < 18:
		c.Type = &shape{Kind: pick(r, scalarKinds)}
	case n < 19:
		c.Type.Optional = !c.Type.Optional
	case c.Type.Kind == "union":
		c.Type.Cases = r.Perm(structs)[:1+r.IntN(structs)]
	case len(*columns) > 1:
		*columns = slices.Delete(*columns, at, at+1)
	}
}

// evolution compares the design of a program with that of the data, by the manual's rules.
type evolution struct {
	program, data *design
	r             *rand.Rand
	// unknown says that a value which the program reads has a member or a case that it lacks.
	unknown bool
}

func (e *evolution) fits() bool {
	if e.program.Format == 1 || e.data.Format == 1 {
		return e.program.signature() == e.data.signature()
	}
	return !e.unknown && lists.All(e.program.Tables, func(want *sheet) bool {
		have := e.data.sheet(want.ID)
		return have != nil && want.Key == have.Key && want.Pool == have.Pool && e.columnsFit(want.Columns, have.Columns)
	})
}

func (e *evolution) columnsFit(wanted, given []*column) bool {
	return lists.All(wanted, func(want *column) bool {
		if have := columnOf(given, want.ID); have != nil {
			return e.shapeFits(want.Type, have.Type)
		}
		return want.blank != ""
	})
}

func (e *evolution) shapeFits(want, have *shape) bool {
	if want.Kind != have.Kind || want.Optional != have.Optional || want.Elem != nil && !e.shapeFits(want.Elem, have.Elem) {
		return false
	}
	structFits := func(at int) bool { return e.columnsFit(e.program.Structs[at], e.data.Structs[at]) }
	switch want.Kind {
	case "enum", "flags", "map":
		return lists.All(e.program.Enums[want.Of], func(m enumMember) bool {
			return lists.All(e.data.Enums[have.Of], func(other enumMember) bool { return other.Name != m.Name || other == m })
		})
	case "struct":
		return structFits(want.Of)
	case "union":
		return lists.All(want.Cases, func(at int) bool { return !slices.Contains(have.Cases, at) || structFits(at) })
	}
	return true
}

// signature has all that must not change in format 1.
func (d *design) signature() (text string) {
	for _, s := range d.Tables {
		text += fmt.Sprintln(s.Name, s.Key, s.Pool, d.columnsSignature(s.Columns))
	}
	return text
}

func (d *design) columnsSignature(columns []*column) string {
	return fmt.Sprint(lists.Map(columns, func(c *column) string { return c.Name + d.shapeSignature(c.Type) }))
}

func (d *design) shapeSignature(s *shape) string {
	text, _ := d.spell(s)
	for ; s != nil; s = s.Elem {
		switch s.Kind {
		case "enum", "flags", "map":
			text += fmt.Sprint(d.Enums[s.Of])
		case "struct":
			text += d.columnsSignature(d.Structs[s.Of])
		}
		for _, at := range s.Cases {
			text += fmt.Sprint(at, d.columnsSignature(d.Structs[at]))
		}
	}
	return text
}

// value makes up a value of the data's shape. It returns it as a JSON cell,
// and as the JSON of what the program should have, if that reads it as want.
func (e *evolution) value(want, have *shape) (cell, printed string) {
	if want != nil && want.Kind != have.Kind {
		want = nil
	}
	n := 1 + e.r.IntN(9)
	if have.Optional && n < 3 {
		return "null", "null"
	}
	switch have.Kind {
	case "ref":
		return fmt.Sprint(1 + n%rowsPerSheet), fmt.Sprint(1 + n%rowsPerSheet)
	case "enum":
		name := e.member(want, pick(e.r, e.data.Enums[have.Of]))
		return name, name
	case "flags", "map", "list":
		return e.entries(want, have)
	case "struct":
		return e.record(want != nil, have.Of, "")
	case "union":
		at := pick(e.r, have.Cases)
		known := want != nil && slices.Contains(want.Cases, at)
		e.unknown = e.unknown || want != nil && !known
		return e.record(known, at, fmt.Sprintf(`"$type":"c%d",`, at))
	}
	return fmt.Sprintf(scalarForms[have.Kind][0], n), fmt.Sprintf(scalarForms[have.Kind][1], n)
}

func (e *evolution) member(want *shape, m enumMember) string {
	e.unknown = e.unknown || want != nil && e.position(want, m) < 0
	return `"` + m.Name + `"`
}

func (e *evolution) position(want *shape, m enumMember) int {
	return slices.IndexFunc(e.program.Enums[want.Of], func(other enumMember) bool { return other.Name == m.Name })
}

func (e *evolution) entries(want, have *shape) (cell, printed string) {
	members := lists.Filter(e.data.Enums[have.Of], func(enumMember) bool { return e.r.IntN(2) == 0 })
	var elem *shape
	if want != nil {
		elem = want.Elem
		slices.SortFunc(members, func(a, b enumMember) int { return e.position(want, a) - e.position(want, b) })
	}
	var cells, prints []string
	for _, m := range members {
		var key string
		if have.Kind != "list" {
			key = e.member(want, m)
		}
		if have.Kind == "map" {
			key += ":"
		}
		if have.Kind != "flags" {
			cell, printed = e.value(elem, have.Elem)
		}
		cells, prints = append(cells, key+cell), append(prints, key+printed)
	}
	if have.Kind == "map" {
		return "{" + strings.Join(cells, ",") + "}", "{" + strings.Join(prints, ",") + "}"
	}
	return "[" + strings.Join(cells, ",") + "]", bracketed(prints)
}

func (e *evolution) record(read bool, at int, tag string) (cell, printed string) {
	var wanted []*column
	if read {
		wanted = e.program.Structs[at]
	}
	given := e.data.Structs[at]
	cells, printed := e.fields(wanted, given, func(*column) string { return "" })
	for i, c := range given {
		cells[i] = fmt.Sprintf("%q:%s", c.Name, cells[i])
	}
	return "{" + tag + strings.Join(cells, ",") + "}", "{" + tag + printed[1:]
}

// fields makes up the values that fixed leaves empty.
func (e *evolution) fields(wanted, given []*column, fixed func(*column) string) (cells []string, printed string) {
	prints := map[int]string{}
	for _, have := range given {
		var want *shape
		if c := columnOf(wanted, have.ID); c != nil {
			want = c.Type
		}
		cell, value := fixed(have), fixed(have)
		if cell == "" {
			// A blank would take the default, so such a column has no nulls.
			cell, value = e.value(want, have.Type.unless(have.HasDefault))
		}
		cells, prints[have.ID] = append(cells, cell), value
	}
	return cells, "{" + strings.Join(lists.Map(wanted, func(c *column) string {
		if value, has := prints[c.ID]; has {
			return fmt.Sprintf("%q:%s", c.Name, value)
		}
		return fmt.Sprintf("%q:%s", c.Name, c.blank)
	}), ",") + "}"
}

// unless returns the shape, without its null if that is not wanted.
func (s *shape) unless(required bool) *shape {
	copied := *s
	copied.Optional = s.Optional && !required
	return &copied
}

func (s *shape) hasParts() bool {
	return slices.Contains([]string{"flags", "list", "map", "struct", "union"}, s.Kind)
}
