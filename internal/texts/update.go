package texts

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/po"
	"github.com/rulesheet/rulesheet/schema"
)

// Update is what a language's PO file should hold.
type Update struct {
	// File is its path, relative to the project file.
	File string
	Data []byte
	// Texts counts its entries in use, and In those in each state.
	Texts int
	In    [Unreadable + 1]int
}

// Updates returns each language's file with an entry for every text of the builds. They must have been read whole.
func Updates(builds []*schema.Build, project string) (updates []Update) {
	languages, seen := builds[0].Spec.Languages, map[identity]bool{}
	texts := lists.Filter(inEvery(builds), func(t Text) bool {
		isNew := !seen[t.identity()]
		seen[t.identity()] = true
		return isNew
	})
	notes := map[[2]*schema.Column][]string{}
	for i, name := range languages.Others {
		file := builds[0].Catalogues[i]
		entries := match(texts, file)
		u := Update{File: languages.File(name), Texts: len(texts)}
		w := file.Rewrite(project, name)
		var used []*po.Entry
		for at := range texts {
			t, e := &texts[at], entries[at]
			declared := [2]*schema.Column{t.Cell, t.Column}
			if _, known := notes[declared]; !known {
				notes[declared] = t.notes()
			}
			w.Add(t.Context, t.Source(), notes[declared], e)
			u.In[stateAfter(t, e)]++
			// Where only its position says that a text replaced another, that one's translation is kept as it was too.
			if e != nil && (e.ID == t.Source() || t.isAlone()) {
				used = append(used, e)
			}
		}
		for _, e := range leftOver(file, used) {
			w.AddObsolete(e)
		}
		u.Data = w.Bytes()
		updates = append(updates, u)
	}
	return updates
}

func stateAfter(t *Text, e *po.Entry) State {
	switch {
	case e == nil || e.Text == "":
		return Missing
	case e.Fuzzy || e.ID != t.Source():
		return Fuzzy
	}
	return Done
}

// isAlone reports whether a build can have no other text in the text's context.
func (t *Text) isAlone() bool {
	isList := func(t *schema.Type) bool { return t.Kind == schema.KindList }
	return (len(t.Table.Key) > 0 || t.Table.Constants) && !t.Cell.Type.Holds(isList)
}

// notes tells a translator what the project file says of a text.
func (t *Text) notes() (lines []string) {
	for _, c := range lists.Distinct([]*schema.Column{t.Cell, t.Column}) {
		lines = slices.AppendSeq(lines, strings.FieldsFuncSeq(c.Doc, func(r rune) bool { return r == '\n' || r == '\r' }))
	}
	for _, constraint := range t.Column.Constraints {
		if name, argument := constraint.Keyword(); name == "maxLength" {
			lines = append(lines, name+": "+argument)
		}
	}
	return lines
}
