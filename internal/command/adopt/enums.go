package adopt

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/internal/command/adopt/plan"
	"github.com/rulesheet/rulesheet/schema"
)

const (
	mostMembers = 12
	enumWords   = "type kind rarity quality class category element color colour faction slot tier mode role target 类型 类别 品质 种类"
)

type enum struct {
	name    string
	members []string
}

var memberForm = lazy.Regexp(`^\pL[\pL\pN_-]{0,23}( [\pL\pN]{1,12})?$`)

func (d *draft) findEnums() {
	var all []*enum
	for _, t := range d.tables {
		for _, c := range t.leaves() {
			if members := t.members(c); members != nil {
				c.enum = d.enumFor(t, c, members)
				all = append(all, c.enum)
			}
		}
	}
	for _, e := range lists.Distinct(all) {
		d.Enums = append(d.Enums, plan.Entry{Name: e.name, Value: plan.Sequence(e.members)})
	}
}

// members returns a column's values, if they are a few words that repeat.
func (t *table) members(c *column) (members []string) {
	hinted := mentions(c.name, enumWords) || c.declared.named != ""
	isText := c.kind.Kind == schema.KindString && c.ref == nil && c.declared.scalar == nil && c.has(header.IsWords)
	if !isText || c.isDoubted || !c.remark.IsZero() || slices.Contains(t.key, c) || isIDName(c.name) ||
		mentions(c.name, proseWords+" identifier") {
		return nil
	}
	uses, cells := map[string]int{}, 0
	for _, cell := range c.distinct {
		if cell.spelling == "" {
			continue
		}
		if uses[strings.ToLower(cell.spelling)] == 0 {
			members = append(members, cell.spelling)
		}
		if len(members) > mostMembers || !memberForm().MatchString(cell.spelling) || c.fallback != "" {
			return nil
		}
		uses[strings.ToLower(cell.spelling)] += cell.count
		cells += cell.count
	}
	if repeated := hinted && cells > len(members) || cells >= max(6, 2*len(members)); len(members) < 2 || !repeated {
		return nil
	}
	common := lists.Filter(members, func(member string) bool { return uses[strings.ToLower(member)] >= 3 })
	for _, member := range members {
		suspect := uses[strings.ToLower(member)] == 1 && utf8.RuneCountInString(member) > 3 && !header.HasDigit(member)
		if near, found := words.Nearest(member, common); suspect && found && words.Distance(member, near) == 1 {
			at := slices.IndexFunc(c.distinct, func(cell sample) bool { return cell.spelling == member })
			t.doubt(c.name, "{cell} is {member:quoted}, which is used once: is it a typo for {nearest:quoted}? If so, take it out of the enum.",
				c.distinct[at].address(), member, near)
		}
	}
	return members
}

// enumFor shares an enum between columns of one name whose values overlap.
func (d *draft) enumFor(t *table, c *column, members []string) *enum {
	title := cmp.Or(nameOf(c.declared.named), c.name)
	for _, e := range d.enums[title] {
		added := lists.Filter(members, func(member string) bool {
			return !slices.ContainsFunc(e.members, func(known string) bool { return strings.EqualFold(known, member) })
		})
		if 2*len(added) <= len(members) {
			e.members = append(e.members, added...)
			return e
		}
	}
	name := title
	if d.IsTaken(name) || plan.IsBuiltIn(name) || lists.OneOf(name, "type kind") || !unicode.IsLetter([]rune(name)[0]) {
		name = strings.Join(append(stems(t.name), title), "_")
	}
	e := &enum{name: d.TypeName(name), members: members}
	d.enums[title] = append(d.enums[title], e)
	return e
}
