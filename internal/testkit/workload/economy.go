package workload

import (
	"math/rand/v2"
	"slices"
)

// Recipe trades some things for others. It names no thing twice.
type Recipe struct{ Pay, Get []Part }

// Part is so many of a thing.
type Part struct {
	Thing int
	Count int64
}

// Economies lists the kinds that Economy makes:
//
//	crafting  raw things are bought for money, the others are made from earlier ones, and all sell for a little less
//	web       any things make any others, at a loss of less than one of the last thing made
//	refunds   a web in which a fifth of the recipes break even, and can be undone
//	even      a web in which every recipe breaks even
//	ring      each thing turns into the next at no loss, among recipes of near neighbours
var Economies = []string{"crafting", "web", "refunds", "even", "ring"}

// Economy returns recipes that link all the things, and never gain at some hidden prices. Thing 0 is money.
func Economy(kind string, things, recipes int, seed uint64) []Recipe {
	e := &economy{Rand: rand.New(rand.NewPCG(seed, 1)), prices: []int64{1}}
	for range things - 1 {
		e.prices = append(e.prices, 1+e.Int64N(200))
	}
	var all []Recipe
	for i := 0; len(all) < recipes; i++ {
		thing := i % things
		anyThing := func() int { return e.IntN(things) }
		switch {
		case kind == "crafting" && thing == 0:
		case kind == "crafting" && i < things:
			all = append(all, Recipe{[]Part{{thing, 1}}, []Part{{0, max(1, e.prices[thing]*9/10)}}})
		case kind == "crafting" && thing <= things/10:
			all = append(all, Recipe{[]Part{{0, e.prices[thing] + e.Int64N(3)}}, []Part{{thing, 1}}})
		case kind == "crafting":
			all = append(all, e.recipe(thing, 1, false, func() int { return e.IntN(thing) }))
		case kind == "ring" && i < things:
			next := (thing + 1) % things
			all = append(all, Recipe{[]Part{{thing, e.prices[next]}}, []Part{{next, e.prices[thing]}}})
		case kind == "ring":
			all = append(all, e.recipe(thing, 1, false, func() int { return (thing + 1 + e.IntN(8)) % things }))
		case kind == "refunds" && i%10 == 0:
			r := e.recipe(thing, 1, true, anyThing)
			all = append(all, r, Recipe{r.Get, r.Pay})
		default:
			all = append(all, e.recipe(thing, 1+e.IntN(2), kind == "even", anyThing))
		}
	}
	return all[:recipes]
}

type economy struct {
	*rand.Rand
	prices []int64
}

// recipe makes a thing, and perhaps one other, from up to three that pick chooses.
func (e *economy) recipe(made, outputs int, even bool, pick func() int) (r Recipe) {
	used := []int{made}
	part := func() Part {
		thing := pick()
		for slices.Contains(used, thing) {
			thing = pick()
		}
		used = append(used, thing)
		return Part{thing, 1 + e.Int64N(5)}
	}
	var value int64
	for range outputs - 1 {
		r.Get = append(r.Get, part())
		value -= r.Get[0].Count * e.prices[r.Get[0].Thing]
	}
	for range 1 + e.IntN(3) {
		p := part()
		r.Pay, value = append(r.Pay, p), value+p.Count*e.prices[p.Thing]
	}
	for ; value < e.prices[made]; value += e.prices[r.Pay[0].Thing] {
		r.Pay[0].Count++
	}
	if even {
		for _, side := range [][]Part{r.Pay, r.Get} {
			for i := range side {
				side[i].Count *= e.prices[made]
			}
		}
		value *= e.prices[made]
	}
	r.Get = append(r.Get, Part{made, value / e.prices[made]})
	return r
}
