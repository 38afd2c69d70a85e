package report

import (
	"encoding/json"
	"slices"
	"strconv"

	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

type tableData struct {
	Columns []columnData `json:"columns"`
	Runs    []run        `json:"runs"`
}

type columnData struct {
	// Cells has a small int or a text for each row; or, in a column with refs that is not one plain ref, a list of pieces.
	Cells json.RawMessage `json:"cells"`
	// Order has a number to sort each row by, where its text will not do.
	Order []float64 `json:"order,omitempty"`
}

// run is rows that follow one another in a sheet, from the table's row Start and the sheet's row Number on.
type run struct {
	Start  int    `json:"start"`
	Sheet  string `json:"sheet"`
	Number int    `json:"number"`
}

func tabulate(build *schema.Build, rows *schema.Rows) tableData {
	data := tableData{Runs: []run{}}
	for _, c := range rows.Table.Columns {
		data.Columns = append(data.Columns, columnData{Cells: cellsOf(build, rows, c), Order: orderOf(rows, c)})
	}
	var previous diag.Place
	for row := range rows.Len() {
		place := rows.RowPlace(row)
		if row == 0 || place.File != previous.File || place.Sheet != previous.Sheet || place.Row != previous.Row+1 {
			data.Runs = append(data.Runs, run{row, diag.Place{File: place.File, Sheet: place.Sheet}.String(), place.Row})
		}
		previous = place
	}
	return data
}

// isSmallInt reports whether a script holds an int exactly.
func isSmallInt(t *schema.Type, v schema.Value) bool {
	const limit = 1 << 53
	return v.IsSet() && v.Int() < limit && v.Int() > -limit && (v.Int() >= 0 || t.Plain().Kind != schema.KindUint64)
}

func cellsOf(build *schema.Build, rows *schema.Rows, c *schema.Column) []byte {
	t, vector, isInteger := c.Type, rows.Column(c), c.Type.IsInteger()
	cutter := pieces{build: build, targets: targetsIn(t)}
	inPieces := len(cutter.targets) > 0 && (t.Kind != schema.KindRef || len(t.Ref.Targets) != 1)
	out := append(make([]byte, 0, 6*rows.Len()), '[')
	for row := range rows.Len() {
		if row > 0 {
			out = append(out, ',')
		}
		switch value := vector.At(row); {
		case inPieces && value.IsSet():
			out = cutter.appendCell(out, t, value, func(sibling *schema.Column) schema.Value { return rows.At(row, sibling) })
		case isInteger && isSmallInt(t, value):
			out = strconv.AppendInt(out, value.Int(), 10)
		default:
			out = schema.AppendJSONString(out, t.Text(value))
		}
	}
	return append(out, ']')
}

func orderOf(rows *schema.Rows, c *schema.Column) []float64 {
	t := c.Type.Plain()
	if t.IsInteger() || !t.IsMeasurable() && t.Kind != schema.KindEnum {
		return nil
	}
	order := make([]float64, rows.Len())
	for row := range order {
		switch value := rows.At(row, c); {
		case !value.IsSet():
		case t.Kind == schema.KindEnum:
			order[row] = float64(value.Int())
		default:
			order[row] = measure(t, value)
		}
	}
	return order
}

func measure(t *schema.Type, v schema.Value) float64 {
	if t.Plain().Kind == schema.KindFloat {
		return v.Float()
	}
	return t.Exact(v).Float()
}

// pieces cuts a cell into plain texts and refs. A ref is its text and an index of targets.
type pieces struct {
	build   *schema.Build
	targets []schema.RefTarget
	out     []byte
}

type siblings func(*schema.Column) schema.Value

func (p *pieces) appendCell(out []byte, t *schema.Type, v schema.Value, beside siblings) []byte {
	p.out = out
	p.value(t, v, beside)
	if len(p.out) == len(out) {
		return append(p.out, `""`...)
	}
	// Each piece comes after a comma, and the first of those opens the list.
	p.out[len(out)] = '['
	return append(p.out, ']')
}

func (p *pieces) text(text string) { p.out = schema.AppendJSONString(append(p.out, ','), text) }

func (p *pieces) value(t *schema.Type, v schema.Value, beside siblings) {
	switch {
	case v.IsSet() && t.Kind == schema.KindRef:
		p.ref(t, v, beside)
	case v.IsSet() && t.Kind == schema.KindUnion:
		p.value(t.CaseType(v.Case()), v, beside)
	case !v.IsSet() || t.IsScalar():
		p.text(t.Text(v))
	default:
		for i := range v.Len() {
			p.part(t, v, i, beside)
		}
	}
}

func (p *pieces) part(t *schema.Type, v schema.Value, i int, beside siblings) {
	inner, separator := t.Elem, t.Separator()
	switch {
	case t.Kind == schema.KindStruct:
		inner, separator = t.Struct.Fields[i].Type, t.FieldSeparator()
		beside = func(field *schema.Column) schema.Value { return v.Part(field.Index) }
	case t.Kind == schema.KindMap && i%2 == 0:
		inner = t.Key
	case t.Kind == schema.KindMap:
		separator = t.FieldSeparator()
	}
	if i > 0 {
		p.text(separator)
	}
	p.value(inner, v.Part(i), beside)
}

func (p *pieces) ref(t *schema.Type, v schema.Value, beside siblings) {
	by := schema.Null()
	if t.Ref.By != nil {
		by = beside(t.Ref.By)
	}
	for _, to := range t.Ref.TargetsFor(by) {
		if _, found := p.build.Rows(to.Table).Column(to.Column).Index().Find(v); found {
			p.out = schema.AppendJSONString(append(p.out, ",["...), t.Text(v))
			p.out = append(strconv.AppendInt(append(p.out, ','), int64(slices.Index(p.targets, to)), 10), ']')
			return
		}
	}
	p.text(t.Text(v))
}
