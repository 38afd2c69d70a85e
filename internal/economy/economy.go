// Package economy reads a build's exchanges, and finds the loops that gain and the exchanges that can never be made.
// The check and the page both ask it.
package economy

import (
	"slices"
	"strings"
	"sync"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/odds"
)

// Economy is a build's exchanges. Things are known by their numbers in it.
type Economy struct {
	// Exchanges is in the order of the tables, their declarations and their rows.
	Exchanges []*Exchange
	// Faults lists what kept rows from being exchanges, other than errors that have been reported.
	Faults []Fault

	build   *schema.Build
	odds    *odds.Odds
	things  []odds.Thing
	numbers map[odds.Thing]int
	free    []int
	// doubtful says that a fault may hide some way to get something.
	doubtful bool
	// named gives each table's rows by their keys. It is made when first asked for.
	named map[*schema.Table]func() map[string]int
}

// Exchange is what one row trades. No count in it is 0.
type Exchange struct {
	Rows     *schema.Rows
	Row      int
	Pay, Get []Part
	// Limited says that it can be used only so often.
	Limited bool
	// OwnKey says that its only cost is its row's key, as in a column of selling prices.
	OwnKey bool
}

// Part is so much of a thing, or so many openings of a box.
type Part struct {
	Thing int
	Count exact.Rat
	// Box is zero unless the part is got, and is a pool's group. Wins then has what one opening wins on average.
	Box  odds.Box
	Wins []Amount
	// ThingCell and CountCell are zero where the project file gives the thing or the count.
	ThingCell, CountCell Cell
}

// Cell is a column, and its value in a row or a piece of that.
type Cell struct {
	Column *schema.Column
	Value  schema.Value
}

// Amount is so much of a thing.
type Amount struct {
	Thing int
	Count exact.Rat
}

// Fault is a problem with a row of a table. If it has a place, that is a line of the project file.
type Fault struct {
	Rows   *schema.Rows
	Row    int
	Column *schema.Column
	problem.Problem
}

// New reads the exchanges. It leaves out those with a cell that is not sound.
func New(build *schema.Build, chances *odds.Odds, sound odds.Sound) *Economy {
	e := &Economy{build: build, odds: chances, numbers: map[odds.Thing]int{}, named: map[*schema.Table]func() map[string]int{}}
	for _, rows := range build.Tables {
		e.named[rows.Table] = sync.OnceValue(func() map[string]int { return rowsByKey(rows) })
	}
	r := &reader{Economy: e, sound: sound, boxes: map[odds.Box]opening{}, fixed: map[schema.FixedThing]*fixedThing{}}
	for _, rows := range build.Tables {
		for _, spec := range rows.Table.Exchanges {
			r.readTable(rows, spec)
		}
	}
	r.readFree()
	return e
}

func rowsByKey(rows *schema.Rows) map[string]int {
	named := map[string]int{}
	for row := rows.Len() - 1; row >= 0 && rows.Table.Key != nil; row-- {
		named[rows.Name(row, rows.Table.Key)] = row
	}
	return named
}

func (e *Economy) number(thing odds.Thing) int {
	number, known := e.numbers[thing]
	if !known {
		number = len(e.things)
		e.numbers[thing] = number
		e.things = append(e.things, thing)
	}
	return number
}

// ID returns a thing's name with its table, as the project file writes it.
func (e *Economy) ID(thing int) string { return e.things[thing].String() }

// Name returns what a message calls a thing. A key that is a number says little, so it gets its row's name or its table's.
func (e *Economy) Name(thing int) message.Text {
	t := e.things[thing]
	if t.Table == nil || strings.Trim(t.Name, "-0123456789") != "" {
		return message.Verbatim(t.Name)
	}
	if row, found := e.named[t.Table]()[t.Name]; found && t.Column == nil {
		if label := odds.RowLabel(e.build.Rows(t.Table), row); label != "" {
			return message.New("{label} ({key})", label, t.Name)
		}
	}
	return message.Verbatim(t.String())
}

// Say words an amount: "3 ore".
func (e *Economy) Say(a Amount) message.Text {
	return message.New("{count} {thing}", Figure(a.Count), e.Name(a.Thing))
}

// SayPart words so many times a part: "6 ore", or "2 openings of crate".
func (e *Economy) SayPart(p Part, times exact.Rat) message.Text {
	count := p.Count.Mul(times)
	switch {
	case p.Box.Table == nil:
		return e.Say(Amount{p.Thing, count})
	case count.Cmp(one) == 0:
		return message.New("1 opening of {box}", e.Name(p.Thing))
	}
	return message.New("{count} openings of {box}", Figure(count), e.Name(p.Thing))
}

var one = exact.Int(1)

// Figure writes a count: in full if a few decimals will do, else rounded with a mark that says so.
func Figure(count exact.Rat) string {
	if count.Mul(exact.Int(1_000_000)).IsInt() {
		return odds.RoundedTo(count, 24)
	}
	return "≈" + odds.Rounded(count)
}

// tally adds up amounts, and keeps their things in order of first appearance.
type tally struct {
	amounts []Amount
	places  map[int]int
}

func (t *tally) add(thing int, count exact.Rat) {
	if t.places == nil {
		t.places = map[int]int{}
	}
	if place, known := t.places[thing]; known {
		t.amounts[place].Count = t.amounts[place].Count.Add(count)
		return
	}
	t.places[thing] = len(t.amounts)
	t.amounts = append(t.amounts, Amount{thing, count})
}

// addParts adds so many times some parts, with each box as its mean wins.
func (t *tally) addParts(parts []Part, times exact.Rat) {
	for _, p := range parts {
		count := p.Count.Mul(times)
		if p.Box.Table == nil {
			t.add(p.Thing, count)
		}
		for _, won := range p.Wins {
			t.add(won.Thing, won.Count.Mul(count))
		}
	}
}

func (t *tally) addExchange(x *Exchange, times exact.Rat) {
	t.addParts(x.Pay, times.Neg())
	t.addParts(x.Get, times)
}

func (t *tally) changes() []Amount {
	return lists.Filter(t.amounts, func(a Amount) bool { return a.Count.Sign() != 0 })
}

// Opens reports whether the exchange gets a box.
func (x *Exchange) Opens() bool {
	return slices.ContainsFunc(x.Get, func(p Part) bool { return p.Box.Table != nil })
}
