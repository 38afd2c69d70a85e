package schema

import (
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/exact"
)

// parser holds the conventions under which one column's cells are read.
type parser struct {
	// decimal and dateOrder are zero where neither a setting nor the sheet settles them.
	decimal   byte
	dateOrder string
	zone      *time.Location
	// votes is set while the cells are only being asked which conventions they follow.
	votes *votes
	suggester
}

func newParser(reading Reading) *parser {
	p := &parser{decimal: reading.Decimal, dateOrder: reading.DateOrder, zone: reading.Zone}
	if p.zone == nil {
		p.zone = time.UTC
	}
	return p
}

// Parse reads a cell as one of this column or field, blank or not. The decimal
// mark is a point unless reading says otherwise. The error is a *diag.Diagnostic with no place.
func (c *Column) Parse(cell ingest.Cell, reading Reading) (Value, error) {
	if reading.Decimal == 0 {
		reading.Decimal = '.'
	}
	value, f := newParser(reading).cell(c.Type, c.Default, cell, &Vector{})
	if f != nil {
		d := f.diagnostic(written(cell), "")
		return badValue(written(cell)), &d
	}
	return value, nil
}

// ParseText reads a text as [Column.Parse] reads a cell.
func (t *Type) ParseText(text string, reading Reading) (Value, error) {
	return (&Column{Type: t}).Parse(textCell(text), reading)
}

// cell reads a cell, or a part of one.
func (p *parser) cell(t *Type, fallback *Value, cell ingest.Cell, owner *Vector) (Value, *fault) {
	switch cell.Kind {
	case ingest.Blank:
		return blank(t, fallback, owner)
	case ingest.Error:
		return Value{}, errorFault(cell.Text)
	case ingest.Formula:
		return Value{}, formulaFault(cell.Text)
	case ingest.Text:
		text := trim(cell.Text)
		if isErrorText(text) {
			return Value{}, errorFault(text)
		}
		if !t.keepsSpaces() {
			cell.Text = text
		}
		if cell.Text == "" {
			return blank(t, fallback, owner)
		}
	default:
	}
	return behaviours[t.Kind].parse(p, t, cell, owner)
}

// blank returns what a blank cell means.
func blank(t *Type, fallback *Value, owner *Vector) (Value, *fault) {
	switch {
	case fallback != nil:
		return *fallback, nil
	// Whether a tagged ref may be blank depends on its tag, which the ref check knows.
	case t.Optional, t.Kind == KindRef && t.Ref.By != nil:
		return Null(), nil
	case t.Kind == KindList, t.Kind == KindFlags, t.Kind == KindMap:
		parts := owner.arena()
		return parts.since(parts.length), nil
	}
	return Value{}, blankFault(t)
}

func (t *Type) keepsSpaces() bool {
	return t.KeepSpaces || t.Kind == KindList && t.Elem.KeepSpaces
}

func textCell(text string) ingest.Cell { return ingest.Cell{Kind: ingest.Text, Text: text} }

func isBlank(cell ingest.Cell) bool {
	return cell.Kind == ingest.Blank || cell.Kind == ingest.Text && trim(cell.Text) == ""
}

// written returns a cell as its designer knows it.
func written(cell ingest.Cell) string {
	switch {
	case cell.Kind == ingest.Number && cell.Percent():
		// The format may round away just the digits that are at fault.
		if share, ok := exact.Parse(cell.Plain()); ok {
			return share.Mul(exact.Int(100)).Text() + "%"
		}
		return cell.Shown()
	case cell.Kind == ingest.Date, cell.Kind == ingest.Time:
		return cell.Shown()
	case cell.Kind == ingest.Number:
		return cell.Plain()
	}
	return trim(cell.Text)
}

// trim drops the spaces around a text, the invisible ones too.
func trim(text string) string {
	if text == "" || isVisibleASCII(text[0]) && isVisibleASCII(text[len(text)-1]) {
		return text
	}
	return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' })
}

func isVisibleASCII(c byte) bool { return c > ' ' && c < utf8.RuneSelf }

// widthShift is the distance from an ASCII character to its full-width twin.
const widthShift = '！' - '!'

// narrow turns full-width characters, odd spaces and the Unicode minus into their plain forms.
func narrow(text string) string {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return strings.Map(narrowRune, text)
		}
	}
	return text
}

func narrowRune(r rune) rune {
	switch {
	case r >= '！' && r <= '～':
		return r - widthShift
	case r == '−':
		return '-'
	case r == '\u200b', r == '\u200e', r == '\u200f', r == '\ufeff':
		return -1
	case unicode.Is(unicode.Zs, r):
		return ' '
	}
	return r
}

// scalarText returns the text of a cell whose type is neither a string nor a time.
func scalarText(t *Type, cell ingest.Cell) (string, *fault) {
	switch cell.Kind {
	case ingest.Date, ingest.Time:
		return "", converted(t, cell)
	case ingest.Number:
		return cell.Plain(), nil
	default:
		return narrow(cell.Text), nil
	}
}

func allDigits(text string) bool {
	for i := range len(text) {
		if text[i]-'0' > 9 {
			return false
		}
	}
	return text != ""
}
