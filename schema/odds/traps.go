package odds

import "slices"

// Linked reports whether every step's chance and fallback are known.
func Linked(steps []Step) bool {
	return !slices.ContainsFunc(steps, func(s Step) bool { return !s.Known || s.Fallback == NoSuchStep })
}

// next returns where a try at a step can lead. End stands for finishing too.
func next(steps []Step, i int) (places []int) {
	if steps[i].Chance.Sign() > 0 {
		if i+1 < len(steps) {
			places = append(places, i+1)
		} else {
			places = append(places, End)
		}
	}
	if steps[i].Chance.Cmp(one) < 0 {
		places = append(places, steps[i].Fallback)
	}
	return places
}

// Traps returns, for each set of steps that once entered is never left, its
// steps in order. The last of them never passes. The steps must be Linked.
func Traps(steps []Step) [][]int {
	all := circles(len(steps), func(step int, places []int) []int {
		return append(places, slices.DeleteFunc(next(steps, step), func(place int) bool { return place == End })...)
	})
	return slices.DeleteFunc(all, func(circle []int) bool {
		for _, step := range circle {
			for _, place := range next(steps, step) {
				if _, inside := slices.BinarySearch(circle, place); !inside {
					return true
				}
			}
		}
		return false
	})
}
