package diff

import (
	"fmt"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/project"
)

// CompareEditions returns what each edition changes beyond the plain build's
// changes, so that an edit to a patch or a tagged row is not missed.
func CompareEditions(old, new *project.Project, plain *Changes) []*Changes {
	var list []*Changes
	var oldPlain *schema.Build
	if old != nil {
		oldPlain = old.Build
		for _, edition := range old.Spec.Editions {
			if new.Spec.Edition(edition.Name) == nil {
				plain.note("Edition {edition} is removed.", edition.Name)
			}
		}
	}
	plainTables := pairTables(oldPlain, new.Build)
	isPlain := func(t *Table) bool {
		same := func(other *Table) bool { return other.Old == t.Old && other.New == t.New }
		return slices.ContainsFunc(plainTables, same) && !readsOthers(t.Old) && !readsOthers(t.New)
	}
	for _, edition := range new.Spec.Editions {
		var changes *Changes
		if old != nil && old.Spec.Edition(edition.Name) != nil {
			was, is := old.Edition(edition.Name), new.Edition(edition.Name)
			changes = compare(was, is, slices.DeleteFunc(pairTables(was, is), isPlain))
			changes.subtract(plain)
		} else {
			changes = Compare(new.Build, new.Edition(edition.Name))
			changes.note("Edition {edition} is new, so it is compared with the plain build.", edition.Name)
		}
		changes.Edition = edition.Name
		if len(changes.Tables)+len(changes.Odds)+len(changes.Notes) > 0 {
			list = append(list, changes)
		}
	}
	return list
}

// subtract drops what the plain build's changes already say.
func (c *Changes) subtract(plain *Changes) {
	c.Notes = slices.DeleteFunc(c.Notes, func(note message.Text) bool {
		return slices.ContainsFunc(plain.Notes, func(other message.Text) bool { return other.ID() == note.ID() })
	})
	c.Tables = slices.DeleteFunc(c.Tables, func(t *Table) bool {
		at := slices.IndexFunc(plain.Tables, func(other *Table) bool { return other.Name == t.Name })
		if at < 0 {
			return false
		}
		said := map[string]int{}
		for _, row := range plain.Tables[at].Rows {
			said[plain.Tables[at].identity(row)]++
		}
		t.Change = Changed
		t.Was, t.Columns = "", nil
		t.Rows = slices.DeleteFunc(t.Rows, func(row Row) bool {
			identity := t.identity(row)
			said[identity]--
			return said[identity] >= 0
		})
		return len(t.Rows) == 0
	})
	said := make(map[moveID]Move, len(plain.Odds))
	for _, move := range plain.Odds {
		said[move.identity()] = move
	}
	c.Odds = slices.DeleteFunc(c.Odds, func(move Move) bool {
		other := said[move.identity()]
		return sameFigures(move.Old, other.Old) && sameFigures(move.New, other.New)
	})
}

func (t *Table) identity(r Row) string {
	text := fmt.Appendf(nil, "%s %q", r.Change, t.Key(r))
	for _, cell := range t.Cells(r) {
		text = cell.New.AppendJSON(append(cell.Old.AppendJSON(fmt.Appendf(text, " %q", cell.Column)), ' '))
	}
	return string(text)
}

type moveID struct {
	table, group, outcome string
	worth                 bool
}

func (m Move) identity() moveID {
	line := m.Line()
	return moveID{line.Table.Name, line.Group, line.Outcome.Name, line.Worth}
}
