package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/rulesheet/rulesheet/internal/base/parallel"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// run is rows that follow one another in a sheet, from the table's row Start and the sheet's row Number on.
type run struct {
	Start  int    `json:"start"`
	Sheet  string `json:"sheet"`
	Number int    `json:"number"`
	// Col is set where they follow one another to the right: each is a column of a transposed sheet, or a cell of a matrix.
	Col    int  `json:"col,omitempty"`
	IsCell bool `json:"isCell,omitempty"`
}

// tabulate returns a table's JSON. It is written by hand, as encoding/json
// takes longer over a large table than checking it does.
func tabulate(build *schema.Build, rows, earlier *schema.Rows) ([]byte, error) {
	columns := parallel.Map(rows.Table.Columns, func(c *schema.Column) []byte {
		s := changedIn(rows, c, earlier)
		out := fmt.Appendf(make([]byte, 0, 8*(s.end-s.first)), `{"head":%d,"tail":%d,"cells":`, s.first, rows.Len()-s.end)
		return append(s.appendBad(s.appendOrder(s.appendCells(out, build))), '}')
	})
	rest, err := json.Marshal(struct {
		Runs  []run        `json:"runs"`
		Notes []noteColumn `json:"notes,omitempty"`
	}{runsOf(rows), changedNotes(rows, earlier)})
	if err != nil {
		return nil, err
	}
	data := slices.Concat([]byte(`{"columns":[`), bytes.Join(columns, []byte(",")), []byte(`],`), rest[1:])
	if bytes.IndexByte(data, '<') >= 0 {
		data = bytes.ReplaceAll(data, []byte("<"), []byte(`\u003c`))
	}
	return data, nil
}

func runsOf(rows *schema.Rows) []run {
	runs := []run{}
	var previous diag.Place
	for row := range rows.Len() {
		place := rows.RowPlace(row)
		follows := place.Col == 0 && place.Row == previous.Row+1 || place.Row == previous.Row && place.Col == previous.Col+1
		if row == 0 || place.File != previous.File || place.Sheet != previous.Sheet || !follows {
			runs = append(runs, run{row, diag.Place{File: place.File, Sheet: place.Sheet}.String(), place.Row, place.Col,
				rows.Table.Matrix})
		}
		previous = place
	}
	return runs
}

func isNumber(t *schema.Type) bool {
	return t.IsInteger() || t.Plain().Kind == schema.KindFloat || t.Plain().Kind == schema.KindDecimal
}

// isInPieces reports whether a type has refs, and is not just one plain ref.
func isInPieces(t *schema.Type) bool {
	return len(targetsIn(t)) > 0 && (t.Kind != schema.KindRef || len(t.Ref.Targets) != 1)
}

// appendCells writes a number, a text or a list of pieces for each row.
func (s rowRange) appendCells(out []byte, build *schema.Build) []byte {
	t, vector := s.column.Type, s.rows.Column(s.column)
	cutter := pieces{build: build, table: s.rows.Table, targets: targetsIn(t)}
	numeric, inPieces := isNumber(t), isInPieces(t)
	out = append(out, '[')
	for row := s.first; row < s.end; row++ {
		if row > s.first {
			out = append(out, ',')
		}
		switch value := vector.At(row); {
		case inPieces && value.IsSet():
			out = cutter.appendCell(out, t, value, func(sibling *schema.Column) schema.Value { return s.rows.At(row, sibling) })
		case numeric && value.IsSet():
			out = appendNumber(out, t, value)
		default:
			out = schema.AppendJSONString(out, localText(s.rows.Table, t, value))
		}
	}
	return append(out, ']')
}

// appendNumber writes a number as a text, unless a script would show the same digits for it.
func appendNumber(out []byte, t *schema.Type, v schema.Value) []byte {
	const safeLength = 15
	start := len(out)
	out = t.AppendJSON(out, v)
	digits := out[start:]
	if len(digits) > safeLength || bytes.IndexByte(digits, 'e') >= 0 || bytes.Contains(digits, []byte("0.000000")) {
		return schema.AppendJSONString(out[:start], string(digits))
	}
	return out
}

// appendOrder adds a number to sort each row by, where its text will not do.
func (s rowRange) appendOrder(out []byte) []byte {
	t := s.column.Type.Plain()
	if isNumber(t) || !t.IsMeasurable() && t.Kind != schema.KindEnum {
		return out
	}
	out = append(out, `,"order":[`...)
	for row := s.first; row < s.end; row++ {
		if row > s.first {
			out = append(out, ',')
		}
		if value := s.rows.At(row, s.column); value.IsSet() && t.Kind != schema.KindEnum {
			out = strconv.AppendFloat(out, measure(t, value), 'g', -1, 64)
		} else {
			out = strconv.AppendInt(out, value.Int(), 10)
		}
	}
	return append(out, ']')
}

// appendBad lists all the column's rows whose cell could not be read, if there are any.
func (s rowRange) appendBad(out []byte) []byte {
	vector := s.rows.Column(s.column)
	if !vector.HasBad() {
		return out
	}
	out = append(out, `,"bad":[`...)
	for row := range vector.Len() {
		if vector.At(row).IsBad() {
			out = append(strconv.AppendInt(out, int64(row), 10), ',')
		}
	}
	return append(bytes.TrimSuffix(out, []byte(",")), ']')
}

func measure(t *schema.Type, v schema.Value) float64 {
	if t.Plain().Kind == schema.KindFloat {
		return v.Float()
	}
	return t.Exact(v).Float()
}

// rowRange is a column's rows from first up to end. Those before and after them are as they were.
type rowRange struct {
	rows       *schema.Rows
	column     *schema.Column
	first, end int
}

// changedIn returns the range of a column that differs from the one at its index in earlier rows, which may be nil.
func changedIn(rows *schema.Rows, c *schema.Column, earlier *schema.Rows) rowRange {
	s := rowRange{rows, c, 0, rows.Len()}
	if earlier == nil || c.Index >= len(earlier.Table.Columns) || !showAlike(c.Type, earlier.Table.Columns[c.Index].Type) {
		return s
	}
	if zoneOf(rows.Table, c.Type).String() != zoneOf(earlier.Table, earlier.Table.Columns[c.Index].Type).String() {
		return s
	}
	now, before := rows.Column(c), earlier.Column(earlier.Table.Columns[c.Index])
	head, tail := sameEnds(s.end, before.Len(), func(row, old int) bool { return now.At(row).Equal(before.At(old)) })
	return rowRange{rows, c, head, s.end - tail}
}

// sameEnds counts the rows that two versions of a column share at their start, and then at their end.
func sameEnds(rows, oldRows int, isSame func(row, old int) bool) (head, tail int) {
	shared := min(rows, oldRows)
	for head < shared && isSame(head, head) {
		head++
	}
	for head+tail < shared && isSame(rows-1-tail, oldRows-1-tail) {
		tail++
	}
	return head, tail
}

// showAlike reports whether equal values of two types are sure to make equal cells.
func showAlike(a, b *schema.Type) bool {
	if !a.IsScalar() || isInPieces(a) || isInPieces(b) || a.Plain().Kind != b.Plain().Kind {
		return false
	}
	sameMember := func(x, y schema.EnumValue) bool { return x.Name == y.Name && x.Number == y.Number }
	return a.Plain().Kind != schema.KindEnum || slices.EqualFunc(a.Plain().Enum.Values, b.Plain().Enum.Values, sameMember)
}
