package odds

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/schema"
)

// names gives each item of a list a name that no other has.
type names struct {
	list  []string
	index map[string]int
}

// newNames gives each item its plain name. Items that would share one get
// their full names, with a number added if even those are equal.
func newNames(count int, plain, full func(i int) string) *names {
	n := &names{list: make([]string, count), index: make(map[string]int, count)}
	shared := map[string]bool{}
	for i := range count {
		name := plain(i)
		if n.has(name) {
			shared[name] = true
		}
		n.list[i], n.index[name] = name, i
	}
	for name := range shared {
		delete(n.index, name)
	}
	numbers := map[string]int{}
	for i := range count {
		if !shared[n.list[i]] {
			continue
		}
		base := full(i)
		name := base
		for n.has(name) {
			numbers[base]++
			name = base + " (" + strconv.Itoa(numbers[base]+1) + ")"
		}
		n.list[i], n.index[name] = name, i
	}
	return n
}

func (n *names) find(name string) (int, bool) {
	i, ok := n.index[name]
	return i, ok
}

func (n *names) has(name string) bool {
	_, ok := n.index[name]
	return ok
}

var slashEscaper = strings.NewReplacer(`\`, `\\`, "/", `\/`)

// joinEscaped joins values with "/", and escapes any "/" within them.
func joinEscaped(values []string) string {
	return strings.Join(lists.Map(values, slashEscaper.Replace), "/")
}

// nameGroups names each group by its first row's values in the columns.
func (g *Grouping) nameGroups(count int, first func(group int) int) *names {
	return newNames(count,
		func(group int) string { return g.Name(first(group)) },
		func(group int) string {
			return joinEscaped(lists.Map(g.By, func(c *schema.Column) string { return c.Type.Text(g.Rows.At(first(group), c)) }))
		})
}

// localNames gives the groups' names with their times as the sheet writes them.
func (g *Grouping) localNames(stored *names, first func(group int) int) *names {
	isTime := func(t *schema.Type) bool { return t.Plain().Kind == schema.KindDateTime }
	if g.Rows.Table.Reading.Zone == nil || !slices.ContainsFunc(g.By, func(c *schema.Column) bool { return c.Type.Holds(isTime) }) {
		return stored
	}
	return newNames(len(stored.list),
		func(group int) string { return g.Rows.LocalName(first(group), g.By) },
		func(group int) string { return stored.list[group] })
}

var (
	plainNumber = lazy.Regexp(`^-[0-9]+(\.[0-9]+)?$`)
	// In a spreadsheet, =, +, - and @ start a formula, in their full-width forms too. # starts a comment or an error.
	riskyStart = lazy.Regexp(`^[=+\-@＝＋－＠#]`)
)

// ClaimCell returns a name as a sheet of claims should hold it. One that a
// spreadsheet would run, or a reader would trim, goes between apostrophes.
func ClaimCell(name string) string {
	risky := riskyStart().MatchString(name) && !plainNumber().MatchString(name)
	if risky || strings.TrimSpace(name) != name || ClaimName(name) != name {
		return "'" + name + "'"
	}
	return name
}

// ClaimName undoes ClaimCell.
func ClaimName(cell string) string {
	if len(cell) >= 2 && cell[0] == '\'' && cell[len(cell)-1] == '\'' {
		return cell[1 : len(cell)-1]
	}
	return cell
}
