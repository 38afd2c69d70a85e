package preamble

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// A row of types is the surest sign in a sheet: the names are in the same columns, and data has numbers under `int`.

// mostRows is how many rows may stand above the data of a sheet with types.
const mostRows = 12

// OtherTypes are the types of other tools that say too little of a column to be carried over.
const OtherTypes = "json lua table object any lang time array list map dict"

func (t *Top) isType(cell ingest.Cell) bool {
	isType, _ := t.types(cell.Text)
	return isType
}

// couldBeTypes asks less than isTypes, of a row where the other sheets have their types.
func (t *Top) couldBeTypes(row ingest.Row) bool {
	cells := header.Filled(row)
	return slices.ContainsFunc(cells, t.isType) && !slices.ContainsFunc(cells, isNumeral)
}

// findTypes returns the index of the row of types, or -1.
func (t *Top) findTypes() int {
	for at := range t.rows[:min(len(t.rows), mostRows)] {
		if t.isTypes(at) && t.namesFor(at) >= 0 {
			return at
		}
	}
	return -1
}

// isTypes allows a label at the side, and the names of enums and other tables among the types.
func (t *Top) isTypes(at int) bool {
	row, below := t.rows[at], t.rows[at+1:]
	cells := header.Filled(row)
	if len(cells) > 1 && !t.isType(cells[0]) {
		cells = cells[1:]
	}
	if !lists.All(cells, header.IsWords) {
		return false
	}
	named := lists.Count(cells, t.isType)
	// Headers and data may be "date" or "text", so those alone prove nothing.
	everyday := lists.Count(cells, func(cell ingest.Cell) bool {
		word, _, _ := strings.Cut(lower(cell), "(")
		return lists.OneOf(strings.TrimSpace(word), "date text num number duration long short double "+OtherTypes)
	})
	if named <= everyday {
		return false
	}
	overNumbers := false
	for col, cell := range row.Cells() {
		_, isNumber := t.types(cell.Text)
		overNumbers = overNumbers || isNumber && len(below) > 0 && isNumeral(below[len(below)-1].Cell(col))
		isTypeToo := func(other ingest.Row) bool { return t.isType(other.Cell(col)) }
		if t.isType(cell) && 2*lists.Count(below, isTypeToo) > len(below) {
			return false // it is data, in a column that lists types
		}
	}
	return 2*named > len(cells) || overNumbers && lists.All(cells, isName)
}

// namesFor returns the index of the row that best names the typed columns, or -1. Of two as good, it is the nearer above.
func (t *Top) namesFor(types int) int {
	best, most := -1, 0
	for at, row := range t.rows[:min(len(t.rows), types+3)] {
		isData := at > types && !t.isCaptions(row, t.rows[types])
		if at == types || isData || isMarks(row) {
			continue
		}
		score, typed, seen := 0, 0, map[string]bool{}
		for col, kind := range t.rows[types].Cells() {
			cell := row.Cell(col)
			if !t.isType(kind) {
				continue
			}
			typed++
			isCaption := !isName(cell) && header.IsWords(cell) && !header.IsSentence(cell)
			switch {
			case isCaption, seen[cell.Text] && isName(cell):
				score += 2
			case isName(cell), cell.Text == "#":
				score += 5
			}
			seen[cell.Text] = true
		}
		if score >= typed && (score > most || score == most && at < types) {
			best, most = at, score
		}
	}
	if best < 0 && types > 0 && !t.isAllNames(t.rows[types]) && isNames(header.Filled(t.rows[types-1])) {
		return types - 1 // most of its columns have no name
	}
	return best
}

// isAllNames reports whether a row could be a header: nothing in it comes twice, and it is no run of single letters.
func (t *Top) isAllNames(row ingest.Row) bool {
	return !hasRepeats(header.Filled(row)) && !isMarks(row) && !lists.All(header.Filled(row), t.isType)
}

// captions counts a row's cells under a type of number: those that cannot be data, and those that are numbers.
func (t *Top) captions(row, types ingest.Row) (texts, numbers int) {
	for col, cell := range row.Cells() {
		_, isNumber := t.types(types.Cell(col).Text)
		isSlip := len(cell.Text) < 8 && strings.IndexAny(cell.Text, "0123456789") == 0
		switch {
		case !isNumber || strings.TrimSpace(cell.Text) == "":
		case isNumeral(cell) || isSlip || IsPlaceholder(cell):
			numbers++
		default:
			texts++
		}
	}
	return texts, numbers
}

func (t *Top) isCaptions(row, types ingest.Row) bool {
	texts, numbers := t.captions(row, types)
	return texts > numbers
}

// typed finds where the data starts, under the names and the types.
func (t *Top) typed(names, types int) Rows {
	r := Rows{Names: t.rows[names], Types: t.rows[types]}
	last := max(names, types)
	for at := last + 1; at < min(len(t.rows), mostRows); at++ {
		row := t.rows[at]
		texts, numbers := t.captions(row, r.Types)
		label := lower(header.Filled(row)[0])
		isNext := at == last+1
		isRules := numbers == 0 && (isMarks(row) || t.lacksID(at, r.Types))
		switch {
		case isNext && (isRules || t.hasLabel(at, r.Types)):
		case isNext && texts > numbers:
			r.IsUnsure = texts == 1 && lists.All(header.Filled(row), header.IsIdentifier)
		case isNext && numbers == 0 && t.isAloneInItsScript(at):
			r.IsUnsure = true
		case texts > max(1, numbers) && lists.OneOf(label, "desc description comment note 描述 说明 注释"):
			// Rows of settings may lie between the types and these.
		default:
			continue
		}
		last = at
	}
	r.First = t.rows[last].Number() + 1
	return r
}

// lacksID reports whether a row, such as one of rules for some columns, is blank where the next has its first value.
func (t *Top) lacksID(at int, types ingest.Row) bool {
	for col := range types.Cells() {
		_, isNumber := t.types(types.Cell(col).Text)
		isFilled := func(row ingest.Row) bool { return row.Cell(col).Kind != ingest.Blank }
		return isNumber && !isFilled(t.rows[at]) && at+1 < len(t.rows) && lists.All(t.rows[at+1:], isFilled)
	}
	return false
}

// hasLabel reports whether a row starts in the margin, under a label of the row of types, where the data has nothing.
func (t *Top) hasLabel(at int, types ingest.Row) bool {
	for col := range t.rows[at].Cells() {
		label, isLast := types.Cell(col), at == len(t.rows)-1
		isLabelled := label.Kind != ingest.Blank && !t.isType(label) && !isNumeral(t.rows[at].Cell(col))
		hasWords := func(row ingest.Row) bool { return header.IsWords(row.Cell(col)) }
		isMargin := t.rows[len(t.rows)-1].Cell(col).Kind == ingest.Blank &&
			!slices.ContainsFunc(t.rows[min(len(t.rows), mostRows):], hasWords)
		isCommentedOut := label.Text != "#" && header.IsComment(t.rows[at], "#")
		return isLabelled && isMargin && !isLast && !isCommentedOut
	}
	return false
}
