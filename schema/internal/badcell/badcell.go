// Package badcell says why a cell has no value. Until [Complete] is given the cell, a
// problem's message calls it {@cell}, and its Value is just the text that is at fault.
package badcell

import (
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/internal/celltext"
)

// New returns a problem of type with the text that was found: a cell's, or a part's.
func New(found string, text, hint message.Text) *problem.Problem {
	return Coded(diag.Type, found, text, hint)
}

// Coded is New for a problem with another code.
func Coded(code diag.Code, found string, text, hint message.Text) *problem.Problem {
	return &problem.Problem{Code: code, Value: found, Message: text, Hint: hint}
}

// In says that a problem lies in a part of a cell. Such a cell is not blank, so its problem is one of type.
func In(part message.Text, p *problem.Problem) *problem.Problem {
	if p.Code == diag.Required {
		p.Code = diag.Type
	}
	if !p.Part.IsZero() {
		part = message.New("{inner} of {outer}", p.Part, part)
	}
	p.Part = part
	return p
}

// Complete gives a problem the whole text of its cell, and its column if it has one: "column price".
func Complete(p problem.Problem, whole string, column message.Text) problem.Problem {
	cell := message.New("{found:quoted}{? in {column}}", p.Value, column)
	switch {
	case p.Value == "" && p.Part.IsZero():
		cell = message.New("The cell{? in {column}}", column)
	case p.Value == "":
		cell = message.New("{part:capital} of {whole:quoted}{? in {column}}", p.Part, whole, column)
	case p.Value != whole && !p.Part.IsZero():
		cell = message.New("{found:quoted} ({part} of {whole:quoted}){? in {column}}", p.Value, p.Part, whole, column)
	}
	if !celltext.IsConflict(p.Value) {
		p.Message = p.Message.With("cell", cell)
	}
	p.Value = whole
	p.Essential = true
	return p
}

// Blank is the problem of a cell that must be filled. Wanted, here and below, is such as "a whole number".
func Blank(wanted message.Text) *problem.Problem {
	return Coded(diag.Required, "",
		message.New("{@cell} is blank, but needs {wanted}.", wanted),
		message.New("Fill it in. If it may be blank, give it a `default` or end its type with ? in the project file."))
}

// IsNot is the problem of a text that is just not of the type.
func IsNot(wanted message.Text, found string, hint message.Text) *problem.Problem {
	return New(found, message.New("{@cell} is not {wanted}.", wanted), hint)
}

const shortMonth = `(jan|feb|mar|mrz|apr|may|mai|jun|jul|aug|sep|oct|okt|nov|dec|dez)`

var (
	// dateText is how Excel saves to a text file what it took for a date: 1/8 becomes "8-Jan".
	dateText = lazy.Regexp(`(?i)^(\d\d?(-|\. ?)` + shortMonth + `|` + shortMonth + `[- ]\d\d?|` +
		`\d\d?[/.]\d\d?[/.]20\d\d|20\d\d[-/]\d\d?[-/]\d\d?|\d\d?月\d\d?日)$`)
	// timeText is the same for a time: 1001:5 becomes "1001:05:00".
	timeText = lazy.Regexp(`^\d+:[0-5]\d:00( [AP]M)?$`)

	formatAsText = message.New("Format the column as Text (Home > Number Format), then type the value again.")
)

// Mismatch is IsNot for a type other than a date, which Excel may have made of the text.
func Mismatch(wanted message.Text, found string, hint message.Text) *problem.Problem {
	if dateText().MatchString(found) {
		return madeDate(wanted, found)
	}
	return IsNot(wanted, found, hint)
}

// Converted is the problem of a cell that Excel has made a date or a time, where the type is neither.
func Converted(wanted message.Text, cell ingest.Cell) *problem.Problem {
	if cell.Kind == ingest.Time {
		return MadeTime(wanted, celltext.Written(cell))
	}
	return madeDate(wanted, celltext.Written(cell))
}

// IsTimeText reports whether a text may be what Excel has made of parts with colons between them.
func IsTimeText(text string) bool { return timeText().MatchString(text) }

func madeDate(wanted message.Text, found string) *problem.Problem {
	text := message.New("{@cell} is a date, not {wanted}: Excel has probably turned what was typed into a date.", wanted)
	return New(found, text, formatAsText)
}

// MadeTime is the problem of a text that Excel has taken for a time.
func MadeTime(wanted message.Text, found string) *problem.Problem {
	text := message.New("{@cell} is a time, not {wanted}: Excel has probably turned what was typed into a time.", wanted)
	return New(found, text, formatAsText)
}

// Glued is the problem of parts whose separator Excel has taken for its thousands mark.
func Glued(wanted message.Text, cell ingest.Cell) *problem.Problem {
	text := message.New("{@cell} is one number, not {wanted}: Excel has turned what was typed into a number.", wanted)
	return New(cell.Shown(), text, formatAsText)
}

// LostDigits is the problem of a long integer that Excel has cut short.
func LostDigits(found string) *problem.Problem {
	return Coded(diag.Precision, found,
		message.New("{@cell} has lost digits: Excel keeps only 15 of a number, and fewer when it shows one in scientific notation."),
		message.New("Format the column as Text (Home > Number Format), then enter the full number again from its source."))
}

// Error is the problem of a cell such as #REF!.
func Error(found string) *problem.Problem {
	return Coded(diag.CellError, found,
		message.New("{@cell} is the error of a formula that failed, not a value."),
		message.New("Mend the formula in the spreadsheet (Formulas > Error Checking finds the cause), or type the value over it."))
}

// Overflow is the problem of a cell that was saved as ########.
func Overflow(found string) *problem.Problem {
	return Coded(diag.CellError, found,
		message.New("{@cell} is what a spreadsheet shows for a value that is too wide for its column, not the value."),
		message.New("Widen the column and save the sheet again, or type the value over it."))
}

// Picture is the problem of a cell that has a picture placed in it.
func Picture(found string) *problem.Problem {
	return Coded(diag.CellError, found,
		message.New("{@cell} stands for a picture, or another object, that is placed in the cell and is not a value."),
		message.New("Type a value there, such as the name of the picture's file. Keep pictures in a column whose name starts with #."))
}

// UnsureFormat is the problem of a cell that would be read as it is shown, where spreadsheets show it differently.
func UnsureFormat(found string) *problem.Problem {
	return New(found,
		message.New("{@cell} has a number format whose look depends on the program, the region or the column's width, so its text is not certain."),
		formatAsText)
}

// FormatOverParts is the problem of a list, or another value with texts in it, whose cell's format adds to what was typed.
func FormatOverParts(cell ingest.Cell) *problem.Problem {
	text := message.New("{@cell} is shown as {shown:quoted} by its number format, so the texts of its parts are not certain.",
		cell.Shown())
	return New(cell.Text, text, formatAsText)
}

// LibreOffice recalculates nothing on opening, so merely saving there would store the zeros that hold the results' places.
var recalculate = message.New("Open the workbook, recalculate it (Ctrl+Alt+F9 in Excel, Ctrl+Shift+F9 in LibreOffice), then save it, with calculation set to automatic.")

// Stale is the warning about a formula whose result may be out of date, and about others like it in its column.
func Stale(formula string, others int) *problem.Problem {
	text := message.New("{@cell} may be out of date: the workbook asks to be recalculated, which cannot all be done here, so a saved result is used.")
	if others > 0 {
		text = message.New("{@cell} and {others:# more formula|# more formulas} may be out of date: the workbook asks to be recalculated, which cannot all be done here, so saved results are used.",
			others)
	}
	p := Coded(diag.Formula, formula, text, recalculate)
	p.Severity = diag.Warning
	return p
}

// Formula is the problem of a formula that has no result.
func Formula(formula string) *problem.Problem {
	return Coded(diag.Formula, "="+strings.TrimPrefix(formula, "="),
		message.New("{@cell} is a formula with no saved result, and it cannot be computed here."),
		recalculate)
}

// Conflict is the problem of a cell that a merge has marked. It does not name the column, so that
// it is one and the same whether a column reads the cell or not.
func Conflict(text string) *problem.Problem {
	return Coded(diag.Read, text, message.New("The cell holds a merge conflict: {text:quoted}.", text),
		message.New("Type the right value over it. Ours comes first, then the one that both sides started from, then theirs."))
}
