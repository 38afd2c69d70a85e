package preamble

import (
	"slices"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// untyped sorts a sheet that has no row of types. The index of the names is -1 if it is not known.
func (t *Top) untyped(names int) (r Rows, err error) {
	isStated := names >= 0
	if !isStated {
		names = t.findUpper() + 1
		if names > 0 {
			r.Upper = t.rows[names-1]
		} else {
			names, err = t.firstNames()
		}
	}
	if err != nil {
		return r, err
	}
	r.Names, r.First = t.rows[names], t.rows[names].Number()+1
	const most = 4
	for at := names + 1; at < min(len(t.rows), names+1+most); at++ {
		row, cells := t.rows[at], header.Filled(t.rows[at])
		evidence := describes(row, t.rows[at+1:])
		isCommentedOut := header.IsComment(row, "#") && cells[0].Text != "#"
		switch {
		case isMarks(row) && evidence > 0 && len(cells) > 1, repeats(row, r.Names):
		case isCommentedOut:
			return r, nil
		case evidence < 2 && !t.isCaptioned(r.Names, at):
			if !t.isAloneInItsScript(at) || !isProgramNames(r.Names) {
				return r, nil
			}
			r.IsUnsure = true
		case !isStated && namesBetter(row, r.Names):
			r.Names = row
		default:
			r.IsUnsure = r.IsUnsure || lists.All(cells, header.IsIdentifier)
		}
		r.First = row.Number() + 1
	}
	return r, nil
}

// repeats reports whether a row has some of the names again, as where client and server have a row each.
func repeats(row, names ingest.Row) bool {
	for col, cell := range row.Cells() {
		if cell.Text != names.Cell(col).Text {
			return false
		}
	}
	return len(header.Filled(row)) > 1
}

// namesBetter reports whether a row has a program's names, under captions that are none.
func namesBetter(row, above ingest.Row) bool {
	width, captions := len(header.Filled(row)), len(header.Filled(above))
	isWideEnough := width >= captions || inAnotherScript(above) && 2*width >= captions
	return isWideEnough && isProgramNames(row) && !isProgramNames(above)
}

// isCaptioned recognises captions in another script over names, or under them, where only the id shows it.
func (t *Top) isCaptioned(above ingest.Row, at int) bool {
	row, cells := t.rows[at], header.Filled(t.rows[at])
	isNamesUnder := isProgramNames(row) && inAnotherScript(above)
	isCaptionsUnder := lists.All(header.Filled(above), isName) && !slices.ContainsFunc(cells[1:], isName) &&
		isNumeral(t.rows[len(t.rows)-1].Cell(1))
	if isNamesUnder && lists.OneOf(lower(cells[0]), "id key name") {
		return true
	}
	return describes(row, t.rows[at+1:]) == 1 && len(cells) > 1 && (isNamesUnder || isCaptionsUnder)
}

// isAloneInItsScript recognises captions over columns of text: the keys below are in a program's letters.
func (t *Top) isAloneInItsScript(at int) bool {
	isKeyed := func(row ingest.Row) bool { return isName(header.Filled(row)[0]) }
	return at+1 < len(t.rows) && lists.All(header.Filled(t.rows[at]), isForeign) && lists.All(t.rows[at+1:], isKeyed)
}

// findUpper returns the index of the upper row of a header of two, or -1. A cell there heads several names, and
// the two rows leave no column unnamed between them.
func (t *Top) findUpper() int {
	for at := 0; at < min(len(t.rows)-2, 3); at++ {
		upper, lower := t.rows[at], t.rows[at+1]
		areNames := isNames(header.Filled(upper)) && isNames(header.Filled(lower)) &&
			!slices.ContainsFunc(header.Filled(upper), header.IsSentence)
		belongTogether := lower.Number() == upper.Number()+1 && inAnotherScript(upper) == inAnotherScript(lower)
		if !areNames || !belongTogether || describes(lower, t.rows[at+2:]) < 2 {
			continue
		}
		spans, alone := 0, 0
		for col := range upper.Cells() {
			switch {
			case lower.Cell(col).Kind == ingest.Blank:
				alone++
			case upper.Cell(col+1).Kind == ingest.Blank && lower.Cell(col+1).Kind != ingest.Blank:
				spans++
			}
		}
		// One cell over all the names is a title.
		if spans > 0 && (alone > 0 || spans > 1 || upper.Cell(1).Kind == ingest.Blank && t.isMerged(upper)) {
			return at
		}
	}
	return -1
}

func (t *Top) isMerged(row ingest.Row) bool {
	return slices.ContainsFunc(t.sheet.Merges, func(m ingest.Merge) bool { return m.Top == row.Number() && m.Right > m.Left })
}

// firstNames returns the index of the first row that reads as names, and is no title.
func (t *Top) firstNames() (int, error) {
	usual := usualWidth(t.rows)
	startsWithSentence := func(row ingest.Row) bool { return header.IsSentence(header.Filled(row)[0]) }
	for at, row := range t.rows[:min(len(t.rows), depth)] {
		cells, below := header.Filled(row), t.rows[at+1:]
		namesFollow := len(below) > 0 && isNames(header.Filled(below[0]))
		narrow := 4*len(cells) < 3*usual
		isNotes := usual == 1 && !header.IsIdentifier(cells[0]) && 2*lists.Count(below, startsWithSentence) > len(below)
		switch {
		case narrow && (len(cells) < 2 || !lists.All(cells, header.IsIdentifier)):
		case isTitle(row, below), namesFollow && (isMarks(row) || isNumbering(cells)):
		case isNotes, 2*lists.Count(cells, header.IsSentence) >= len(cells):
			return 0, ErrNotes
		case isNames(cells):
			return at, nil
		case !namesFollow:
			return 0, ErrNone
		}
	}
	return 0, ErrNone
}

// usualWidth returns how many cells a row of the table fills.
func usualWidth(rows []ingest.Row) int {
	var widths []int
	for _, row := range rows {
		if n := len(header.Filled(row)); n > 1 {
			widths = append(widths, n)
		}
	}
	slices.Sort(widths)
	if len(widths) == 0 || 3*len(widths) < len(rows) {
		return 1
	}
	return widths[len(widths)/2]
}

// isTitle reports whether the first wider row below is a better header: names
// that stand after a blank row, or over a column of numbers.
func isTitle(row ingest.Row, below []ingest.Row) bool {
	width := len(header.Filled(row))
	at := slices.IndexFunc(below[:min(len(below), depth)], func(r ingest.Row) bool { return len(header.Filled(r)) > width })
	if at < 0 || at+1 == len(below) {
		return false
	}
	wider, cells := below[at], header.Filled(below[at])
	if !isNames(cells) || slices.ContainsFunc(cells, header.IsSentence) {
		return false
	}
	for col, cell := range below[at+1].Cells() {
		name := wider.Cell(col)
		if !header.IsWords(cell) && header.IsWords(name) && !header.HasDigit(name.Text) && 4*width <= 3*len(cells) {
			return true
		}
	}
	return at < 4 && wider.Number() > row.Number()+at+1
}

// describes counts the columns of numbers over which a row has words, if it has nothing but words.
// Over just one such column it could be a typo.
func describes(row ingest.Row, below []ingest.Row) (evidence int) {
	if !lists.All(header.Filled(row), header.IsWords) {
		return 0
	}
	for col, cell := range row.Cells() {
		if header.HasDigit(cell.Text) && len(cell.Text) < 8 || IsPlaceholder(cell) {
			continue
		}
		others := lists.Count(below, func(b ingest.Row) bool { return header.IsWords(b.Cell(col)) })
		numbers := lists.Count(below, func(b ingest.Row) bool { return b.Cell(col).Kind != ingest.Blank }) - others
		if numbers > 0 && numbers >= others && others <= 3 {
			evidence++
		}
	}
	return evidence
}
