package schema

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// readTags returns a record's edition tags, which are bad if no edition lists one of them.
func readTags(spec *Spec, g *Grid, record int32, owner *Vector) (Value, []diag.Diagnostic) {
	if isBlank(g.cell(record, g.tagSlot)) {
		return Null(), nil
	}
	reader := g.reader(tagsColumn(g.Table), newParser(Reading{}))
	tags := reader.read(record, owner)
	known := spec.tags()
	for i := range tags.Len() {
		if tag := tags.Part(i).text; !slices.Contains(known, tag) {
			hint := "Add it to the `tags` of an edition in the project file."
			if len(known) > 0 {
				hint = words.DidYouMean(tag, known) + "Type " + words.Or(known) + ", with | between several; or add it to the `tags` of an edition."
			}
			tags = reader.fail(typeFault(tag, "is not a tag of any edition", hint), &reader.top, g.tagSlot)
			break
		}
	}
	var faults []diag.Diagnostic
	for _, f := range reader.faults {
		f.Column = g.Table.Tags
		faults = append(faults, f.Diagnostic)
	}
	return tags, faults
}

func (s *Spec) tags() []string {
	var tags []string
	for _, edition := range s.Editions {
		tags = append(tags, edition.Tags...)
	}
	slices.Sort(tags)
	return slices.Compact(tags)
}

// admits reports whether a row with these tags is in the edition; nil is the plain build.
func (e *Edition) admits(tags Value) bool {
	for i := range tags.Len() {
		if e != nil && slices.Contains(e.Tags, tags.Part(i).text) {
			return true
		}
	}
	return tags.IsNull()
}

// pick returns the rows that an edition has, and their faults.
func (s *sheetRows) pick(edition *Edition) (*Rows, []diag.Diagnostic) {
	rows := s.Rows
	if s.tags != nil {
		rows = s.picked(edition)
	}
	faults := slices.Clone(s.sheetFaults)
	for _, f := range s.rowFaults {
		// A row with a misspelt tag is in no build, but is meant for one.
		if s.tags == nil || edition.admits(s.tags.At(f.row)) || s.tags.At(f.row).IsBad() {
			faults = append(faults, f.Diagnostic)
		}
	}
	return rows, faults
}

func (s *sheetRows) picked(edition *Edition) *Rows {
	rows := &Rows{Table: s.Table, Incomplete: s.Incomplete, grids: s.grids, whole: s, keys: &keyIndex{}}
	kept := make([]int, 0, s.Len())
	for row, from := range s.origins {
		tags := s.tags.At(row)
		rows.Incomplete = rows.Incomplete || tags.IsBad()
		if edition.admits(tags) {
			kept, rows.origins = append(kept, row), append(rows.origins, from)
		}
	}
	if len(kept) == s.Len() {
		return s.Rows
	}
	for _, vector := range s.columns {
		rows.columns = append(rows.columns, vector.pick(kept))
	}
	return rows
}

// Omitted finds a value among the rows that their tags keep out of this build.
func (r *Rows) Omitted(c *Column, value Value) (tags []string, place diag.Place, ok bool) {
	if r.whole == nil {
		return nil, place, false
	}
	row, ok := r.whole.Column(c).Index().Find(value)
	if !ok {
		return nil, place, false
	}
	list := r.whole.tags.At(row)
	for i := range list.Len() {
		tags = append(tags, list.Part(i).text)
	}
	return tags, r.whole.Place(row, c), tags != nil
}

// checkUnreadTags warns of a column of tags that this table takes for notes, which would put its tagged rows in every build.
func (b *binder) checkUnreadTags(names *matcher) {
	g := b.grid
	for _, note := range names.All {
		if !note.IsNote() || !slices.ContainsFunc(b.spec.Tables, func(t *Table) bool { return header.Normal(t.Tags) == header.Normal(note.Text) }) {
			continue
		}
		if _, _, filled := b.firstValueIn(note.Slot, note.Slot); filled && g.Table.Tags == "" && g.Table.Name != "" {
			b.found = append(b.found, diag.Diagnostic{
				Code: diag.UnknownColumn, Severity: diag.Warning, Table: g.Table.Name, Place: g.headerPlace(note.Slot), Column: note.Text, Value: note.Text,
				Message: "The column " + words.Quote(note.Text) + " holds edition tags in other tables, but " + b.tableName() + " does not read it, so its tagged rows are in every build.",
				Hint:    "Add `tags: " + words.Quote(note.Text) + "` to the table at " + b.spec.Place(g.Table.Line).String() + ", or rename the column if it holds notes.",
			})
		}
	}
}
