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

// Formula is the problem of a formula that has no result.
func Formula(formula string) *problem.Problem {
	return Coded(diag.Formula, "="+strings.TrimPrefix(formula, "="),
		message.New("{@cell} is a formula with no saved result, and it cannot be computed here."),
		message.New("Open the workbook in Excel or LibreOffice and save it, which stores the results."))
}
