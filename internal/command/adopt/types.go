package adopt

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

func scalar(kind schema.Kind) *schema.Type { return &schema.Type{Kind: kind} }

// trial is how a type fares on a column's filled cells. Error cells, which no type reads, do not count.
type trial struct {
	kind      *schema.Type
	good, bad int
	// nearMisses counts the bad cells that have a digit.
	nearMisses int
	first      sample
}

// parse reads a cell. A date's order is left for check to settle or ask about.
func parse(kind *schema.Type, cell ingest.Cell, reading schema.Reading) (schema.Value, error) {
	c := schema.Column{Type: kind}
	value, err := c.Parse(cell, reading)
	for _, reading.DateOrder = range []string{"dmy", "mdy"} {
		if err != nil && (kind.Kind == schema.KindDate || kind.Kind == schema.KindDateTime) {
			value, err = c.Parse(cell, reading)
		}
	}
	return value, err
}

// isPlainInteger spares the parser most cells of most sheets: these fit every integer type, and are spelled as it would.
func isPlainInteger(cell ingest.Cell) bool {
	text := cell.Text
	return cell.Kind <= ingest.Number && len(text) > 0 && len(text) < 10 && (text[0] != '0' || len(text) == 1) &&
		!strings.ContainsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
}

// isPlainText is isPlainInteger for strings: there is nothing to trim, and the cell is no error's name.
func isPlainText(cell ingest.Cell) bool {
	first, _ := utf8.DecodeRuneInString(cell.Text)
	last, _ := utf8.DecodeLastRuneInString(cell.Text)
	return cell.Kind == ingest.Text && unicode.IsLetter(first) && unicode.In(last, unicode.L, unicode.N, unicode.P)
}

// spelling returns a cell's value as the type writes it, or else the code of what is wrong.
func spelling(kind *schema.Type, cell ingest.Cell, reading schema.Reading) (string, diag.Code) {
	if kind.IsInteger() && isPlainInteger(cell) || kind.Kind == schema.KindString && isPlainText(cell) {
		return cell.Text, ""
	}
	value, err := parse(kind, cell, reading)
	if err != nil {
		return "", codeOf(err)
	}
	return kind.Text(value), ""
}

// failsThroughout tries a few cells from all over a varied column, since a failure costs far more than a success.
func (c *column) failsThroughout(kind *schema.Type, reading schema.Reading) bool {
	const probes, varied = 3, 20
	for i := 1; i <= probes && len(c.distinct) > varied; i++ {
		if _, code := spelling(kind, c.distinct[i*len(c.distinct)/(probes+1)].Cell, reading); code != diag.Type {
			return false
		}
	}
	return len(c.distinct) > varied
}

// try gives up once the type has failed on most of the column. Until then it spells each cell as that type.
func (c *column) try(kind *schema.Type, reading schema.Reading) trial {
	hopeless, result := trial{kind: kind, bad: math.MaxInt}, trial{kind: kind}
	if c.failsThroughout(kind, reading) {
		return hopeless
	}
	c.spelledAs = nil
	for i, cell := range c.distinct {
		var code diag.Code
		c.distinct[i].spelling, code = spelling(kind, cell.Cell, reading)
		switch code {
		case "":
			result.good += cell.count
		case diag.CellError, diag.Formula, diag.Precision, diag.Required:
		default:
			if result.bad == 0 {
				result.first = cell
			}
			result.bad += cell.count
			if header.HasDigit(cell.Text) {
				result.nearMisses += cell.count
			}
			if result.bad > 20+2*result.good && result.first != cell {
				return hopeless
			}
		}
	}
	c.spelledAs = kind
	return result
}

// fits reports whether the bad cells, if any, are few enough to be typos.
func (r trial) fits() bool {
	return r.bad <= r.good/25 || r.bad == 1 && r.good+r.nearMisses >= 3 || r.bad == 2 && r.nearMisses == 2 && r.good >= 8
}

func (t *table) findType(c *column) {
	c.json = t.findJSON(c)
	if c.json != nil {
		c.kind = scalar(schema.KindString)
		c.optional = c.hasBlanks() && c.json.kind == "object" && !c.json.isMap()
		return
	}
	c.kind, c.remark = t.chooseType(c)
	c.spell(t.reading)
	t.explainBlanks(c)
}

func (t *table) chooseType(c *column) (kind *schema.Type, remark message.Text) {
	text := scalar(schema.KindString)
	// A declared type stands if one cell breaks it, or so few that they could be typos.
	switch declared := c.bestOf(c.declaredTypes(), t.reading); {
	case t.tool == luban && c.has(isNull):
		return text, message.New("kept as text, because some cells say null: make those blank")
	case c.name == "id" && c.hasSign("."):
		return text, message.Text{} // 12.1 and 12.10 are different rows
	case declared.kind == nil:
	case declared.bad == 0:
		return declared.kind, message.Text{}
	case declared.bad == 1 || declared.fits():
		return declared.kind, declared.first.willBeReported()
	}
	if len(c.distinct) == 0 {
		if isIDName(c.name) {
			text = scalar(schema.KindInt)
		}
		return text, message.New("no cell is filled, so the type is a guess")
	}
	kinds := t.candidates(c)
	if c.gathered != oneCell {
		kinds = lists.Filter(kinds, (*schema.Type).IsScalar)
	}
	best := c.bestOf(kinds, t.reading)
	// Among a few ids, a word is as likely an id as a typo.
	namedID := isIDName(c.name) && best.bad > best.nearMisses && best.good < 10
	switch {
	case best.good == 0:
	case best.bad == 0:
		t.doubtThousands(c, best.kind)
		return best.kind, message.Text{}
	case pathForm().MatchString(best.first.Text) || best.nearMisses == 0 && c.isMostly("0"):
		// Zeros stand for no text.
	case best.fits() && !namedID:
		c.stray = best.first
		return best.kind, best.first.willBeReported()
	case best.good > best.bad:
		c.isDoubted = true
		t.doubt(c.name, "{column} is kept as a string, because {cell} is {text:quoted}. If that is a slip, correct it and make the type {type}.",
			c.name, best.first.address(), best.first.Shown(), best.kind)
	}
	return text, message.Text{}
}

var pathForm = lazy.Regexp(`\pL{2}.*[/\\]|[/\\].*\pL{2}|^[\pL\pN_-]*\pL[\pL\pN_-]*\.[A-Za-z]\w{1,5}$`)

// isMostly reports whether every cell without a letter has this text.
func (c *column) isMostly(text string) bool {
	return !c.has(func(cell ingest.Cell) bool { return !header.IsWords(cell) && cell.Text != text })
}

// doubtThousands tells of commas that are read as grouping digits, where they may as well part ids.
func (t *table) doubtThousands(c *column, kind *schema.Type) {
	at := slices.IndexFunc(c.distinct, func(cell sample) bool { return containing(",")(cell.Cell) })
	if at >= 0 && kind.IsInteger() && !mentions(c.name, measureWords+" gold coin damage") {
		t.doubt(c.name, "{cell} is {text:quoted}, which is read as one number. If it is a list, make the type list<int>, with `sep: \",\"`.",
			c.distinct[at].address(), c.distinct[at].Text)
	}
}

func codeOf(err error) diag.Code {
	if found, ok := errors.AsType[*diag.Diagnostic](err); ok {
		return found.Code
	}
	return ""
}

func isNull(cell ingest.Cell) bool { return cell.Text == "null" }

// bestOf returns the trial of the first type with the fewest bad cells.
func (c *column) bestOf(kinds []*schema.Type, reading schema.Reading) (best trial) {
	for _, kind := range kinds {
		if result := c.try(kind, reading); best.kind == nil || result.bad < best.bad {
			best = result
		}
		if best.bad == 0 {
			break
		}
	}
	return best
}

func (c *column) spell(reading schema.Reading) {
	for i := 0; i < len(c.distinct) && c.spelledAs != c.kind; i++ {
		c.distinct[i].spelling, _ = spelling(c.kind, c.distinct[i].Cell, reading)
	}
}

// explainBlanks says what a blank means: a default that the sheet's tool would give, or else null.
func (t *table) explainBlanks(c *column) {
	if c.declared.fallback != "" && c.gathered == oneCell {
		if _, err := c.kind.ParseText(c.declared.fallback, t.reading); err == nil {
			c.fallback = c.declared.fallback
			return
		}
		t.doubt(c.name, "The default of {column}, {text:quoted}, is no {type}, so it is left out. Give the column a `default`.",
			c.name, c.declared.fallback, c.kind)
	}
	switch {
	case !c.isSingle() || c.fill:
	case c.declared.optional:
		c.optional = true
	case !c.hasBlanks():
	case t.tool != noTool && c.declared.scalar != nil && c.kind.Kind == schema.KindBool:
		c.fallback = "false"
	case t.tool != noTool && c.declared.isNumeric() && c.kind.Kind <= schema.KindDecimal:
		c.fallback = "0"
	default:
		c.optional = true
	}
}

// findDecimalMark counts the cells that are numbers under only one mark.
func (t *table) findDecimalMark() {
	delimiter := t.sheet.Delimiter
	if delimiter == 0 {
		return
	}
	var point, comma int
	var example sample
	for _, c := range t.columns {
		if !c.hasSign(".,") || c.declared.list || c.hasSign("[") {
			continue
		}
		withPoint := c.try(scalar(schema.KindFloat), schema.Reading{Decimal: '.'})
		withComma := c.try(scalar(schema.KindFloat), schema.Reading{Decimal: ','})
		switch {
		case withPoint.bad < withComma.bad && withPoint.fits():
			point += withPoint.good - withComma.good
		// In a comma file, "1,2" is more often a list, and among integers a typo.
		case withComma.bad == 0 && (delimiter != ',' || !isPlural(c.name) && !isIDName(c.name) && !withPoint.fits()),
			withComma.bad < withPoint.bad && withComma.fits() && delimiter != ',':
			comma += withComma.good - withPoint.good
			example = cmp.Or(example, withPoint.first)
		}
	}
	if comma > point && (delimiter != ',' || point == 0) {
		t.reading.Decimal = ','
		if delimiter == ',' {
			t.doubt("", "Cells such as {cell}, {text:quoted}, are read as decimals. If they are lists, take out `decimal`.",
				example.address(), example.Text)
		}
	}
	t.decimalUnknown = delimiter != ',' && point+comma == 0
}
