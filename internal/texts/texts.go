// Package texts puts a table's texts beside their translations, whether those are in
// PO files or in columns. The check, a language's build, `texts` and the page all ask it.
package texts

import (
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/po"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// Text is something that players read, in the source language. It is never empty.
type Text struct {
	Table *schema.Table
	Row   int
	// Cell is the table's column that holds it, and Column is that or the field that declares it.
	Cell, Column *schema.Column
	Value        schema.Value
	// Context is its msgctxt, if PO files translate it.
	Context string
	// path is the end of that, which leads from the cell to the text.
	path string
}

// Source returns its words.
func (t *Text) Source() string { return t.Value.Str() }

// Set is those of a table's texts that are translated in one way.
type Set struct {
	Rows      *schema.Rows
	Texts     []Text
	Languages []*Language
}

// Language holds the translations of a set.
type Language struct {
	Name string
	// Column has them in a table with `translations`. Otherwise it is nil, and File is the path of their PO file.
	Column *schema.Column
	File   string

	catalogue *po.File
	// entries has each text's, or nil.
	entries []*po.Entry
}

// State says how far a translation has come. Only one that is Done is used.
type State uint8

// The states.
const (
	Done State = iota
	Missing
	// Fuzzy is marked for a translator to look at.
	Fuzzy
	// Outdated was made for another source text.
	Outdated
	// Unreadable is in a cell or a file that has a fault, which has been reported.
	Unreadable
)

// Of returns a table's sets: one for its columns that say `translate`, and one for its `translations`.
func Of(b *schema.Build, rows *schema.Rows) (sets []*Set) {
	if set := inFiles(b, rows); set != nil {
		sets = append(sets, set)
	}
	if declared := rows.Table.Translations; declared != nil {
		set := &Set{Rows: rows, Texts: make([]Text, 0, rows.Len())}
		for row := range rows.Len() {
			if value := rows.At(row, declared.Source); value.IsSet() && value.Str() != "" {
				set.Texts = append(set.Texts, Text{rows.Table, row, declared.Source, declared.Source, value, "", ""})
			}
		}
		set.Languages = lists.Map(declared.Into, func(c *schema.Column) *Language { return &Language{Name: c.Name, Column: c} })
		sets = append(sets, set)
	}
	return sets
}

func inFiles(b *schema.Build, rows *schema.Rows) *Set {
	if b.Catalogues == nil || !slices.ContainsFunc(rows.Table.Columns, (*schema.Column).Translated) {
		return nil
	}
	set := &Set{Rows: rows, Texts: appendTexts(nil, rows)}
	for i, name := range b.Spec.Languages.Others {
		file := b.Catalogues[i]
		set.Languages = append(set.Languages,
			&Language{Name: name, File: b.Spec.Languages.File(name), catalogue: file, entries: match(set.Texts, file)})
	}
	return set
}

// appendTexts adds the texts that PO files translate, in the order of [schema.Rows.MapTexts].
func appendTexts(texts []Text, rows *schema.Rows) []Text {
	texts = slices.Grow(texts, rows.Len()*lists.Count(rows.Table.Columns, (*schema.Column).Translated))
	row, key, slash := -1, "", ""
	rows.MapTexts(func(c *schema.Column, path string, part schema.Part) string {
		if part.Row != row && len(rows.Table.Key) > 0 {
			row, key, slash = part.Row, rows.Name(part.Row, rows.Table.Key), "/"
		}
		context := rows.Table.Name + "/" + key + slash + c.Name + path
		texts = append(texts, Text{rows.Table, part.Row, c, part.Column, part.Value, context, path})
		return part.Value.Str()
	})
	return texts
}

// Translation returns what a language has for the text at a position, whatever its state.
func (s *Set) Translation(text int, in *Language) (string, State) {
	if in.Column != nil {
		switch value := s.Rows.At(s.Texts[text].Row, in.Column); {
		case value.IsBad():
			return "", Unreadable
		case value.Str() == "":
			return "", Missing
		default:
			return value.Str(), Done
		}
	}
	switch e := in.entries[text]; {
	case in.catalogue.Fault != nil:
		return "", Unreadable
	case e == nil || e.Text == "" || e.Obsolete:
		return "", Missing
	case e.ID != s.Texts[text].Source():
		return e.Text, Outdated
	case e.Fuzzy:
		return e.Text, Fuzzy
	default:
		return e.Text, Done
	}
}

// Start returns the position of the first text that is in a row or after it.
func (s *Set) Start(row int) int {
	at, _ := slices.BinarySearchFunc(s.Texts, row, func(t Text, row int) int { return t.Row - row })
	return at
}

// Entry returns a text's entry in a language's PO file, or nil. It may be obsolete, or of an earlier source text.
func (l *Language) Entry(text int) *po.Entry {
	if l.entries == nil {
		return nil
	}
	return l.entries[text]
}

// SourcePlace returns the cell of the text at a position.
func (s *Set) SourcePlace(text int) diag.Place {
	t := &s.Texts[text]
	return s.Rows.PartPlace(t.Row, t.Cell, t.Value)
}

// Place returns the cell or the line of a translation. If its PO file has no entry for it, that is the whole file.
func (s *Set) Place(text int, in *Language) diag.Place {
	if in.Column != nil {
		return s.Rows.Place(s.Texts[text].Row, in.Column)
	}
	place := diag.Place{File: in.File}
	if e := in.entries[text]; e != nil {
		place.Line = int(e.Line)
	}
	return place
}

// Translated returns the rows of a set from PO files, with each translation that is done in place of its text.
func (s *Set) Translated(in *Language) *schema.Rows {
	next := -1
	return s.Rows.MapTexts(func(_ *schema.Column, _ string, part schema.Part) string {
		next++
		if translation, state := s.Translation(next, in); state == Done {
			return translation
		}
		return part.Value.Str()
	})
}

// CheckLanguage fails if a language is named, and is none of the project's.
func CheckLanguage(spec *schema.Spec, language string) error {
	if language == "" {
		return nil
	}
	if spec.Languages == nil && slices.ContainsFunc(spec.Tables, func(t *schema.Table) bool { return t.Translations != nil }) {
		return message.Error("--language is for texts in PO files. A table with `translations` has all its languages in every build, so leave it out")
	}
	if spec.Languages == nil {
		return message.Error("there is no language {language:quoted}: {file} has no `languages`. For rulesheet's own messages, use --lang",
			language, spec.File)
	}
	if names := append([]string{spec.Languages.Source}, spec.Languages.Others...); !slices.Contains(names, language) {
		return message.Error("there is no language {language:quoted}.{? {suggestion}} Choose one of {names:or}",
			language, message.DidYouMean(language, names), names)
	}
	return nil
}

// Translate returns a build in a language that CheckLanguage has passed. For none, or the source, it is the same build.
func Translate(b *schema.Build, language string) *schema.Build {
	if language == "" || language == b.Spec.Languages.Source {
		return b
	}
	translated := *b
	translated.Tables = slices.Clone(b.Tables)
	file := b.Catalogues[slices.Index(b.Spec.Languages.Others, language)]
	for i, rows := range b.Tables {
		set := &Set{Rows: rows, Texts: appendTexts(nil, rows)}
		translated.Tables[i] = set.Translated(&Language{catalogue: file, entries: match(set.Texts, file)})
	}
	return &translated
}
