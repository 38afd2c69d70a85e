package report

import (
	"encoding/json"
	"slices"
	"strconv"
	"sync"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/texts"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/project"
)

// batchRows is how many rows' entries of PO files make one part, so that the page reads only those that it shows.
const batchRows = 500

// progress is how far a language has come. Each of its texts is counted in one way.
type progress struct {
	Language   string `json:"language"`
	Texts      int    `json:"texts"`
	Done       int    `json:"done"`
	Missing    int    `json:"missing"`
	ToReview   int    `json:"toReview"`
	Faulty     int    `json:"faulty"`
	Unreadable int    `json:"unreadable"`
	Share      figure `json:"share"`
}

// textSet lists texts by their cells. Their words are in the table, or else in batches.
type textSet struct {
	Rows      []int          `json:"rows"`
	Columns   []int          `json:"columns"`
	Languages []textLanguage `json:"languages"`
	// BatchRows is 0 if the translations are in columns.
	BatchRows int `json:"batchRows"`

	set *texts.Set
}

type textLanguage struct {
	Name   string `json:"name"`
	File   string `json:"file,omitempty"`
	Column int    `json:"column"`
	// States has a letter for each text.
	States string `json:"states"`
}

var stateLetters = [...]byte{texts.Done: 'd', texts.Missing: 'm', texts.Fuzzy: 'f', texts.Outdated: 'o', texts.Unreadable: 'u'}

// faultyLetter stands for a translation that is done, but has a problem.
const faultyLetter = 'x'

// textBatch has the words of a set's texts from the position First on.
type textBatch struct {
	First     int            `json:"first"`
	Contexts  []string       `json:"contexts"`
	Sources   []string       `json:"sources"`
	Languages []batchEntries `json:"languages"`
}

type batchEntries struct {
	Texts []string `json:"texts"`
	Lines []int    `json:"lines"`
	// Earlier has the source texts that outdated translations were made for.
	Earlier map[int]string `json:"earlier,omitempty"`
}

func hasEntries(t *schema.Table) bool {
	return slices.ContainsFunc(t.Columns, (*schema.Column).Translated)
}

func hasTexts(t *schema.Table) bool { return t.Translations != nil || hasEntries(t) }

// addTexts adds the parts of each table that has texts. It returns what sums them up.
func (r *Report) addTexts() func() []progress {
	var all []func() []textSet
	for i, rows := range r.Project.Build.Tables {
		if !hasTexts(rows.Table) {
			continue
		}
		name, sets := "texts/"+strconv.Itoa(i), sync.OnceValue(func() []textSet { return textSetsOf(r.Project, rows) })
		all = append(all, sets)
		r.add(name, nil, func() ([]byte, error) { return json.Marshal(sets()) })
		for row := 0; hasEntries(rows.Table) && row < rows.Len(); row += batchRows {
			r.add(name+"/"+strconv.Itoa(row/batchRows), nil, func() ([]byte, error) { return json.Marshal(batchOf(sets()[0].set, row)) })
		}
	}
	return func() []progress {
		return progressOf(slices.Concat(lists.Map(all, func(sets func() []textSet) []textSet { return sets() })...))
	}
}

func textSetsOf(p *project.Project, rows *schema.Rows) []textSet {
	faulted := map[diag.Place]bool{}
	for i := range p.Diagnostics {
		d := &p.Diagnostics[i]
		if d.Table == rows.Table.Name && d.Code != diag.TextMissing && d.Code != diag.TextUnused && isOfShownRows(p, d) {
			faulted[d.Place] = true
		}
	}
	return lists.Map(texts.Of(p.Build, rows), func(set *texts.Set) textSet {
		shown := textSet{Rows: make([]int, len(set.Texts)), Columns: make([]int, len(set.Texts)), set: set}
		for at := range set.Texts {
			shown.Rows[at], shown.Columns[at] = set.Texts[at].Row, set.Texts[at].Cell.Index
		}
		for _, language := range set.Languages {
			in := textLanguage{Name: language.Name, File: language.File, Column: -1, States: statesOf(set, language, faulted)}
			if language.Column != nil {
				in.Column = language.Column.Index
			} else {
				shown.BatchRows = batchRows
			}
			shown.Languages = append(shown.Languages, in)
		}
		return shown
	})
}

func statesOf(set *texts.Set, language *texts.Language, faulted map[diag.Place]bool) string {
	letters := make([]byte, len(set.Texts))
	for at := range letters {
		_, state := set.Translation(at, language)
		letters[at] = stateLetters[state]
		if state == texts.Done && len(faulted) > 0 && faulted[set.Place(at, language)] {
			letters[at] = faultyLetter
		}
	}
	return string(letters)
}

func batchOf(set *texts.Set, row int) textBatch {
	first, end := set.Start(row), set.Start(row+batchRows)
	batch := textBatch{First: first, Languages: make([]batchEntries, len(set.Languages))}
	for at := first; at < end; at++ {
		batch.Contexts = append(batch.Contexts, set.Texts[at].Context)
		batch.Sources = append(batch.Sources, set.Texts[at].Source())
	}
	for i, language := range set.Languages {
		entries := batchEntries{Earlier: map[int]string{}}
		for at := first; at < end; at++ {
			translation, state := set.Translation(at, language)
			entries.Texts = append(entries.Texts, translation)
			entries.Lines = append(entries.Lines, set.Place(at, language).Line)
			if state == texts.Outdated {
				entries.Earlier[at-first] = language.Entry(at).ID
			}
		}
		batch.Languages[i] = entries
	}
	return batch
}

// progressOf lists the languages in the order in which they first come.
func progressOf(sets []textSet) (all []progress) {
	for _, set := range sets {
		for _, language := range set.Languages {
			at := slices.IndexFunc(all, func(p progress) bool { return p.Language == language.Name })
			if at < 0 {
				at = len(all)
				all = append(all, progress{Language: language.Name})
			}
			all[at].add(language.States)
		}
	}
	return all
}

func (p *progress) add(states string) {
	var counts [256]int
	for _, letter := range []byte(states) {
		counts[letter]++
	}
	count := func(state texts.State) int { return counts[stateLetters[state]] }
	p.Texts += len(states)
	p.Done += count(texts.Done)
	p.Missing += count(texts.Missing)
	p.ToReview += count(texts.Fuzzy) + count(texts.Outdated)
	p.Faulty += counts[faultyLetter]
	p.Unreadable += count(texts.Unreadable)
	// It is rounded down, so that 100% means all.
	p.Share = figure{Value: 1, Text: "100%"}
	if p.Texts > 0 {
		p.Share = figure{Value: float64(p.Done) / float64(p.Texts), Text: strconv.Itoa(100*p.Done/p.Texts) + "%"}
	}
}
