package check

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/internal/celltext"
)

var lookAlikes = &Check{Codes: []diag.Code{diag.LookAlike}, Phase: Cells, Run: checkLookAlikes}

func checkLookAlikes(p *Pass) {
	if p.Severity(diag.LookAlike) == diag.Off {
		return
	}
	for _, column := range namingColumns(p.Table) {
		// A ref's target is where its two spellings can be mended.
		if column.Type.Kind == schema.KindString {
			checkLookAlikesIn(p, column)
		}
	}
}

// namingColumns lists those whose values tell one row or group from another.
func namingColumns(table *schema.Table) (columns []*schema.Column) {
	columns = append(columns, table.Key...)
	for _, unique := range table.Unique {
		columns = append(columns, unique...)
	}
	for _, meaning := range table.Meanings() {
		columns = append(columns, meaning.Group.Columns...)
	}
	return lists.Distinct(columns)
}

// checkLookAlikesIn compares only the values that differ from their own look, which are few.
func checkLookAlikesIn(p *Pass, column *schema.Column) {
	values := p.Rows.Column(column)
	firstWithLook := map[string]int{}
	for row := range values.Len() {
		text := values.StrAt(row)
		if looksAsItIs(text) {
			continue
		}
		look := lookOf(text)
		if look == text {
			continue
		}
		if first, isSet := values.Index().Find(values.At(row)); !isSet || first != row {
			continue
		}
		other, found := values.Index().Find(schema.StringValue(look))
		if !found {
			other, found = firstWithLook[look]
		}
		if found {
			reportLookAlike(p, column, row, other)
		} else {
			firstWithLook[look] = row
		}
	}
}

// looksAsItIs is a quick test for the usual key.
func looksAsItIs(text string) bool {
	for i := range len(text) {
		if text[i] <= ' ' || text[i] > '~' {
			return false
		}
	}
	return true
}

// The Cyrillic and Greek letters that are drawn as Latin ones, and other twins of keyboard characters.
const (
	twinLetters  = "АВЕКМНОРСТХУЅІЈаеорсухѕіјΑΒΕΖΗΙΚΜΝΟΡΤΥΧο‐‑–‘’"
	plainLetters = "ABEKMHOPCTXYSIJaeopcyxsijABEZHIKMNOPTYXo---''"
)

// composedTwins are drawn like the characters that they stand for: µ, Roman numerals, Kangxi radicals, ligatures and
// half-width kana. Other such characters, as ² and ①, can be told apart.
var composedTwins = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: 0xb5, Hi: 0xb5, Stride: 1}, {Lo: 0x2160, Hi: 0x217f, Stride: 1}, {Lo: 0x2f00, Hi: 0x2fd5, Stride: 1},
	{Lo: 0xfb00, Hi: 0xfb06, Stride: 1}, {Lo: 0xff61, Hi: 0xff9f, Stride: 1},
}}

func unfolded(text string) string {
	isTwin := func(r rune) bool { return unicode.Is(composedTwins, r) }
	if !strings.ContainsFunc(text, isTwin) {
		return text
	}
	plain, _, _ := transform.String(runes.If(runes.Predicate(isTwin), norm.NFKC, nil), text) // a normal form refuses no text
	return plain
}

// lookOf returns a text that is the same for all that a screen shows alike.
func lookOf(text string) string {
	shown := strings.Map(func(r rune) rune {
		if at := strings.IndexRune(twinLetters, r); at >= 0 {
			return rune(plainLetters[utf8.RuneCountInString(twinLetters[:at])])
		}
		if !unicode.IsSpace(r) &&
			unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
			return -1
		}
		return r
	}, norm.NFC.String(celltext.Narrow(unfolded(text))))
	return strings.Join(strings.Fields(shown), " ")
}

func reportLookAlike(p *Pass, column *schema.Column, row, other int) {
	text, twin := p.Rows.At(row, column).Str(), p.Rows.At(other, column).Str()
	own, others := []rune(text), []rune(twin)
	at := 0
	for at < min(len(own), len(others)) && own[at] == others[at] {
		at++
	}
	character := func(text []rune) message.Text {
		if at == len(text) {
			return message.New("nothing")
		}
		return message.Verbatim(fmt.Sprintf("%U", text[at]))
	}
	p.report(row, column, problem.Problem{
		Code: diag.LookAlike, Severity: diag.Warning, Subject: text,
		Message: message.New("{value:quoted} in column {column} looks like {other:quoted} at {cell}, but counts as another value: character {position} is {found} here and {wanted} there.",
			text, column.Header(), twin, p.Rows.Place(other, column).From(p.Rows.Place(row, column)),
			at+1, character(own), character(others)),
		Hint:    message.New("If they are meant to be the same, type this one again. If not, give it a name that can be told apart."),
		Related: []problem.Related{p.related(other, column, "its twin")},
	})
}
