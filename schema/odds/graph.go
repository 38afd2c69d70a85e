package odds

import "slices"

// cyclicComponents returns a graph's strongly connected components that hold a
// cycle, each in rising order. The function edges appends a node's successors to a list.
// It is Tarjan's algorithm.
func cyclicComponents(nodes int, edges func(node int, list []int) []int) (components [][]int) {
	// A node's rank is 0 until it is seen, then its place on the stack from 1, then done once its component is known.
	ranks, done := make([]int, nodes), nodes+1
	// The nodes being visited share one list of successors.
	var stack, successors []int
	var visit func(node int) (lowest int)
	visit = func(node int) (lowest int) {
		if ranks[node] != 0 {
			return ranks[node]
		}
		stack = append(stack, node)
		rank, first, cyclic := len(stack), len(successors), false
		ranks[node], lowest = rank, rank
		successors = edges(node, successors)
		for at := first; at < len(successors); at++ {
			reached := visit(successors[at])
			lowest = min(lowest, reached)
			cyclic = cyclic || reached == rank
		}
		successors = successors[:first]
		if lowest < rank {
			return lowest
		}
		members := stack[rank-1:]
		for _, member := range members {
			ranks[member] = done
		}
		if cyclic {
			components = append(components, slices.Sorted(slices.Values(members)))
		}
		stack = stack[:rank-1]
		return done
	}
	for node := range nodes {
		visit(node)
	}
	return components
}

func isMember(component []int, node int) bool {
	_, found := slices.BinarySearch(component, node)
	return found
}
