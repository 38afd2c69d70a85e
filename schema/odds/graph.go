package odds

import "slices"

// circles returns a graph's strongly connected components that hold a cycle,
// each in rising order. The function edges appends the nodes that one leads to.
func circles(nodes int, edges func(node int, list []int) []int) [][]int {
	search := circleSearch{edges: edges, rank: make([]int, nodes)}
	for node := range nodes {
		if search.rank[node] == 0 {
			search.visit(node)
		}
	}
	return search.circles
}

// circleSearch is Tarjan's algorithm.
type circleSearch struct {
	edges func(node int, list []int) []int
	// rank is 0 for a node not yet seen, its place on the stack from 1, or past any place once settled.
	rank  []int
	stack []int
	// ahead holds the edges of the nodes being visited.
	ahead   []int
	circles [][]int
}

func (s *circleSearch) visit(node int) (lowest int) {
	s.stack = append(s.stack, node)
	rank, circular := len(s.stack), false
	s.rank[node], lowest = rank, rank
	first := len(s.ahead)
	s.ahead = s.edges(node, s.ahead)
	for at := first; at < len(s.ahead); at++ {
		reached := s.rank[s.ahead[at]]
		if reached == 0 {
			reached = s.visit(s.ahead[at])
		}
		lowest, circular = min(lowest, reached), circular || reached == rank
	}
	s.ahead = s.ahead[:first]
	if lowest < rank {
		return lowest
	}
	settled, members := len(s.rank)+1, s.stack[rank-1:]
	for _, member := range members {
		s.rank[member] = settled
	}
	if circular {
		s.circles = append(s.circles, slices.Sorted(slices.Values(members)))
	}
	s.stack = s.stack[:rank-1]
	return settled
}
