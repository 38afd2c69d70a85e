package check

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema"
)

// mayBeUnread reports whether a dangling ref may well mean a row whose cell could not be read.
// That cell has been reported, and fixing it fixes the ref.
func mayBeUnread(p *Pass, targets []schema.RefTarget, part schema.Part) bool {
	return slices.ContainsFunc(targets, func(target schema.RefTarget) bool {
		if !p.run.unread[target.Table.Name] {
			return false
		}
		if p.Build.Rows(target.Table).Incomplete {
			return true
		}
		meant := memo(p, unreadIn(target), func() intended { return intendedBy(p.Build, target) })
		return meant.all || meant.texts[part.Type.Text(part.Value)]
	})
}

type unreadIn schema.RefTarget

// intended holds the dangling values that a target's bad cells may stand for.
type intended struct {
	all   bool
	texts map[string]bool
}

const (
	// maxEdits is how many letters a mistyped key may be off from the ref that means it.
	maxEdits = 2
	// maxComparisons bounds the matching of bad cells to dangling refs.
	maxComparisons = 1_000_000
)

// intendedBy matches each bad cell with the dangling refs that are spelt most like it, so that "10O2" excuses
// refs to 1002 but not to 9999. Cells that resemble none, such as #REF!, excuse the rest if there are enough
// to go round. A blank may be no key at all, and excuses only the number that its neighbours leave out.
func intendedBy(build *schema.Build, target schema.RefTarget) intended {
	rows := build.Rows(target.Table)
	meant := intended{texts: map[string]bool{}}
	var unread, skipped []string
	for row := range rows.Len() {
		switch value := rows.At(row, target.Column); {
		case !value.IsBad():
		case value.Str() != "":
			unread = append(unread, value.Str())
		case rows.OwnPlace(row, target.Column).Col == 0:
			// The sheet lacks the column.
			return intended{all: true}
		case target.Column.Type.IsInteger():
			skipped = append(skipped, numberBeside(rows, target.Column, row)...)
		}
	}
	var dangling []string
	if unread != nil {
		dangling = danglingInto(build, target)
	}
	if len(unread)*len(dangling) > maxComparisons {
		return intended{all: true}
	}
	for _, number := range skipped {
		meant.texts[number] = true
	}
	spare := 0
	for _, text := range unread {
		nearest := nearestTexts(text, dangling)
		if nearest == nil {
			spare++
		}
		for _, near := range nearest {
			meant.texts[near] = true
		}
	}
	meant.all = spare > 0 && lists.Count(dangling, func(text string) bool { return !meant.texts[text] }) <= spare
	return meant
}

// numberBeside returns the numbers that would carry on from the rows above and below.
func numberBeside(rows *schema.Rows, c *schema.Column, row int) (texts []string) {
	for _, step := range []int{-1, 1} {
		if other := row + step; other >= 0 && other < rows.Len() && rows.At(other, c).IsSet() {
			texts = append(texts, c.Type.Exact(rows.At(other, c)).Sub(exact.Int(int64(step))).Text())
		}
	}
	return texts
}

func nearestTexts(text string, candidates []string) (nearest []string) {
	least := min(maxEdits, len(text)-1)
	for _, candidate := range candidates {
		if gap := len(candidate) - len(text); gap > maxEdits || -gap > maxEdits {
			continue
		}
		distance := words.Distance(text, candidate)
		if distance < least {
			nearest, least = nil, distance
		}
		if distance == least {
			nearest = append(nearest, candidate)
		}
	}
	return nearest
}

// danglingInto lists the values that refs look for in the target, and find nowhere.
func danglingInto(build *schema.Build, target schema.RefTarget) (texts []string) {
	eachRefInto(build, target.Table, func(_ *schema.Rows, part schema.Part, into schema.RefTarget) {
		if into == target && !resolves(build, part.Type.Ref.TargetsFor(part.By), part.Value) {
			texts = append(texts, part.Type.Text(part.Value))
		}
	})
	slices.Sort(texts)
	return slices.Compact(texts)
}

// refersTo selects the refs that can point into a table.
func refersTo(table *schema.Table) func(*schema.Type) bool {
	return func(t *schema.Type) bool {
		return t.Kind == schema.KindRef &&
			slices.ContainsFunc(t.Ref.AllTargets(), func(target schema.RefTarget) bool { return target.Table == table })
	}
}

// eachRefInto visits every set ref that points into a table.
func eachRefInto(build *schema.Build, table *schema.Table, visit func(*schema.Rows, schema.Part, schema.RefTarget)) {
	wanted := refersTo(table)
	for _, rows := range build.Tables {
		for _, column := range rows.Table.Columns {
			rows.Walk(column, func(_ *schema.Column, t *schema.Type) bool { return wanted(t) }, func(part schema.Part) {
				for _, target := range part.Type.Ref.TargetsFor(part.By) {
					if target.Table == table && part.Value.IsSet() {
						visit(rows, part, target)
					}
				}
			})
		}
	}
}
