package schema

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/internal/badcell"
	"github.com/rulesheet/rulesheet/schema/internal/celltext"
)

// readTags returns a record's edition tags, which are bad if no edition lists one of them.
func readTags(spec *Spec, g *Grid, record int32, owner *Vector) (tags Value, found []diag.Diagnostic) {
	layout := g.layouts[tagsName]
	if !g.isFilled(record, layout) {
		return Null(), nil
	}
	reader := g.readerWith(tagsColumn(g.Table), newParser(Reading{}))
	tags = reader.read(record, owner)
	known := spec.tags()
	for i := range tags.Len() {
		if tag := tags.Part(i).text; !slices.Contains(known, tag) {
			hint := message.New("Add it to the `tags` of an edition in the project file.")
			if len(known) > 0 {
				hint = message.Join(message.DidYouMean(tag, known),
					message.New("Type {tags:or}, with | between several; or add it to the `tags` of an edition.", known))
			}
			tags = reader.fail(badcell.New(tag, message.New("{@cell} is not a tag of any edition."), hint), &reader.top, layout.first())
			break
		}
	}
	for _, p := range reader.problems {
		p.Column = g.Table.Tags
		found = append(found, p.Diagnostic())
	}
	return tags, found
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

// inEdition returns the rows that an edition has, and what is wrong with them.
func (s *sheetRows) inEdition(edition *Edition) (*Rows, []diag.Diagnostic) {
	rows := s.Rows
	if s.tags != nil {
		rows = s.admitted(edition)
	}
	found := slices.Clone(s.general)
	for i, row := range s.badRows {
		// A row with a misspelt tag is in no build, but is meant for one.
		if s.tags == nil || edition.admits(s.tags.At(row)) || s.tags.At(row).IsBad() {
			found = append(found, s.badCells[i])
		}
	}
	return rows, found
}

func (s *sheetRows) admitted(edition *Edition) *Rows {
	kept := make([]int, 0, s.Len())
	for row := range s.Len() {
		if edition.admits(s.tags.At(row)) {
			kept = append(kept, row)
		}
	}
	if len(kept) == s.Len() {
		return s.Rows
	}
	rows := s.pick(kept)
	rows.Incomplete = s.Incomplete || s.tags.HasBad()
	rows.whole = s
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
	tags = r.whole.tagsOf(row)
	return tags, r.whole.Place(row, c), tags != nil
}

func (s *sheetRows) tagsOf(row int) (tags []string) {
	list := s.tags.At(row)
	for i := range list.Len() {
		tags = append(tags, list.Part(i).text)
	}
	return tags
}

// checkUnreadTags warns of a column of tags that this table takes for notes, which would put its tagged rows in every build.
func (b *binder) checkUnreadTags(names *matcher) {
	g := b.grid
	for _, note := range names.All {
		readsTags := func(t *Table) bool { return header.Normal(t.Tags) == header.Normal(note.Text) }
		if !note.IsNote() || !slices.ContainsFunc(b.spec.Tables, readsTags) {
			continue
		}
		if _, filled := b.firstValueIn(note.Slot, note.Slot); filled && g.Table.Tags == "" && g.Table.Name != "" {
			b.add(problem.Problem{
				Code: diag.UnknownColumn, Severity: diag.Warning, Place: g.headerPlace(note.Slot), Column: note.Text, Value: note.Text,
				Message: message.New("The column {header:quoted} holds edition tags in other tables, but table {table} does not read it, so its tagged rows are in every build.",
					note.Text, g.Table.Name),
				Hint: message.New("Add `tags: {header:quoted}` to the table at {place}, or rename the column if it holds notes.",
					note.Text, b.spec.Place(g.Table.Line)),
			})
		}
	}
}

// checkMisspeltTags reports a patch's column of notes that is meant for its tags. A patch may lack
// that column, so nothing else would, and its tagged rows would be applied whatever their tags.
func (b *binder) checkMisspeltTags(names *matcher) {
	g := b.grid
	if !b.isPatch || g.Table.Tags == "" || g.layouts[tagsName] != nil {
		return
	}
	bare := func(name string) string { return header.Normal(strings.TrimLeft(name, "#")) }
	for _, note := range names.All {
		if _, filled := b.firstValueIn(note.Slot, note.Slot); !filled || !note.IsNote() {
			continue
		}
		p := problem.Problem{
			Code: diag.UnknownColumn, Place: g.headerPlace(note.Slot), Column: note.Text, Value: note.Text,
			Message: message.New("The column {header:quoted} is taken for notes, so the patch's rows are applied whatever their tags.",
				note.Text),
			Hint: message.New("If it holds tags, name it {tags:quoted}. If it holds notes, add an empty column of that name.",
				g.Table.Tags),
		}
		wanted := bare(g.Table.Tags)
		if words.Distance(bare(note.Text), wanted) <= len([]rune(wanted))/4 || b.holdsOnlyTags(note.Slot) {
			b.report(p)
		}
	}
}

func (b *binder) holdsOnlyTags(slot int) bool {
	known := append(b.spec.tags(), "")
	isUnknown := func(tag string) bool { return !slices.Contains(known, celltext.Trim(tag)) }
	return !slices.ContainsFunc(b.grid.records, func(record int32) bool {
		return slices.ContainsFunc(strings.Split(celltext.Written(b.grid.cell(record, slot)), "|"), isUnknown)
	})
}
