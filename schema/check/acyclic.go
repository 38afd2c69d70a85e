package check

import (
	"slices"
	"sort"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/digraph"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

var acyclic = &Check{Codes: []diag.Code{diag.RefCycle}, Phase: Rules, Run: checkAcyclic}

// maxSteps is how many steps of a cycle or a loop a message spells out.
const maxSteps = 40

// refGraph has a node for each row of the tables that are acyclic. After those comes one for
// each value that several rows share and a ref names, which leads to them all.
type refGraph struct {
	build  *schema.Build
	tables []*schema.Rows
	// firsts gives the first node of each of the tables, and then the number of rows in all.
	firsts []int
	edges  [][]int32
	// shared gives the node of such a value, by the first row that has it.
	shared     map[*schema.Column]map[int]int
	components [][]int
}

type sharedRefGraph struct{}

func checkAcyclic(p *Pass) {
	if p.Table.Acyclic == nil {
		return
	}
	g := memo(p, sharedRefGraph{}, func() *refGraph { return newRefGraph(p.Build) })
	for _, component := range g.components {
		if rows, _ := g.row(component[0]); rows == p.Rows {
			g.report(p, component)
		}
	}
}

func newRefGraph(build *schema.Build) *refGraph {
	g := &refGraph{build: build, firsts: []int{0}, shared: map[*schema.Column]map[int]int{}}
	g.tables = lists.Filter(build.Tables, func(rows *schema.Rows) bool { return rows.Table.Acyclic != nil })
	for i, rows := range g.tables {
		g.firsts = append(g.firsts, g.firsts[i]+rows.Len())
	}
	g.edges = make([][]int32, g.firsts[len(g.tables)])
	for i, rows := range g.tables {
		for _, c := range rows.Table.Acyclic.Columns {
			rows.Walk(c, isRef, func(part schema.Part) {
				from := g.firsts[i] + part.Row
				g.follow(part, func(to int) { g.edges[from] = append(g.edges[from], int32(to)) })
			})
		}
	}
	g.components = digraph.Cyclic(len(g.edges), g.successors)
	return g
}

func (g *refGraph) successors(node int, list []int) []int {
	for _, to := range g.edges[node] {
		list = append(list, int(to))
	}
	return list
}

// follow visits the nodes that a ref leads to.
func (g *refGraph) follow(part schema.Part, visit func(node int)) {
	for _, target := range part.Type.Ref.TargetsFor(part.By) {
		if target.Table.Acyclic == nil {
			continue
		}
		index, first := indexOf(g.build, target), g.firsts[slices.Index(g.tables, g.build.Rows(target.Table))]
		row, found := index.Find(part.Value)
		if found && index.Repeats() && !target.IsKey() {
			visit(g.sharedValues(target, first)[row])
		} else if found {
			visit(first + row)
		}
	}
}

func (g *refGraph) sharedValues(target schema.RefTarget, first int) map[int]int {
	if g.shared[target.Column] == nil {
		nodes := map[int]int{}
		groups, _ := g.build.Rows(target.Table).Groups([]*schema.Column{target.Column})
		for _, group := range groups {
			nodes[group.Rows[0]] = len(g.edges)
			g.edges = append(g.edges, lists.Map(group.Rows, func(row int) int32 { return int32(first + row) }))
		}
		g.shared[target.Column] = nodes
	}
	return g.shared[target.Column]
}

// row returns the row that a node is, or nil for a shared value.
func (g *refGraph) row(node int) (*schema.Rows, int) {
	if table := sort.SearchInts(g.firsts, node+1) - 1; table < len(g.tables) {
		return g.tables[table], node - g.firsts[table]
	}
	return nil, 0
}

// link is a ref from a row, and the node that it leads to.
type link struct {
	rows   *schema.Rows
	column *schema.Column
	part   schema.Part
	to     int
}

// linkFrom returns the first ref of a row that leads to a wanted node.
func (g *refGraph) linkFrom(node int, wanted func(node int) bool) (first link) {
	rows, row := g.row(node)
	for _, c := range rows.Table.Acyclic.Columns {
		rows.Part(row, c).Walk(isRef, func(part schema.Part) {
			g.follow(part, func(to int) {
				if wanted(to) && (first.rows == nil || rows.EntryPlace(row, c, part.Value).Compare(first.place()) < 0) {
					first = link{rows, c, part, to}
				}
			})
		})
	}
	return first
}

func (l link) place() diag.Place { return l.rows.EntryPlace(l.part.Row, l.column, l.part.Value) }

func (g *refGraph) report(p *Pass, component []int) {
	first := g.linkFrom(component[0], func(node int) bool { return digraph.Has(component, node) })
	links, path := []link{first}, digraph.Path(component, g.successors, first.to, component[0])
	for i, node := range path[:len(path)-1] {
		if rows, _ := g.row(node); rows != nil {
			links = append(links, g.linkFrom(node, func(to int) bool { return to == path[i+1] }))
		}
	}
	// The first row goes by the name that the last one knows it by.
	length, last := len(links), links[len(links)-1]
	links = links[:min(length, maxSteps)]
	name := func(l link) string { return l.part.Type.Text(l.part.Value) }
	names := append([]string{name(last)}, lists.Map(links, name)...)
	if length > len(links) {
		names = append(names, "…", name(last))
	}
	header := func(l link) string { return l.rows.PartHeader(l.part.Row, l.column, l.part.Value) }
	found := problem.Problem{
		Code: diag.RefCycle,
		Hint: message.New("Take one of these references out. The rule is at {setting}.", p.setting(p.Table.Acyclic.Line)),
		Message: message.New("Following {columns:and} from this row leads back to it, in {steps:# step|# steps}: {cycle}.",
			lists.Distinct(lists.Map(links, header)), length, strings.Join(names, " → ")),
	}
	if others := lists.Count(component, func(node int) bool { return node < g.firsts[len(g.tables)] }) - length; others > 0 {
		found.Hint = message.Join(found.Hint,
			message.New("Other cycles tie {count:# more row|# more rows} to this one, and may need mending too.", others))
	}
	for _, l := range links[1:] {
		note := message.New("leads to {name:quoted}", name(l))
		found.Related = append(found.Related, problem.Related{Message: note, Place: l.place()})
	}
	found.Place = first.place()
	p.reportPart(first.column, first.part, found)
}
