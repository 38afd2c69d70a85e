package diff

import (
	"slices"
	"strconv"

	"github.com/rulesheet/rulesheet/codegen"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/project"
)

// The codes of breaking changes.
const (
	EnumNumber  = "enum-number"
	EnumRemoved = "enum-removed"
	KeyRemoved  = "key-removed"
	KeyMoved    = "key-moved"
	Schema      = "schema"
)

// Break is a change that would harm the programs or the saves that are already out.
type Break struct {
	Code string
	// Edition is set if the plain build does not have the break.
	Edition string
	Message message.Text
}

// breakFinder reports each cause once, in the first build that has it.
type breakFinder struct {
	changes *Changes
	// outputs are the old version's.
	outputs []schema.Output
	edition string
	found   []Break
	// keys has the table and the key of each that is gone or moved, and reasons what programs would say.
	keys    map[[2]string]bool
	reasons map[string]bool
}

// findBreaks takes the changes between the two projects' own builds, and adds its notes to them. It never returns nil.
func findBreaks(old, new *project.Project, changes *Changes, allEditions bool) ([]Break, error) {
	f := &breakFinder{changes: changes, found: []Break{}, keys: map[[2]string]bool{}, reasons: map[string]bool{}}
	if old == nil {
		return f.found, nil
	}
	f.outputs = old.Spec.Outputs
	f.enums()
	if old.Spec.Snapshot < 2 && new.Spec.Snapshot == 2 && !lacksGo(old.Spec) {
		changes.note("Snapshots are now in format 2, which a program refuses if its rulesheet knew only format 1. " +
			"Release a program that is generated from this version before you send one.")
	}
	err := f.builds(old.Build, new.Build)
	for _, edition := range old.Spec.Editions {
		if err == nil && allEditions && new.Spec.Edition(edition.Name) != nil {
			f.edition = edition.Name
			err = f.builds(old.Edition(edition.Name), new.Edition(edition.Name))
		}
	}
	return f.found, err
}

func (f *breakFinder) add(code string, template message.Template, args ...any) {
	f.found = append(f.found, Break{code, f.edition, message.New(template, args...)})
}

func (f *breakFinder) enums() {
	for _, e := range f.changes.Enums {
		for _, m := range e.Members {
			switch m.Change {
			case Changed:
				f.add(EnumNumber, "Member {member} of {enum} was {old} and is now {new}, so saved numbers change their meaning. "+
					"Give it its old number, and put new members last.", m.Name, e.Name, *m.Old, *m.New)
			case Removed:
				f.add(EnumRemoved, "Member {member} of {enum} is gone, but saves may hold it. "+
					"Keep it as number {number}, even if no row uses it.", m.Name, e.Name, *m.Old)
			default:
			}
		}
	}
}

func (f *breakFinder) builds(old, new *schema.Build) error {
	for _, t := range pairTables(old, new) {
		if t.Old != nil && (t.Old.Table.Permanent || t.New != nil && t.New.Table.Permanent) {
			f.removedKeys(t)
		}
		if t.Old != nil && t.Old.Table.Names != nil && t.New != nil && !t.New.Incomplete && len(t.New.Table.Key) > 0 {
			f.namedKeys(t)
		}
	}
	if lacksGo(old.Spec) {
		old, new = inFormat2(old), inFormat2(new)
	}
	if err := f.refusals(old, new, nil); err != nil {
		return err
	}
	for _, target := range old.Spec.Targets {
		now := new.Spec.Target(target.Name)
		if now == nil {
			if f.edition == "" {
				f.changes.note("Target {target} is removed, so its programs get no new snapshots.", target.Name)
			}
			continue
		}
		if err := f.refusals(old.ForTarget(target), new.ForTarget(now), target); err != nil {
			return err
		}
	}
	return nil
}

func (f *breakFinder) refusals(old, new *schema.Build, target *schema.Target) error {
	reasons, err := codegen.Refusals(old, new)
	if slices.ContainsFunc(f.outputs, func(out schema.Output) bool { return out.Language == "typescript" && out.Target == target }) {
		reasons = append(reasons, oversizedInts(old, new)...)
	}
	name := ""
	if target != nil {
		name = target.Name
	}
	for _, reason := range reasons {
		if !f.reasons[reason] {
			f.reasons[reason] = true
			f.add(Schema, "A program{? for {target}} that was built from the old version would refuse the new snapshot: {reason}.",
				name, reason)
		}
	}
	return err
}

func (f *breakFinder) removedKeys(t *Table) {
	key := t.Old.Table.Key
	switch {
	case len(key) == 0 || t.New != nil && t.New.Incomplete:
		return
	case t.New == nil || len(t.New.Table.Key) == 0:
		if whole := [2]string{t.Name}; !f.keys[whole] && t.Old.Len() > 0 {
			f.keys[whole] = true
			f.add(KeyRemoved, "Table {table} is permanent, and all its keys are gone, but saves may hold them. "+
				"Keep the table and its `key`; if it is renamed, add `was`.", t.Name)
		}
		return
	}
	kept := keysOf(t.New)
	for row := range t.Old.Len() {
		if !kept[keyText(t.Old, row)] && f.claim(t, row) {
			f.add(KeyRemoved, "Key {key} is gone from the permanent table {table}, but saves may hold it. "+
				"Put back the row that was at {place}.", t.Old.LocalName(row, key), t.Name, t.Old.Place(row, key[0]))
		}
	}
}

// namedKeys finds the constants from `names` that no longer lead to their rows. Load cannot, since they are compiled in.
func (f *breakFinder) namedKeys(t *Table) {
	kept, named := keysOf(t.New), map[string]int{}
	for row := range t.New.Len() {
		named[constantOf(t.New, row)] = row
	}
	for row := range t.Old.Len() {
		name, key := constantOf(t.Old, row), keyText(t.Old, row)
		now, isNamed := named[name]
		switch {
		case name == "":
		case isNamed && keyText(t.New, now) != key && f.claim(t, row):
			f.add(KeyMoved, "The name {name} in {table} stood for key {old} and now stands for {new}, "+
				"but released programs have the old key compiled in. Put that key back at {place}.",
				name, t.Name, t.Old.Name(row, t.Old.Table.Key), t.New.Name(now, t.New.Table.Key), t.New.Place(now, t.New.Table.Key[0]))
		case !kept[key] && f.claim(t, row):
			f.add(KeyRemoved, "Key {key} is gone from {table}, but released programs have it as the constant for {name}. "+
				"Put back the row that was at {place}. To remove it later, first release a program in which it has no name.",
				t.Old.Name(row, t.Old.Table.Key), t.Name, name, t.Old.Place(row, t.Old.Table.Key[0]))
		}
	}
}

// constantOf returns the name that `names` gives a row's key, or "".
func constantOf(rows *schema.Rows, row int) string {
	column := rows.Table.Names
	if column == nil || rows.At(row, column).IsBad() || slices.ContainsFunc(rows.Key(row), schema.Value.IsBad) {
		return ""
	}
	return column.Type.Text(rows.At(row, column))
}

// claim reports whether an old row has a sound key that no break has named yet, and counts it as named.
func (f *breakFinder) claim(t *Table, row int) bool {
	key := [2]string{t.Name, keyText(t.Old, row)}
	if f.keys[key] || slices.ContainsFunc(t.Old.Key(row), schema.Value.IsBad) {
		return false
	}
	f.keys[key] = true
	return true
}

func keysOf(rows *schema.Rows) map[string]bool {
	keys := make(map[string]bool, rows.Len())
	for row := range rows.Len() {
		keys[keyText(rows, row)] = true
	}
	return keys
}

// keyText is the same for equal keys, even if a column's type has been widened.
func keyText(rows *schema.Rows, row int) string {
	var text []byte
	for _, column := range rows.Table.Key {
		text = strconv.AppendQuote(text, column.Type.Text(rows.At(row, column)))
	}
	return string(text)
}
