// Package odds models what tables mean, and works out their exact odds. One
// model of each meaning feeds its check, its odds and the generated code, so
// the three cannot disagree.
//
// It is a stage of the compiler. Programs call schema/project.
package odds

import (
	"cmp"
	"errors"
	"sync"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
)

// Meaning is what a line gives the odds of.
type Meaning uint8

// The meanings that have odds.
const (
	OfPool Meaning = iota
	OfChain
	OfPity
)

// meanings has the setting that declares each of them, and the function that prepares its odds.
var meanings = [...]struct {
	name       string
	newSection func(*Odds, *schema.Rows, sections) *section
}{
	OfPool:  {"pool", poolSection},
	OfChain: {"chain", chainSection},
	OfPity:  {"pity", pitySection},
}

// Line is the odds of one outcome. No two lines of a table share both Group and Outcome.Name.
type Line struct {
	Table   *schema.Table
	Meaning Meaning
	// Group is the group's name, and GroupLabel what players call it, or empty.
	Group, GroupLabel string
	// LocalGroup is Group with its times as the sheet writes them.
	LocalGroup string
	Outcome    Outcome
	// Chance is that of winning it at least once in an opening, of ever passing
	// the step, or of a hit in the long run. It is nil if it passes
	// MaxChanceDigits, or if Loops is set.
	Chance *exact.Rat
	// Expected is the mean amount, tries or pulls.
	Expected exact.Rat
	// Loops says that a cycle of nesting can be reached from the group.
	Loops bool
	// Worth marks the line of a group's mean worth, which is Expected. It has no outcome and no chance.
	Worth bool
}

// Outcome is what a line of odds is about.
type Outcome struct {
	// Name is what a claim calls it. Different things never share one: see docs/odds.md.
	Name string
	// LocalName is Name with its times as the sheet writes them, or empty if that is the same.
	LocalName string
	// Label is what players call it, from the name column of the row that it refers to; or empty.
	Label string
	// Table and Row are the row that it refers to: a ref's target, a chain's
	// step, a banner, or the pool's own row if its key is the outcome. Table is
	// nil if there is none.
	Table *schema.Table
	Row   int
	// Featured marks a banner's featured prize, as against any hit.
	Featured bool
}

// What Group and Line return besides a limit, which is a *diag.Diagnostic.
var (
	ErrNoGroup   = message.Error("no such group")
	ErrNoOutcome = message.Error("no such outcome")
	// ErrUnsound says that the answer depends on a fault, which has been reported.
	ErrUnsound = message.Error("the odds depend on a faulty cell")
	// ErrEndless says that pools of several tables open one another in a cycle that does not die out.
	ErrEndless = message.Error("the pools open one another without end")
)

// Odds works out a build's odds as they are asked for, and remembers them. It is safe for concurrent use.
type Odds struct {
	build *schema.Build
	sound Sound

	mutex  sync.Mutex
	tables map[*schema.Table]sections
	pools  map[*schema.Table]*NamedPool
	graphs map[graphKey]*graph
	// owners finds the table of a column. It is made when first needed.
	owners func() map[*schema.Column]*schema.Table
}

// New prepares to answer for a build. It computes nothing yet.
func New(build *schema.Build, sound Sound) *Odds {
	return &Odds{
		build: build, sound: sound,
		tables: map[*schema.Table]sections{}, pools: map[*schema.Table]*NamedPool{}, graphs: map[graphKey]*graph{},
		owners: sync.OnceValue(func() map[*schema.Column]*schema.Table { return columnOwners(build.Spec) }),
	}
}

// Has reports whether a table declares something that has odds.
func Has(t *schema.Table) bool { return len(meaningsOf(t)) > 0 }

func meaningsOf(t *schema.Table) (list []Meaning) {
	for _, declared := range t.Meanings() {
		for meaning, entry := range meanings {
			if entry.name == declared.Name {
				list = append(list, Meaning(meaning))
			}
		}
	}
	return list
}

// table returns a table's sections. The lock must be held.
func (o *Odds) table(t *schema.Table) sections {
	if _, prepared := o.tables[t]; !prepared {
		var table sections
		for _, meaning := range meaningsOf(t) {
			s := meanings[meaning].newSection(o, o.build.Rows(t), table)
			s.meaning = meaning
			table = append(table, s)
		}
		o.tables[t] = table
	}
	return o.tables[t]
}

// Tables returns the names of the tables that have odds.
func Tables(spec *schema.Spec) []string {
	return lists.Map(lists.Filter(spec.Tables, Has), func(t *schema.Table) string { return t.Name })
}

// All returns the lines of every table, in the project file's order.
func (o *Odds) All() ([]Line, error) {
	var lines []Line
	for _, table := range o.build.Spec.Tables {
		more, err := o.Table(table)
		if err != nil {
			return nil, err
		}
		lines = append(lines, more...)
	}
	return lines, nil
}

// Table returns a table's lines: groups in order of first appearance, those
// reached only by nesting too. It leaves out the groups that are not sound.
func (o *Odds) Table(t *schema.Table) ([]Line, error) {
	defer o.lock()()
	var lines []Line
	if err := o.table(t).checkLineLimit(); err != nil {
		return nil, err
	}
	for _, s := range o.table(t) {
		for group := range s.names.list {
			more, err := s.answer(group, source.lines)
			if err != nil && !errors.Is(err, ErrUnsound) {
				return nil, err
			}
			lines = append(lines, more...)
		}
	}
	return lines, nil
}

// Groups returns the names of a table's groups.
func (o *Odds) Groups(t *schema.Table) []string {
	defer o.lock()()
	var list []string
	for _, s := range o.table(t) {
		list = append(list, s.names.list...)
	}
	return lists.Distinct(list)
}

// LocalGroup returns a group's name with its times as the sheet writes them. Group and Line take either name.
func (o *Odds) LocalGroup(t *schema.Table, name string) string {
	defer o.lock()()
	for _, s := range o.table(t) {
		if group, ok := s.names.find(name); ok {
			return s.local.list[group]
		}
	}
	return name
}

// Group returns the lines of one group. A pool's outcomes are in order of first
// appearance, and include those that are listed but cannot be won, at 0.
func (o *Odds) Group(t *schema.Table, name string) ([]Line, error) {
	defer o.lock()()
	return o.table(t).find(name, source.lines)
}

// Line returns one line, and computes little else.
func (o *Odds) Line(t *schema.Table, groupName, outcome string) (Line, error) {
	defer o.lock()()
	// No two sections share an outcome's name, so a fault in a later one does not matter once the line is found.
	lines, err := o.table(t).find(groupName, func(s source, group int) ([]Line, limit) { return s.line(group, outcome) })
	if len(lines) > 0 {
		return lines[0], nil
	}
	return Line{}, cmp.Or(err, ErrNoOutcome)
}

// Outcomes returns the names of a sound group's outcomes, without computing their odds.
func (o *Odds) Outcomes(t *schema.Table, groupName string) []string {
	defer o.lock()()
	var list []string
	for _, s := range o.table(t) {
		if group, ok := s.find(groupName); ok && s.sound(group) {
			list = append(list, s.outcomeNames(group)...)
		}
	}
	return list
}

func (o *Odds) lock() (unlock func()) {
	o.mutex.Lock()
	return o.mutex.Unlock
}
