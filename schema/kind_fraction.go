package schema

import (
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/schema/diag"
)

func init() {
	compare := func(a, b Value) int { return fractionOf(a).Cmp(fractionOf(b)) }
	behaviours[KindDecimal] = behaviour{
		word:  "decimal",
		wants: always("a number"),
		parse: parseDecimal,
		quick: func(p *parser, _ *Type) quickReader {
			return func(cell ingest.Cell) (num, den int64, ok bool) {
				if num, den, ok = p.shortDecimal(cell); ok {
					num, den, _ = exact.New(num, den).Parts()
				}
				return num, den, ok
			}
		},
		text:       jsonAsText,
		appendJSON: func(out []byte, _ *Type, v Value) []byte { return append(out, fractionOf(v).Text()...) },
		jsonSchema: describedAs(JSONSchema{Type: "number"}),
		compare:    compare,
		exact:      fractionOf,
	}
	behaviours[KindChance] = behaviour{
		word:       "chance",
		wants:      always("a chance"),
		parse:      parseChance,
		text:       chanceText,
		appendJSON: func(out []byte, _ *Type, v Value) []byte { return AppendJSONString(out, fractionOf(v).String()) },
		jsonSchema: describedAs(JSONSchema{Type: "string", Pattern: `^(0|1|[1-9][0-9]*/[1-9][0-9]*)$`}),
		compare:    compare,
		exact:      fractionOf,
	}
	behaviours[KindFigure] = behaviour{
		word:       "figure",
		wants:      always("a number, a percentage or a fraction"),
		parse:      parseFigure,
		text:       func(_ *Type, v Value) string { return v.text },
		appendJSON: textAsJSONString,
		jsonSchema: describedAs(JSONSchema{Type: "string"}),
		compare:    func(a, b Value) int { return figureOf(a).Cmp(figureOf(b)) },
		exact:      figureOf,
	}
}

func fractionOf(v Value) exact.Rat { return exact.Reduced(v.num, v.den) }

func figureOf(v Value) exact.Rat {
	value, _ := exact.Parse(v.text)
	return value
}

func fractionValue(value exact.Rat, cell ingest.Cell) (Value, *fault) {
	num, den, fits := value.Parts()
	if !fits {
		return Value{}, tooManyDigits(cell)
	}
	return Value{num: num, den: den}, nil
}

func tooManyDigits(cell ingest.Cell) *fault {
	return &fault{
		code: diag.Precision, found: written(cell), problem: "has more than the 18 digits that can be kept exactly",
		hint: "Round it to 18 digits or fewer, counting the zeros after the decimal mark.",
	}
}

func parseDecimal(p *parser, t *Type, cell ingest.Cell, _ *Vector) (Value, *fault) {
	if hasLostDigits(cell) {
		return Value{}, lostDigits(written(cell))
	}
	value, _, f := p.exactNumber(t, cell, "Type a number such as 0.25, or a percentage such as 150%.")
	if f != nil {
		return Value{}, f
	}
	return fractionValue(value, cell)
}

// exactNumber reads a number or a percentage; bare says that it was not the latter.
func (p *parser) exactNumber(t *Type, cell ingest.Cell, hint string) (value exact.Rat, bare bool, f *fault) {
	number, f := p.number(t, cell, hint)
	if f != nil {
		return value, false, f
	}
	value, ok := number.exact()
	if !ok {
		return value, false, tooManyDigits(cell)
	}
	return value, number.per == 1 && (cell.Kind != ingest.Number || !cell.Percent()), nil
}

// ratio reads what exactNumber does, or a fraction such as 1/8.
func (p *parser) ratio(t *Type, cell ingest.Cell, hint string) (value exact.Rat, bare bool, f *fault) {
	if share, ok := shownFraction(cell); ok {
		return share, false, nil
	}
	top, bottom, isFraction := strings.Cut(narrow(cell.Text), "/")
	if !isFraction || cell.Kind != ingest.Text || strings.Contains(bottom, "/") {
		return p.exactNumber(t, cell, hint)
	}
	num, numFault := p.digits(t, trim(top), hint)
	den, denFault := p.digits(t, trim(bottom), hint)
	for _, f := range []*fault{numFault, denFault} {
		if f != nil {
			f.found = cell.Text
			return value, false, f
		}
	}
	value, ok := exact.Parse(num + "/" + den)
	if !ok {
		return value, false, mismatch(t, cell.Text, "The number under the line must be above zero.")
	}
	return value, false, nil
}

// shownFraction reads a number cell that Excel shows as a fraction below one. Excel
// cannot store 1/3, so what it shows counts if the two agree in all the digits that it keeps.
func shownFraction(cell ingest.Cell) (exact.Rat, bool) {
	if cell.Kind != ingest.Number || !cell.Fraction() {
		return exact.Rat{}, false
	}
	stored, ok := exact.Parse(cell.Plain())
	if !ok || stored.Sign() <= 0 || stored.Cmp(exact.Int(1)) >= 0 {
		return stored, false
	}
	shown, ok := exact.Parse(strings.ReplaceAll(cell.Shown(), " ", ""))
	if ok && (ingest.Cell{Kind: ingest.Number, Text: strconv.FormatFloat(shown.Float(), 'f', -1, 64)}).Plain() == cell.Plain() {
		return shown, true
	}
	return stored, true
}

func parseFigure(p *parser, t *Type, cell ingest.Cell, _ *Vector) (Value, *fault) {
	value, _, f := p.ratio(t, cell, "Type such as 0.125, 12.5% or 1/8.")
	return Value{text: value.String()}, f
}
