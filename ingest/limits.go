package ingest

import (
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// The limits lie above any real sheet. docs/sheets.md states them.
const (
	maxFileSize     = 512 << 20
	maxInflatedSize = 2 << 30 // all parts of a workbook together
	maxTextSize     = 1 << 30 // the text of one sheet's cells
	maxCells        = 50_000_000
	maxCellSize     = 1 << 20
	maxColumns      = 16_384
	maxRows         = 1_048_576  // of a workbook
	maxLines        = 10_000_000 // of a text file
	maxTabs         = 10_000
	maxMerges       = 1_000_000
	maxStyles       = 1_000_000
	maxPending      = 1_000_000 // formulas with no saved result

	// Past ratioFloor, a workbook may inflate to maxRatio times its size.
	maxRatio   = 200
	ratioFloor = 64 << 20
)

func overLimit(text, hint message.Text) problem.Problem {
	return problem.Problem{Code: diag.Limit, Message: text, Hint: hint}
}

var (
	splitHint = message.New("Split the table over several files, and name them all in `source`.")

	fileTooLarge = overLimit(message.New("The file is larger than the limit of {size} MiB.", maxFileSize>>20), splitHint)
	tooManyCells = overLimit(message.New("The sheet has more than the limit of {millions} million cells.", maxCells/1_000_000),
		splitHint)
	tooMuchText = overLimit(message.New("The sheet's cells hold more than the limit of {size} GiB of text.", maxTextSize>>30),
		splitHint)
	cellTooLong = overLimit(message.New("A cell is longer than the limit of {size} MiB.", maxCellSize>>20),
		message.New("Keep such a text in a file of its own, and put the file's name in the cell."))
	tooManyColumns = overLimit(message.New("The row goes past column XFD, the limit of 16,384 columns."),
		message.New("Check that the file is a sheet, and that its rows end in line breaks."))
	tooManyStyles = overLimit(
		message.New("The workbook is past the limit on styles: 4,000 number formats of 1 KiB each, and a million styles."),
		message.New("Copy the cells into a new workbook."))
)
