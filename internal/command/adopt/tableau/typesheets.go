package tableau

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/command/adopt/carry"
)

// block is the definition of one type: a header, and a row for each member, field or case.
type block struct {
	name    string
	sheet   *carry.Sheet
	headers []string
	rows    []ingest.Row
}

func (b *block) col(header string) int                     { return slices.Index(b.headers, header) + 1 }
func (b *block) text(row ingest.Row, header string) string { return carry.Text(row, b.col(header)) }

// members reads an enum's values, or a union's cases. They count from 1 unless they say otherwise.
func (b *block) members() (members []carry.Member) {
	for i, row := range b.rows {
		number, err := strconv.ParseInt(b.text(row, "Number"), 10, 64)
		if err != nil {
			number = int64(i + 1)
		}
		members = append(members, carry.Member{Name: b.text(row, "Name"), Alias: b.text(row, "Alias"), Number: number})
	}
	return members
}

// blocksOf finds a sheet's one block, or with isMulti each that lies under its type's name and ends at a blank row.
func blocksOf(s *carry.Sheet, name string, isMulti bool) (blocks []*block) {
	var open *block
	last := 0
	for row := range s.Rows(1) {
		texts := s.Texts(row.Number())
		if isMulti && row.Number() > last+1 {
			open = nil
		}
		last = row.Number()
		switch {
		case open != nil && open.text(row, "Name") != "":
			open.rows = append(open.rows, row)
		case open == nil && slices.Contains(texts, "Name") && (slices.Contains(texts, "Alias") || slices.Contains(texts, "Type")):
			if isMulti {
				name = carry.Nth(s.Texts(last-1), 1)
			}
			open = &block{name: name, sheet: s, headers: texts}
			blocks = append(blocks, open)
		}
	}
	return slices.DeleteFunc(blocks, func(b *block) bool { return b.rows == nil || b.name == "" })
}

// readTypeSheets names every type before it reads their fields, which may be of any of them.
func (m *migration) readTypeSheets(entries []*entry) {
	var later []func()
	for _, e := range entries {
		s := m.open(e.tab, e.isSet("transpose"))
		if s == nil {
			continue
		}
		mode, isMulti := strings.CutSuffix(e.options["mode"], "_MULTI")
		blocks := blocksOf(s, e.name, isMulti)
		if blocks == nil || !slices.Contains([]string{"MODE_ENUM_TYPE", "MODE_STRUCT_TYPE", "MODE_UNION_TYPE"}, mode) {
			m.Leave(s.Whole, "Its mode is {mode}, and no enum, struct or union is found in it.", e.options["mode"])
			continue
		}
		m.Explained = append(m.Explained, s.Whole)
		for _, b := range blocks {
			k := &kind{name: b.name}
			m.kinds[b.name] = k
			switch mode {
			case "MODE_ENUM_TYPE":
				k.scalar = enumOf(b.name, prefixed(b.members(), m.memberPrefix(b.name)), upperSnake(b.name)+"_INVALID")
				m.enums = append(m.enums, k.scalar)
			case "MODE_STRUCT_TYPE":
				k.first = b.text(b.rows[0], "Name")
				later = append(later, func() { k.fields = m.structFields(b) })
			default:
				k.first = "Type"
				m.kinds[b.name+".Type"] = &kind{name: b.name + "Type", scalar: enumOf(b.name+"Type", b.members(), "TYPE_INVALID")}
				later = append(later, func() { k.cases = m.unionCases(b) })
			}
		}
	}
	for _, read := range later {
		read()
	}
}

func (m *migration) memberPrefix(enum string) string {
	if !m.prefixesMembers {
		return ""
	}
	return upperSnake(enum) + "_"
}

func prefixed(members []carry.Member, prefix string) []carry.Member {
	for i, member := range members {
		members[i].Name = prefix + strings.TrimPrefix(member.Name, prefix)
	}
	return members
}

// enumOf gives an enum the member 0, which a blank is, if it has none.
func enumOf(name string, members []carry.Member, zero string) *carry.Scalar {
	at := slices.IndexFunc(members, func(member carry.Member) bool { return member.Number == 0 })
	if at < 0 {
		members, at = append([]carry.Member{{Name: zero}}, members...), 0
	}
	return &carry.Scalar{Name: name, Members: members, Zero: carry.Line(members[at].Name)}
}

var wordStart = lazy.Regexp(`([a-z0-9])([A-Z])|([A-Z])([A-Z][a-z])`)

func upperSnake(name string) string {
	return strings.ToUpper(wordStart().ReplaceAllString(name, "${1}${3}_${2}${4}"))
}

func (m *migration) structFields(b *block) []*field {
	var headings []heading
	for _, row := range b.rows {
		at := b.sheet.At(row.Number(), b.col("Type"))
		headings = append(headings, heading{b.text(row, "Name"), b.text(row, "Type"), b.text(row, "Note"), at})
	}
	return m.parseHeadings(headings, false)
}

// unionCases reads the cases, whose cells Field1, Field2 … have a name, a type and a note on a line each.
func (m *migration) unionCases(b *block) (cases []unionCase) {
	for i, member := range b.members() {
		row := b.rows[i]
		c := unionCase{name: "TYPE_" + upperSnake(member.Name)}
		c.aliases = []string{member.Alias, member.Name, strconv.FormatInt(member.Number, 10)}
		var headings []heading
		for n := 1; b.col("Field"+strconv.Itoa(n)) > 0; n++ {
			col := b.col("Field" + strconv.Itoa(n))
			text := carry.Text(row, col)
			headings = append(headings, heading{lineOf(text, 1), lineOf(text, 2), lineOf(text, 3), b.sheet.At(row.Number(), col)})
		}
		typeName := b.text(row, "Type")
		if fields := m.parseHeadings(headings, false); fields != nil {
			own := cmp.Or(typeName, member.Name)
			c.of = &kind{name: b.name + own, fields: fields}
			m.kinds[b.name+"."+own] = c.of
		} else if typeName != "" {
			c.of = m.kindNamed(typeName, b.name)
		}
		cases = append(cases, c)
	}
	return cases
}

// lineOf returns a line of a cell, or with 0 all of them joined.
func lineOf(text string, line int) string {
	if line == 0 {
		return strings.ReplaceAll(text, "\n", "")
	}
	return strings.TrimSpace(carry.Nth(strings.Split(text, "\n"), line))
}
