// Package digraph finds the cycles and paths of a directed graph whose nodes are numbered from 0. Nothing in it recurses.
package digraph

import "slices"

// Edges appends a node's successors to a list.
type Edges = func(node int, list []int) []int

// Components returns the strongly connected components, each in rising order and after all those that it leads to.
func Components(nodes int, edges Edges) (components [][]int) {
	walk(nodes, edges, func(members []int, _ bool) { components = append(components, sorted(members)) })
	return components
}

// Cyclic returns those of the Components that hold a cycle.
func Cyclic(nodes int, edges Edges) (components [][]int) {
	walk(nodes, edges, func(members []int, cyclic bool) {
		if cyclic {
			components = append(components, sorted(members))
		}
	})
	return components
}

func sorted(members []int) []int {
	members = slices.Clone(members)
	slices.Sort(members)
	return members
}

// visit is a node whose successors are being visited. They lie from first on in a list that all share.
type visit struct {
	rank, lowest, first, next int
	cyclic                    bool
}

// walk is Tarjan's algorithm.
func walk(nodes int, edges Edges, found func(members []int, cyclic bool)) {
	// A node's rank is 0 until it is seen, then its place on the stack from 1, then done once its component is known.
	ranks, done := make([]int, nodes), nodes+1
	var stack, successors []int
	var path []visit
	enter := func(node int) {
		stack = append(stack, node)
		ranks[node] = len(stack)
		path = append(path, visit{rank: len(stack), lowest: len(stack), first: len(successors), next: len(successors)})
		successors = edges(node, successors)
	}
	reach := func(rank int) {
		if len(path) > 0 {
			v := &path[len(path)-1]
			v.lowest = min(v.lowest, rank)
			v.cyclic = v.cyclic || rank == v.rank
			v.next++
		}
	}
	for root := range nodes {
		if ranks[root] == 0 {
			enter(root)
		}
		for len(path) > 0 {
			v := path[len(path)-1]
			if v.next < len(successors) {
				if next := successors[v.next]; ranks[next] == 0 {
					enter(next)
				} else {
					reach(ranks[next])
				}
				continue
			}
			path, successors = path[:len(path)-1], successors[:v.first]
			if v.lowest == v.rank {
				members := stack[v.rank-1:]
				for _, member := range members {
					ranks[member] = done
				}
				found(members, v.cyclic)
				stack, v.lowest = stack[:v.rank-1], done
			}
			reach(v.lowest)
		}
	}
}

// Reached returns some nodes and all that they lead to, nearest first.
func Reached(from []int, edges Edges) (found []int) {
	seen := map[int]bool{}
	for queue := slices.Clone(from); len(queue) > 0; queue = queue[1:] {
		if node := queue[0]; !seen[node] {
			seen[node] = true
			found = append(found, node)
			queue = edges(node, queue)
		}
	}
	return found
}

// Path returns a shortest path between two nodes of a component, with both ends.
func Path(component []int, edges Edges, from, to int) []int {
	before := map[int]int{from: from}
	var successors []int
	for queue := []int{from}; len(queue) > 0 && queue[0] != to; queue = queue[1:] {
		successors = edges(queue[0], successors[:0])
		for _, next := range successors {
			if _, seen := before[next]; !seen && Has(component, next) {
				before[next] = queue[0]
				queue = append(queue, next)
			}
		}
	}
	path := []int{to}
	for node := to; node != from; node = before[node] {
		path = append(path, before[node])
	}
	slices.Reverse(path)
	return path
}

// Has reports whether a node is in a component.
func Has(component []int, node int) bool {
	_, found := slices.BinarySearch(component, node)
	return found
}
