package schema

import "github.com/rulesheet/rulesheet/ingest"

// bindBest binds a sheet. A text file's delimiter is detected without knowing the
// table, so where the result makes no sense the other delimiters get their turn.
func (l *library) bindBest(table *Table, sheet foundSheet, patched *Rows) *binder {
	first := bind(l.spec, table, sheet, patched)
	for _, delimiter := range first.otherDelimiters(sheet.Delimiter, table.Reading) {
		book, err := l.book(sheet.file, ingest.Options{Encoding: table.Reading.Encoding, Delimiter: delimiter})
		if err != nil || delimiter == sheet.Delimiter {
			continue
		}
		other, err := book.Sheet("")
		if err != nil {
			continue
		}
		b := bind(l.spec, table, foundSheet{file: sheet.file, Sheet: other}, patched)
		if b.grid != nil && !b.namesNothing && (first.namesNothing || len(b.grid.broken) == 0) {
			return b
		}
	}
	return first
}

func (b *binder) otherDelimiters(used rune, reading Reading) string {
	switch {
	case used == 0, reading.Delimiter != 0 && !b.isPatch:
		return ""
	case b.namesNothing:
		return ",;\t"
	// A header of one field shows no delimiter.
	case b.grid == nil, len(b.grid.broken) == 0, b.grid.Sheet.Row(b.grid.header).Width() > 1:
		return ""
	case reading.Decimal == ',':
		return ";"
	}
	return ","
}
