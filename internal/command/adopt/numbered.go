package adopt

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/command/adopt/plan"
	"github.com/rulesheet/rulesheet/schema"
)

var numberedHeader = lazy.Regexp(`^(.*\pL.*?)(\d+)(\]?|[ _.]?\pL{2,})$`)

// series is columns whose headers differ only in a number that counts up: Skill1, Skill2.
type series struct {
	pattern string
	columns []*column
	from    int
}

// joinNumberedColumns makes a list of each series, or one list of structs of several that take turns: Item1, Prob1, Item2, Prob2.
func (t *table) joinNumberedColumns() {
	all := t.findSeries()
	for len(all) > 0 {
		size := 1
		for size < len(all) && all[size].takesTurnsWith(all[size-1], all[0]) {
			size++
		}
		t.joinSeries(all[:size])
		all = all[size:]
	}
}

func (t *table) findSeries() []*series {
	var all []*series
	byPattern, broken := map[string]*series{}, map[*series]bool{}
	for _, c := range t.columns {
		parts := numberedHeader().FindStringSubmatch(c.header)
		if parts == nil || t.layout == "constants" {
			continue
		}
		// The first group is greedy, and may have taken all but the last digit.
		stem := strings.TrimRight(parts[1], "0123456789")
		number, _ := strconv.Atoi(parts[1][len(stem):] + parts[2])
		pattern := stem + header.NumberMark + parts[3]
		s := byPattern[header.Normal(pattern)]
		if s == nil {
			s = &series{pattern: pattern, from: number}
			byPattern[header.Normal(pattern)] = s
			all = append(all, s)
		}
		isPlain := c.isSingle() && c.nth == 0 && c.fallback == "" && !slices.Contains(t.key, c)
		follows := number == s.from+len(s.columns) && (len(s.columns) == 0 || c.audience == s.columns[0].audience)
		broken[s] = broken[s] || !isPlain || !follows
		s.columns = append(s.columns, c)
	}
	return lists.Filter(all, func(s *series) bool { return !broken[s] && s.from <= 1 && len(s.columns) > 1 && s.kind() != nil })
}

// kind returns the type that all the filled columns have, or nil.
func (s *series) kind() *schema.Type {
	filled := lists.Filter(s.columns, func(c *column) bool { return len(c.distinct) > 0 })
	if len(filled) == 0 {
		return s.columns[0].kind
	}
	if !lists.All(filled, func(c *column) bool { return c.kind.Kind == filled[0].kind.Kind }) {
		return nil
	}
	return filled[0].kind
}

func (s *series) takesTurnsWith(previous, first *series) bool {
	return s.from == first.from && len(s.columns) == len(first.columns) && s.columns[0].col == previous.columns[0].col+1 &&
		s.columns[0].col < first.columns[1].col && s.columns[0].audience == first.columns[0].audience
}

func (s *series) name() string {
	return nameOf(strings.ReplaceAll(s.pattern, header.NumberMark, " "))
}

// joinSeries leaves the columns apart if a row skips an entry, which a list would close up.
func (t *table) joinSeries(group []*series) {
	first := group[0]
	holds := func(entry, row int) bool {
		return slices.ContainsFunc(group, func(s *series) bool { return s.columns[entry].byRow[row] != blank })
	}
	isFull := true
	for row := range t.rows {
		for entry := 1; entry < len(first.columns); entry++ {
			if holds(entry, row) && !holds(entry-1, row) {
				return
			}
		}
		isFull = isFull && holds(len(first.columns)-1, row)
	}
	// Where every row fills them all, only brackets or an amount beside each show that x1 and x2 are a list.
	hasAmount := len(group) > 1 && slices.ContainsFunc(group, func(s *series) bool { return mentions(s.name(), measureWords) })
	if isFull && !hasAmount && !strings.HasSuffix(first.pattern, "]") || len(group) == 1 && len(first.name()) < 3 {
		return
	}
	at := slices.Index(t.columns, first.columns[0])
	list := &column{name: first.name(), col: first.columns[0].col, kind: scalar(schema.KindStruct), gathered: numbered}
	list.audience, list.byRow = first.columns[0].audience, first.columns[0].byRow
	remark := message.New("the columns {first:quoted} to {last:quoted}",
		first.columns[0].header, group[len(group)-1].columns[len(first.columns)-1].header)
	taken := map[string]bool{}
	for _, s := range group {
		field := *s.columns[0]
		field.name, field.header, field.kind = plan.UniqueName(s.name(), taken), s.pattern, s.kind()
		field.optional, field.remark = s.lacksSome(holds), message.Text{}
		field.absorb(numbered, s.columns[1:])
		list.fields = append(list.fields, &field)
	}
	if len(group) == 1 {
		list = list.fields[0]
	} else {
		list.name = cmp.Or(sharedStart(list.fields), first.name()+"s")
	}
	list.remark = remark
	t.columns[at] = list
	t.columns = slices.DeleteFunc(t.columns, func(c *column) bool {
		return slices.ContainsFunc(group, func(s *series) bool { return slices.Contains(s.columns, c) })
	})
	t.keepNameApart(list)
}

// lacksSome reports whether an entry that other series fill is blank in this one.
func (s *series) lacksSome(holds func(entry, row int) bool) bool {
	for entry, c := range s.columns {
		for row, index := range c.byRow {
			if index == blank && holds(entry, row) {
				return true
			}
		}
	}
	return false
}

// sharedStart takes the first word off the fields' names, and returns it, if they all have it and go on.
func sharedStart(fields []*column) string {
	word, _, _ := strings.Cut(fields[0].name, "_")
	if !lists.All(fields, func(c *column) bool { return strings.HasPrefix(c.name, word+"_") }) {
		return ""
	}
	for _, c := range fields {
		c.owner, c.name = word, strings.TrimPrefix(c.name, word+"_")
	}
	return word
}

func (t *table) keepNameApart(c *column) {
	for slices.ContainsFunc(t.columns, func(other *column) bool { return other != c && strings.EqualFold(other.name, c.name) }) {
		c.name += "_list"
	}
}

// joinFields makes a struct of the columns cost.item and cost.count.
func (t *table) joinFields() {
	for i := 0; i < len(t.columns) && t.layout != "constants"; i++ {
		first := t.columns[i]
		name, _, _ := strings.Cut(first.header, ".")
		isPart := func(c *column) bool { return strings.HasPrefix(c.header, name+".") }
		parts := lists.Filter(t.columns[i:], isPart)
		isField := func(c *column) bool {
			return c.isSingle() && c.nth == 0 && !c.fill && c.audience == first.audience && nameOf(c.header[len(name):]) != ""
		}
		if len(parts) < 2 || parts[0] != first || nameOf(name) == "" || !lists.All(parts, isField) || slices.Contains(t.key, first) {
			continue
		}
		whole := &column{name: nameOf(name), col: first.col, kind: scalar(schema.KindStruct), audience: first.audience, fields: parts}
		whole.byRow = first.byRow
		taken := map[string]bool{}
		for _, c := range parts {
			c.owner, c.name = whole.name, plan.UniqueName(nameOf(c.header[len(name)+1:]), taken)
		}
		t.columns[i] = whole
		t.columns = slices.DeleteFunc(t.columns, isPart)
		t.keepNameApart(whole)
	}
}
