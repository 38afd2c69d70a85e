package ingest

import (
	"bytes"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lists"
)

const (
	sampleSize = 32 << 10
	sampleRows = 60
)

// detectDelimiter picks the character that best splits the first rows. The true
// one is in the header and every row under it; a decimal comma or a list's
// semicolon is missing from the header.
func detectDelimiter(name string, text []byte) rune {
	best, bestFit := ',', []int{0}
	if ext := extension(name); ext == ".tsv" || ext == ".tab" {
		best = '\t'
	}
	fallback := best
	// The rarer in prose wins a tie.
	candidates := lists.Filter([]rune("\t;,"), func(r rune) bool { return bytes.ContainsRune(text[:min(len(text), sampleSize)], r) })
	if slices.Equal(candidates, []rune{fallback}) {
		return fallback
	}
	for _, candidate := range candidates {
		if fit := delimiterFit(text, candidate, candidate == fallback); slices.Compare(fit, bestFit) > 0 {
			best, bestFit = candidate, fit
		}
	}
	return best
}

// delimiterFit scores a delimiter: by the longest run of rows that it splits,
// then by how many rows agree on a width. It is nil for a one-column file whose
// values merely contain the character.
func delimiterFit(text []byte, delimiter rune, isUsual bool) []int {
	sheet := sampleSheet(text, delimiter)
	var rows, split, run, longest, agreeing, width int
	widths := map[int]int{}
	for i := range sheet.Len() {
		row := sheet.Row(i)
		if row.Width() == 1 {
			if !strings.HasPrefix(row.Cell(1).Text, "#") {
				rows++
				run = 0
			}
			continue
		}
		if split == 0 && rows > 0 && !isUsual && !hasWords(row) {
			return nil
		}
		rows++
		split++
		run++
		longest = max(longest, run)
		widths[row.Width()]++
		if widths[row.Width()] > agreeing {
			agreeing, width = widths[row.Width()], row.Width()
		}
	}
	if split == 0 || !isUsual && sheet.Row(0).Width() == 1 && agreeing == 1 && rows > 1 {
		return nil
	}
	return []int{longest, agreeing, width}
}

// hasWords reports whether a row could be a header.
func hasWords(row Row) bool {
	for _, cell := range row.Cells() {
		if strings.Trim(cell.Text, "0123456789.,:|-+% ") != "" {
			return true
		}
	}
	return false
}

// sampleSheet reads the first rows, as far as they make sense with a delimiter.
func sampleSheet(text []byte, delimiter rune) *Sheet {
	sample := text[:min(len(text), sampleSize)]
	if end := bytes.LastIndexAny(sample, "\r\n"); len(sample) < len(text) && end >= 0 {
		sample = sample[:end+1]
	}
	// The scanner moves text over the quotes that it drops.
	scanner := newTextScanner(bytes.Clone(sample), delimiter, 1)
	for scanner.pos < len(scanner.text) && len(scanner.rows) < sampleRows {
		if scanner.scanRow() != nil {
			break
		}
	}
	return scanner.sheet()
}
