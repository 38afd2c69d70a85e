package odds

import (
	"slices"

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
		chance, chanceSound := c.cells.at(row, c.Spec.Chance)
		fallback, fallbackSound := c.cells.at(row, c.Spec.Fallback)
		step := Step{Row: row, Fallback: End, Known: chanceSound && fallbackSound}
		if chanceSound {
			step.Chance = c.Spec.Chance.Type.Exact(chance)
		}
		if fallbackSound && fallback.IsSet() {
			step.Fallback = c.stepNumbered(rows, c.Spec.Fallback.Type.Exact(fallback))
		}
		steps[i] = step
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

var one = exact.Int(1)
