package odds

import (
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/schema"
)

// names gives each of a list of different things a name of its own.
type names struct {
	list  []string
	index map[string]int
}

// newNames gives each thing its plain name, unless another has that too. Those
// get their full names, and where even these are alike, a number.
func newNames(count int, plain, full func(i int) string) *names {
	n := &names{list: make([]string, count), index: make(map[string]int, count)}
	shared := map[string]bool{}
	for i := range count {
		name := plain(i)
		if _, taken := n.index[name]; taken {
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
		for _, taken := n.index[name]; taken; _, taken = n.index[name] {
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

var slashEscaper = strings.NewReplacer(`\`, `\\`, "/", `\/`)

// joinEscaped joins values so that a "/" in one of them is told from one between them.
func joinEscaped(values []string) string {
	for i, value := range values {
		values[i] = slashEscaper.Replace(value)
	}
	return strings.Join(values, "/")
}

// nameGroups names each group by its first row's values in the columns.
func nameGroups(rows *schema.Rows, by []*schema.Column, count int, first func(group int) int) *names {
	return newNames(count,
		func(group int) string { return rows.Name(first(group), by) },
		func(group int) string {
			values := make([]string, len(by))
			for i, column := range by {
				values[i] = column.Type.Text(rows.At(first(group), column))
			}
			return joinEscaped(values)
		})
}

func (p *Pool) groupNames() *names {
	return nameGroups(p.Rows, p.By, len(p.Groups), func(group int) int { return p.Groups[group].Row })
}

// Name returns the name of a row's group: its values, joined with "/".
func (g *Grouping) Name(row int) string { return g.Rows.Name(row, g.By) }
