package check

import (
	"slices"
	"strconv"
	"sync"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/placeholder"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/internal/texts"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// It comes last, so that a bad translation hides its source's cell from no other check.
var translations = &Check{
	Codes: []diag.Code{diag.TextMissing, diag.TextPlaceholder, diag.Constraint, diag.Unique}, Phase: Whole, Run: checkTexts,
}

// textPass checks one language of a set of texts.
type textPass struct {
	*Pass
	set      *texts.Set
	language *texts.Language
}

func checkTexts(pass *Pass) {
	// Each edition would word every missing translation again, only for it to be dropped as a repeat.
	if plain := pass.Build.Checked; plain != nil && plain.Rows(pass.Table) == pass.Rows {
		return
	}
	for _, set := range texts.Of(pass.Build, pass.Rows) {
		sources := lists.Map(set.Texts, func(t texts.Text) placeholder.Source { return placeholder.NewSource(t.Source()) })
		for _, language := range set.Languages {
			p := textPass{pass, set, language}
			p.checkEach(sources)
			if language.Column != nil {
				p.checkColumnConstraints()
				p.checkPatchedSources()
			} else {
				p.checkWholeCells()
				p.checkFileConstraints()
			}
		}
	}
}

func (p textPass) checkEach(sources []placeholder.Source) {
	wantsAll := p.severity(diag.TextMissing, diag.Warning) != diag.Off
	for i := range sources {
		switch translation, state := p.set.Translation(i, p.language); {
		case state == texts.Done:
			if found := sources[i].Compare(translation); found != nil {
				p.reportMismatch(i, found)
			}
		case state != texts.Unreadable && wantsAll && p.hasKey(p.set.Texts[i].Row):
			p.reportMissing(i, state)
		}
	}
}

func (p textPass) reportMismatch(at int, m *placeholder.Mismatch) {
	found := problem.Problem{Code: diag.TextPlaceholder, Message: m.Message.With("language", p.language.Name), Hint: m.Hint}
	if m.Doubtful {
		found.Severity = diag.Warning
	}
	p.reportTranslation(at, found)
}

// hasKey reports whether a row's key could be read. Its entries are found by that.
func (p textPass) hasKey(row int) bool {
	return !slices.ContainsFunc(p.Rows.Key(row), schema.Value.IsBad)
}

// reportTranslation reports the cell or the line of the translation of the text at a position.
func (p textPass) reportTranslation(at int, found problem.Problem) {
	t, column := &p.set.Texts[at], p.language.Column
	translation, _ := p.set.Translation(at, p.language)
	if column == nil {
		column, found.Value = t.Cell, p.language.Name+": "+translation
	}
	found.Place = p.set.Place(at, p.language)
	found.Related = append(found.Related, problem.Related{Message: message.New("the source"), Place: p.set.SourcePlace(at)})
	p.report(t.Row, column, found)
}

func (p textPass) reportMissing(at int, state texts.State) {
	t, name, entry := &p.set.Texts[at], p.language.Name, p.language.Entry(at)
	place := p.set.Place(at, p.language)
	found := problem.Problem{
		Code: diag.TextMissing, Severity: diag.Warning, Place: p.set.SourcePlace(at), Value: name + ": " + t.Source(),
		Message: message.New("{source:quoted} has no {language} translation, so players see it as it is.", t.Source(), name),
		Hint:    message.New("Translate it at {place}.", place),
	}
	switch {
	case p.language.Column != nil:
		found.Related = []problem.Related{{Message: message.New("the source"), Place: found.Place}}
		found.Place, found.Hint = place, message.New("Type the translation in this cell.")
		p.report(t.Row, p.language.Column, found)
		return
	case state == texts.Fuzzy:
		found.Message = message.New("The {language} translation of {source:quoted} is marked fuzzy, so it is not used.",
			name, t.Source())
		found.Hint = message.New("Review it at {place}, and take off the mark.", place)
	case state == texts.Outdated:
		found.Message = message.New("The {language} translation was made for {earlier:quoted}, not {source:quoted}, so it is not used.",
			name, entry.ID, t.Source())
		found.Hint = message.New("Run `rulesheet texts`, and then review it in {file}.", place.File)
	case entry != nil && entry.Plural:
		found.Hint = message.New("Give the entry at {place} one msgstr and no msgid_plural. Plural forms go inside the text, as in {example}.",
			place, "{n, plural, one {…} other {…}}")
	case entry == nil || entry.Obsolete || entry.ID != t.Source():
		found.Hint = message.New("Run `rulesheet texts`, which adds it to {file}.", place.File)
	}
	p.report(t.Row, t.Cell, found)
}

// checkPatchedSources finds the texts that an edition's patch rewords, while a language's column keeps the old translation.
func (p textPass) checkPatchedSources() {
	before, column := p.Rows.Unpatched(), p.language.Column
	for i := 0; before != nil && i < len(p.set.Texts) && p.set.Texts[i].Row < before.Len(); i++ {
		t := &p.set.Texts[i]
		earlier := before.At(t.Row, t.Cell)
		if !earlier.IsSet() || earlier.Str() == t.Source() || p.Rows.Place(t.Row, column) != before.Place(t.Row, column) {
			continue
		}
		if translation, state := p.set.Translation(i, p.language); state == texts.Done {
			p.report(t.Row, t.Cell, problem.Problem{
				Code: diag.TextMissing, Severity: diag.Warning, Place: p.set.SourcePlace(i), Value: column.Name + ": " + t.Source(),
				Message: message.New("The patch changes {earlier:quoted} to {source:quoted}, but in {language} players still see {translation:quoted}.",
					earlier.Str(), t.Source(), column.Name, translation),
				Hint: message.New("Type its translation in the patch too, in a column {header:quoted}, even if it stays the same.",
					column.Header()),
				Related: []problem.Related{p.related(t.Row, column, "the translation")},
			})
		}
	}
}

func (p textPass) reportViolation(at int, rule *schema.Column, violation *schema.Violation) {
	found := problemOf(violation)
	found.Hint = message.New("Change the translation, or the rule at {setting}.", p.setting(rule.Line))
	if p.language.Column == nil {
		found.Message = message.New("In the {language} translation: {violation}", p.language.Name, found.Message)
	}
	p.reportTranslation(at, found)
}

// movable is a constraint that can speak of another column than its own.
type movable interface {
	For(*schema.Column) schema.Constraint
}

// checkColumnConstraints holds a language's column to those of the source's keywords that it does not give itself.
func (p textPass) checkColumnConstraints() {
	source, column := p.Table.Translations.Source, p.language.Column
	keyword := func(c schema.Constraint) string {
		name, _ := c.Keyword()
		return name
	}
	own := lists.Map(column.Constraints, keyword)
	inherited := lists.Filter(source.Constraints, func(c schema.Constraint) bool {
		return !slices.Contains(own, keyword(c)) && !c.Clears(p.Rows.Column(column))
	})
	for i, c := range inherited {
		if rule, ok := c.(movable); ok {
			inherited[i] = rule.For(column)
		}
	}
	for i := 0; inherited != nil && i < len(p.set.Texts); i++ {
		row := p.set.Texts[i].Row
		if _, state := p.set.Translation(i, p.language); state != texts.Done || !p.Sound(p.Rows, row, column) {
			continue
		}
		if violation := firstViolation(inherited, p.Rows.At(row, column)); violation != nil {
			p.reportViolation(i, source, violation)
		}
	}
}

// checkWholeCells tests the translations of the texts that have a cell to themselves, as most do.
func (p textPass) checkWholeCells() {
	safe := lists.Map(p.Table.Columns, safeSize)
	for i := range p.set.Texts {
		t := &p.set.Texts[i]
		if t.Cell.Constraints == nil || !t.Cell.Type.Translate {
			continue
		}
		if translation, state := p.set.Translation(i, p.language); state == texts.Done && len(translation) > safe[t.Cell.Index] {
			violation := firstViolation(t.Cell.Constraints, schema.StringValue(translation))
			if violation != nil && !p.breaksAsWritten(t.Row, t.Cell, violation.Part) {
				p.reportViolation(i, t.Cell, violation)
			}
		}
	}
}

// safeSize returns the bytes within which a text needs no test. It is 0 unless the column's one rule is maxLength.
func safeSize(c *schema.Column) (size int) {
	if len(c.Constraints) == 1 {
		if name, argument := c.Constraints[0].Keyword(); name == "maxLength" {
			size, _ = strconv.Atoi(argument)
		}
	}
	return size
}

// checkFileConstraints tests the rest as the language's build has it, since `unique` or a list's rule concerns several texts.
func (p textPass) checkFileConstraints() {
	translated := sync.OnceValue(func() *schema.Rows { return p.set.Translated(p.language) })
	for _, column := range lists.Filter(p.Table.Columns, (*schema.Column).Translated) {
		isConstrained := func(t *schema.Type) bool {
			return t.Struct != nil && slices.ContainsFunc(t.Struct.Fields, func(f *schema.Column) bool { return f.Constraints != nil })
		}
		if column.Type.Translate || column.Constraints == nil && !column.Type.Holds(isConstrained) {
			continue
		}
		eachViolation(translated(), column, func(part schema.Part, violation *schema.Violation) {
			if at := p.blame(part.Row, column, violation.Part); at >= 0 && !p.breaksAsWritten(part.Row, column, violation.Part) {
				p.reportViolation(at, part.Column, violation)
			}
		})
	}
	for _, columns := range p.Table.Unique {
		if column := lists.Find(columns, (*schema.Column).Translated); column != nil {
			eachRepeat(translated(), columns, func(row, first int) { p.reportRepeat(columns, row, first) })
		}
	}
}

// breaksAsWritten reports whether a violation may be the source's own, which has been reported.
func (p textPass) breaksAsWritten(row int, column *schema.Column, value schema.Value) (breaks bool) {
	p.Rows.Part(row, column).Walk(hasConstraints, func(part schema.Part) {
		violation := firstViolation(part.Column.Constraints, part.Value)
		breaks = breaks || violation != nil && (violation.Part.Equal(value) || value.Len() > 0)
	})
	return breaks
}

// blame returns the position of the text of a cell that is translated as a value, else of any that is translated, else -1.
func (p textPass) blame(row int, column *schema.Column, value schema.Value) int {
	blamed := -1
	for at := p.set.Start(row); at < len(p.set.Texts) && p.set.Texts[at].Row == row; at++ {
		translation, state := p.set.Translation(at, p.language)
		switch {
		case state != texts.Done || p.set.Texts[at].Cell != column:
		case translation == value.Str():
			return at
		default:
			blamed = at
		}
	}
	return blamed
}

func (p textPass) reportRepeat(columns []*schema.Column, row, first int) {
	if p.Rows.Name(row, columns) == p.Rows.Name(first, columns) {
		return
	}
	for _, rows := range [][2]int{{row, first}, {first, row}} {
		for _, column := range columns {
			if at := p.blame(rows[0], column, schema.Value{}); at >= 0 {
				p.reportTranslation(at, problem.Problem{
					Code: diag.Unique,
					Message: message.New("In {language}, the row at {row} has the same {columns:and}, and no two rows may share that.",
						p.language.Name, p.Rows.Place(rows[1], column), schema.Names(columns)),
					Hint: message.New("Translate one of the two in another way."),
				})
				return
			}
		}
	}
}
