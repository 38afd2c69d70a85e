package odds

import (
	"errors"
	"slices"
	"sync"

	"github.com/rulesheet/rulesheet/internal/base/exact"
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

// Line is the odds of one outcome. No two lines of a table share both Group and Outcome.Name.
type Line struct {
	Table   *schema.Table
	Meaning Meaning
	// Group is the group's name, and GroupLabel what players call it, or empty.
	Group, GroupLabel string
	Outcome           Outcome
	// Chance is that of winning it at least once in an opening, of ever passing
	// the step, or of a hit in the long run. It is nil if it passes
	// MaxChanceDigits, or if Loops is set.
	Chance *exact.Rat
	// Expected is the mean amount, tries or pulls.
	Expected exact.Rat
	// Loops says that circular nesting can be reached from the group.
	Loops bool
}

// What Group and Line return besides a limit, which is a *diag.Diagnostic.
var (
	ErrNoGroup   = errors.New("no such group")
	ErrNoOutcome = errors.New("no such outcome")
	// ErrUnsound says that the answer depends on a fault, which has been reported.
	ErrUnsound = errors.New("the odds depend on a faulty cell")
)

// Odds works out a build's odds as they are asked for, and remembers them. It is safe for concurrent use.
type Odds struct {
	build *schema.Build
	sound Sound

	mutex  sync.Mutex
	tables map[*schema.Table]*tableOdds
}

// New prepares to answer for a build. It computes nothing yet.
func New(build *schema.Build, sound Sound) *Odds {
	return &Odds{build: build, sound: sound, tables: map[*schema.Table]*tableOdds{}}
}

// Has reports whether a table declares something that has odds.
func Has(t *schema.Table) bool { return t.Pool != nil || t.Chain != nil || t.Pity != nil }

// Tables returns the names of the tables that have odds.
func Tables(spec *schema.Spec) []string {
	var list []string
	for _, table := range spec.Tables {
		if Has(table) {
			list = append(list, table.Name)
		}
	}
	return list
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
	if err := o.table(t).admitsAll(); err != nil {
		return nil, err
	}
	for _, s := range o.table(t).sections {
		for group := range s.groupCount() {
			more, err := s.linesOf(group)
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
	sections := o.table(t).sections
	for i, s := range sections {
		for _, name := range s.names.list {
			if !slices.ContainsFunc(sections[:i], func(earlier *section) bool { _, ok := earlier.names.find(name); return ok }) {
				list = append(list, name)
			}
		}
	}
	return list
}

// Group returns the lines of one group. A pool's outcomes are in order of first
// appearance, and include those that are listed but cannot be won, at 0.
func (o *Odds) Group(t *schema.Table, name string) ([]Line, error) {
	defer o.lock()()
	var lines []Line
	err := o.table(t).each(name, func(s *section, group int) error {
		more, err := s.linesOf(group)
		lines = append(lines, more...)
		return err
	})
	return lines, err
}

// Line returns one line, and computes little else.
func (o *Odds) Line(t *schema.Table, groupName, outcome string) (Line, error) {
	defer o.lock()()
	var found *Line
	err := o.table(t).each(groupName, func(s *section, group int) (err error) {
		if found == nil {
			found, err = s.lineOf(group, outcome)
		}
		return err
	})
	if found != nil {
		return *found, nil
	}
	if err == nil {
		err = ErrNoOutcome
	}
	return Line{}, err
}

// Outcomes returns the names of a sound group's outcomes, without computing their odds.
func (o *Odds) Outcomes(t *schema.Table, groupName string) []string {
	defer o.lock()()
	var list []string
	_ = o.table(t).each(groupName, func(s *section, group int) error { // a missing group has no outcomes
		if s.sound(group) {
			list = append(list, s.outcomeNames(group)...)
		}
		return nil
	})
	return list
}

// NamedPool is a pool with the names that its lines use.
type NamedPool struct {
	*Pool
	odds    *Odds
	section *section
}

// Pool returns the model of a table that declares a pool.
func (o *Odds) Pool(t *schema.Table) *NamedPool {
	defer o.lock()()
	table := o.table(t)
	return &NamedPool{table.pool.Pool, o, table.sections[0]}
}

// GroupName returns the name of one of Groups, and what players call it, or "".
func (p *NamedPool) GroupName(group int) (name, label string) {
	return p.section.names.list[group], p.section.label(group)
}

// GroupNamed returns the index in Groups of the one with that name.
func (p *NamedPool) GroupNamed(name string) (group int, ok bool) { return p.section.names.find(name) }

// OutcomeOf returns what an entry wins: nothing, unless its Kind is Win and its cells are sound.
func (p *NamedPool) OutcomeOf(e *Entry) Outcome {
	if e.Kind != Win || e.Faults.Has(UnknownPrize|NoSuchGroup) {
		return Outcome{}
	}
	defer p.odds.lock()()
	outcomes := p.odds.table(p.Rows.Table).pool.outcomes
	return outcomes.describe(outcomes.of(e))
}

func (o *Odds) lock() (unlock func()) {
	o.mutex.Lock()
	return o.mutex.Unlock
}
