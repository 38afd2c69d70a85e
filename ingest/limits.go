package ingest

import (
	"fmt"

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
	maxUnsaved      = 1_000_000 // formulas with no saved result

	// Past ratioFloor, a workbook may inflate to maxRatio times its size.
	maxRatio   = 200
	ratioFloor = 64 << 20
)

const splitHint = "Split the table over several files, and name them all in `source`."

func fault(code diag.Code, hint, format string, args ...any) *diag.Diagnostic {
	return &diag.Diagnostic{Code: code, Severity: diag.Error, Message: fmt.Sprintf(format, args...), Hint: hint}
}

func at(d *diag.Diagnostic, place diag.Place) *diag.Diagnostic {
	d.Place = place
	return d
}

func fileTooLarge() *diag.Diagnostic {
	return fault(diag.Limit, splitHint, "The file is larger than the limit of %d MiB.", maxFileSize>>20)
}

func tooManyCells() *diag.Diagnostic {
	return fault(diag.Limit, splitHint, "The sheet has more than the limit of %d million cells.", maxCells/1_000_000)
}

func tooMuchText() *diag.Diagnostic {
	return fault(diag.Limit, splitHint, "The sheet's cells hold more than the limit of %d GiB of text.", maxTextSize>>30)
}

func cellTooLong() *diag.Diagnostic {
	return fault(diag.Limit, "Keep such a text in a file of its own, and put the file's name in the cell.",
		"A cell is longer than the limit of %d MiB.", maxCellSize>>20)
}

func tooManyColumns() *diag.Diagnostic {
	return fault(diag.Limit, "Check that the file is a sheet, and that its rows end in line breaks.",
		"The row goes past column XFD, the limit of 16,384 columns.")
}
