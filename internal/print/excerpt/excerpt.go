// Package excerpt chooses the piece of a sheet, or of the project file, that explains a diagnostic.
// The terminal and the page draw the same excerpt.
package excerpt

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/project"
)

const (
	maxRows     = 8
	linesBefore = 2
	// maxWrapped bounds the lines of a PO file that are shown on either side of a msgstr.
	maxWrapped = 12
)

// Excerpt is a few cells, as the file has them. Their text is not yet escaped or cut short.
type Excerpt struct {
	// Letters names the sheet's columns, in order. The project file and a PO file have none.
	Letters []string `json:"letters,omitempty"`
	// Rows holds the header, then the others in the sheet's order.
	Rows []Row `json:"rows"`
	// Omitted counts the related rows that did not fit.
	Omitted int `json:"-"`
	// Elsewhere holds the related places that no row could show.
	Elsewhere []diag.Related `json:"-"`
}

// Row is a row of a sheet, or a line of the project file as one cell.
type Row struct {
	Number int      `json:"number"`
	Header bool     `json:"header,omitempty"`
	Cells  []string `json:"cells"`
	// Marks has one of the marks for each cell.
	Marks string `json:"marks"`
	// Note says what the row has to do with the problem, or is empty.
	Note string `json:"note,omitempty"`
}

// The marks, which give a cell's part in the problem.
const (
	Faulty   = 'f'
	Related  = 'r'
	Unmarked = ' '
)

// OfSheet returns an excerpt with no rows if the diagnostic has none in a sheet or a PO file that was read.
// The project may be nil.
func OfSheet(p *project.Project, d *diag.Diagnostic) Excerpt {
	if p != nil && p.Build.Catalogue(d.File) != nil {
		e := ofEntry(p.Build.Catalogue(d.File).Lines(), d)
		e.Elsewhere = d.Related
		return e
	}
	if p == nil || d.Row == 0 {
		return Excerpt{Elsewhere: d.Related}
	}
	grid := p.Grid(d.Place, d.Table)
	if grid == nil {
		return Excerpt{Elsewhere: d.Related}
	}
	var e Excerpt
	numbers, cols, near := e.choose(grid, d)
	if len(cols) == 0 || len(numbers) == 0 {
		return Excerpt{Elsewhere: d.Related}
	}
	headers := grid.HeaderRows()
	for _, col := range cols {
		e.Letters = append(e.Letters, diag.ColumnName(col))
	}
	for _, number := range numbers {
		row := Row{Number: number, Header: !grid.Table.Transpose && slices.Contains(headers, number), Cells: make([]string, len(cols))}
		row.Note = noteFor(number, d.Place, near)
		stored, isStored := grid.RowAt(number)
		for i, col := range cols {
			if isStored {
				row.Cells[i] = cellText(stored.Cell(col))
			}
			row.Marks += string(markFor(number, col, d.Place, near))
		}
		e.Rows = append(e.Rows, row)
	}
	return e
}

// choose returns the rows and columns to show, and the related places in them. A transposed table is chosen from as if upright.
func (e *Excerpt) choose(grid *schema.Grid, d *diag.Diagnostic) (numbers, cols []int, near []diag.Related) {
	first := grid.RecordPlace(d.Place)
	if !grid.Table.Transpose {
		numbers, near = e.chooseRows(d, grid.HeaderRows(), first.Row)
		return numbers, chooseCols(grid, d, near), near
	}
	turn := func(related diag.Related) diag.Related {
		if related.File == d.File && related.Sheet == d.Sheet && related.Row != 0 && related.Col != 0 {
			related.Row, related.Col = related.Col, related.Row
		}
		return related
	}
	upright := *d
	upright.Row, upright.Col, upright.Related = max(1, d.Col), d.Row, lists.Map(d.Related, turn)
	cols, near = e.chooseRows(&upright, grid.HeaderRows(), first.Col)
	return chooseCols(grid, &upright, near), cols, lists.Map(near, turn)
}

func markFor(number, col int, fault diag.Place, near []diag.Related) rune {
	covers := func(place diag.Place) bool { return place.Row == number && (place.Col == col || place.Col == 0) }
	switch {
	case covers(fault):
		return Faulty
	case slices.ContainsFunc(near, func(related diag.Related) bool { return covers(related.Place) }):
		return Related
	}
	return Unmarked
}

// chooseRows returns the numbers of the rows to show, and the related places in them. It records the other places.
// First is the row in which the faulty one's record starts.
func (e *Excerpt) chooseRows(d *diag.Diagnostic, headers []int, first int) (numbers []int, near []diag.Related) {
	if !slices.Contains(headers, d.Row) {
		numbers = slices.Compact([]int{first, d.Row})
	}
	omitted := map[int]bool{}
	for _, related := range d.Related {
		switch {
		case related.File != d.File || related.Sheet != d.Sheet || related.Row == 0:
			e.Elsewhere = append(e.Elsewhere, related)
		case slices.Contains(headers, related.Row) || slices.Contains(numbers, related.Row):
			near = append(near, related)
		case len(numbers) < maxRows:
			numbers = append(numbers, related.Row)
			near = append(near, related)
		default:
			omitted[related.Row] = true
		}
	}
	e.Omitted = len(omitted)
	slices.Sort(numbers)
	return append(headers, numbers...), near
}

// noteFor returns what a related row has to say. A remark that several share is left out, as the message covers it.
func noteFor(number int, fault diag.Place, near []diag.Related) string {
	for _, related := range near {
		shared := func(other diag.Related) bool { return other.Row != number && other.MessageID == related.MessageID }
		if related.Row != number || related.Message == "" || slices.ContainsFunc(near, shared) {
			continue
		}
		if number == fault.Row {
			return RelatedText(related, fault)
		}
		return related.Message
	}
	return ""
}

// RelatedText names a related place for a reader who is at another, and gives its remark.
func RelatedText(related diag.Related, reader diag.Place) string {
	if related.Message == "" {
		return message.String("{place}.", related.From(reader))
	}
	return message.String("{place}: {remark}", related.From(reader), related.Message)
}

// OmittedText tells of the related rows that did not fit.
func (e *Excerpt) OmittedText() string {
	return message.String("… and {rows:# more row|# more rows}", e.Omitted)
}

// OfSource returns a line of the project file under those that lead to it, or no rows if it has no such line.
func OfSource(source []byte, line int) (e Excerpt) {
	return ofLines(strings.Split(strings.TrimPrefix(string(source), "\ufeff"), "\n"), line-linesBefore, line, line)
}

// ofEntry shows a whole entry of a PO file, since translators' tools wrap a long text over several lines.
func ofEntry(lines []string, d *diag.Diagnostic) Excerpt {
	startsWith := func(number int, word string) bool {
		return number >= 1 && number <= len(lines) && strings.HasPrefix(strings.TrimSpace(lines[number-1]), word)
	}
	first, last := d.Line-linesBefore, d.Line
	if d.Code != diag.Read {
		for first > d.Line-maxWrapped && (startsWith(first, `"`) || startsWith(first, "msgid") && startsWith(first-1, "msgctxt")) {
			first--
		}
		for last < d.Line+maxWrapped && startsWith(last+1, `"`) {
			last++
		}
	}
	return ofLines(lines, first, d.Line, last)
}

// ofLines gives the lines from first to last, of which those from line on are at fault.
func ofLines(lines []string, first, line, last int) (e Excerpt) {
	if line < 1 || line > len(lines) || len(lines) == 1 && lines[0] == "" {
		return e
	}
	for number := max(1, first); number <= last; number++ {
		mark := markFor(min(number, line), 0, diag.Place{Row: line}, nil)
		e.Rows = append(e.Rows, Row{Number: number, Cells: []string{strings.TrimRight(lines[number-1], "\r ")}, Marks: string(mark)})
	}
	return e
}

// cellText is the cell as the designer sees it, unless its format hides digits that count.
func cellText(cell ingest.Cell) string {
	shown := cell.Shown()
	if cell.Kind != ingest.Number {
		return shown
	}
	seen, isNumber := ParseNumber(shown)
	stored, ok := exact.Parse(cell.Plain())
	switch {
	case !isNumber || !ok || seen.Cmp(stored) == 0:
		return shown
	case cell.Percent():
		return stored.Mul(exact.Int(100)).Text() + "%"
	}
	return cell.Plain()
}

// ParseNumber reads text that looks like a number or a percentage.
func ParseNumber(text string) (exact.Rat, bool) {
	digits, percent := strings.CutSuffix(strings.ReplaceAll(strings.TrimSpace(text), ",", ""), "%")
	value, ok := exact.Parse(digits)
	if ok && percent {
		value = value.Quo(exact.Int(100))
	}
	return value, ok
}

// Heading names a diagnostic's severity and code: "error[ref]".
func Heading(d *diag.Diagnostic) string {
	if d.Severity == diag.Warning {
		return message.String("warning[{code}]", d.Code)
	}
	return message.String("error[{code}]", d.Code)
}
