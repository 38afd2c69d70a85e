package odds

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/digraph"
	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/schema"
)

// Chain is a table of upgrades that are tried in turn.
type Chain struct {
	*Series
	Spec *schema.Chain
}

// Step is one upgrade. Passing it leads to the next, or completes the chain.
type Step struct {
	Row    int
	Chance exact.Rat
	// Fallback is the index of the step that a failure leads to, or End, or NoSuchStep.
	Fallback int
	// Known is false if the chance or the fallback is unsound.
	Known bool
}

// The fallbacks that are not steps.
const (
	End        = -1
	NoSuchStep = -2
)

// NewChain orders the rows of a table that declares a chain by their steps.
func NewChain(rows *schema.Rows, sound Sound) *Chain {
	spec := rows.Table.Chain
	return &Chain{Series: newSeries(cells{rows, sound}, spec.Group, spec.Step), Spec: spec}
}

// Steps returns the steps of one of Groups, in order.
func (c *Chain) Steps(group int) []Step {
	rows := c.Groups[group]
	steps := make([]Step, len(rows))
	for i, row := range rows {
		chance, chanceSound := c.cells.number(row, c.Spec.Chance)
		fallback, fallbackSound := c.cells.at(row, c.Spec.Fallback)
		steps[i] = Step{Row: row, Chance: chance, Fallback: End, Known: chanceSound && fallbackSound}
		if fallbackSound && fallback.IsSet() {
			steps[i].Fallback = c.stepNumbered(rows, c.Spec.Fallback.Type.Exact(fallback))
		}
	}
	return steps
}

func (c *Chain) stepNumbered(rows []int, number exact.Rat) int {
	at, found := slices.BinarySearchFunc(rows, number, func(row int, number exact.Rat) int {
		return c.Spec.Step.Type.Exact(c.Rows.At(row, c.Spec.Step)).Cmp(number)
	})
	if !found {
		return NoSuchStep
	}
	return at
}

// Linked reports whether every step's chance and fallback are known.
func Linked(steps []Step) bool {
	return !slices.ContainsFunc(steps, func(s Step) bool { return !s.Known || s.Fallback == NoSuchStep })
}

// successors returns where a try at a step can lead. End stands for finishing too.
func successors(steps []Step, i int) (list []int) {
	if steps[i].Chance.Sign() > 0 && i+1 < len(steps) {
		list = append(list, i+1)
	} else if steps[i].Chance.Sign() > 0 {
		list = append(list, End)
	}
	if steps[i].Chance.Cmp(one) < 0 {
		list = append(list, steps[i].Fallback)
	}
	return list
}

// Traps returns each absorbing set of steps, which once entered is never left,
// in order. Its last step never passes. The steps must be Linked.
func Traps(steps []Step) [][]int {
	components := digraph.Cyclic(len(steps), func(step int, list []int) []int {
		return append(list, slices.DeleteFunc(successors(steps, step), func(next int) bool { return next == End })...)
	})
	return slices.DeleteFunc(components, func(component []int) bool {
		leaves := func(next int) bool { return !digraph.Has(component, next) }
		return slices.ContainsFunc(component, func(step int) bool { return slices.ContainsFunc(successors(steps, step), leaves) })
	})
}
