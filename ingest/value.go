package ingest

import (
	"strconv"
	"strings"
)

// storesText reports whether a cell of this type, its t attribute, holds its own text.
func storesText(cellType []byte) bool {
	return string(cellType) == "str" || string(cellType) == "inlineStr"
}

// addValue adds the cell being read, unless it is empty.
func (r *sheetReader) addValue(cellType []byte, style int, value []byte) {
	if len(value) == 0 {
		return
	}
	switch string(cellType) {
	case "s": // a shared string
		index, ok := parseIndex(value)
		if !ok {
			r.failHere(missingText)
		}
		r.addCell(uint32(index), isShared|r.styles.at(style).text)
	case "", "n":
		if isNumber(value) {
			r.addText(value, r.styles.number(style, value))
		} else {
			r.addNonNumber(value)
		}
	case "str", "inlineStr":
		r.addText(value, r.styles.at(style).text)
	case "b":
		r.addBool(value)
	case "e":
		r.addText(value, traits(Error))
	case "d":
		r.addISODate(value, style)
	default:
		r.failHere(damaged("The workbook is damaged: a cell is of an unknown type."))
	}
}

// addNonNumber takes what careless programs write in a number cell.
func (r *sheetReader) addNonNumber(value []byte) {
	switch strings.ToLower(strings.TrimLeft(string(value), "+-")) {
	case "nan", "inf", "infinity":
		r.addText([]byte("#NUM!"), traits(Error))
	default:
		r.addText(value, traits(Text))
	}
}

func (r *sheetReader) addBool(value []byte) {
	switch string(value) {
	case "1", "true", "TRUE", "True":
		r.addText([]byte("TRUE"), traits(Bool))
	case "0", "false", "FALSE", "False":
		r.addText([]byte("FALSE"), traits(Bool))
	default:
		r.failHere(damaged("The workbook is damaged: a TRUE or FALSE cell holds something else."))
	}
}

func (r *sheetReader) addISODate(value []byte, style int) {
	days, format, ok := isoSerial(string(value))
	if !ok {
		r.addText(value, traits(Text))
		return
	}
	serial := strconv.AppendFloat(nil, days, 'f', -1, 64)
	marks, styled := r.styles.traitsOf(format, ""), r.styles.number(style, serial)
	shown := r.styles.formats[styled>>formatShift].meaningOf(string(serial))
	switch {
	case shown.kind() == Time && format != isoTimeFormat:
		// A length of time, written as a moment after the system's first day.
		marks = styled
		if r.book.system == system1904 {
			days -= daysTo1904
		} else if 1 <= days && days <= phantomDay {
			days--
		}
	case shown.kind() == Date && format == isoDateTimeFormat && !shown.clock:
		marks = r.styles.traitsOf(isoDateFormat, "")
	}
	r.addText(strconv.AppendFloat(nil, days, 'f', -1, 64), marks)
}

func (r *sheetReader) addText(text []byte, marks traits) {
	switch {
	case len(text) > maxCellSize:
		r.failHere(cellTooLong)
	case len(r.pool) > maxTextSize:
		r.failHere(tooMuchText)
	default:
		r.addCell(uint32(len(r.pool)), marks)
		r.pool = appendPooled(r.pool, text)
	}
}

func (r *sheetReader) addCell(offset uint32, marks traits) {
	switch {
	case uint(r.here.row-1) >= maxRows || uint(r.here.col-1) >= maxColumns:
		r.Fail(damaged("The workbook is damaged: a cell has no proper address, from A1 to XFD1048576.").Err())
	case len(r.cells) == maxCells:
		r.failHere(tooManyCells)
	default:
		r.add(r.here, offset, marks)
	}
}
