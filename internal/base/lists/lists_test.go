package lists_test

import (
	"fmt"
	"strconv"

	"github.com/rulesheet/rulesheet/internal/base/lists"
)

func Example() {
	numbers := []int{3, 2, 3, 1}
	isOdd := func(n int) bool { return n%2 == 1 }
	fmt.Printf("%q %v %v\n", lists.Map(numbers, strconv.Itoa), lists.Filter(numbers, isOdd), lists.Distinct(numbers))
	fmt.Println(lists.Count(numbers, isOdd), lists.All(numbers, isOdd), numbers)
	fmt.Println(lists.Map(nil, strconv.Itoa) == nil, lists.Filter([]int{2}, isOdd) == nil)
	fmt.Println(*lists.Find([]*int{new(2), new(5), new(7)}, func(n *int) bool { return isOdd(*n) }))
	// Output:
	// ["3" "2" "3" "1"] [3 3 1] [3 2 1]
	// 3 false [3 2 3 1]
	// true true
	// 5
}
