// Package celltext gives a cell's text as a designer means it: without stray spaces, and whatever the width of its characters.
package celltext

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/exact"
)

// Of returns a cell that holds a text.
func Of(text string) ingest.Cell { return ingest.Cell{Kind: ingest.Text, Text: text} }

// IsBlank reports whether a cell holds nothing but spaces.
func IsBlank(cell ingest.Cell) bool {
	return cell.Kind == ingest.Blank || cell.Kind == ingest.Text && Trim(cell.Text) == ""
}

// Written returns a cell as its designer knows it.
func Written(cell ingest.Cell) string {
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
	return Trim(cell.Text)
}

// Trim drops the spaces around a text, the invisible ones too.
func Trim(text string) string {
	if text == "" || isVisibleASCII(text[0]) && isVisibleASCII(text[len(text)-1]) {
		return text
	}
	return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' })
}

func isVisibleASCII(c byte) bool { return c > ' ' && c < utf8.RuneSelf }

// widthShift is the distance from an ASCII character to its full-width twin.
const widthShift = '！' - '!'

// Narrow turns full-width characters, odd spaces and the Unicode minus into their plain forms.
func Narrow(text string) string {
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

// AllDigits reports whether a text is one or more ASCII digits.
func AllDigits(text string) bool {
	for i := range len(text) {
		if text[i]-'0' > 9 {
			return false
		}
	}
	return text != ""
}

// NarrowSeparator turns the full-width twin of a separator into the separator.
func NarrowSeparator(text, sep string) string {
	// Each twin starts with this byte in UTF-8.
	if len(sep) != 1 || strings.IndexByte(text, 0xef) < 0 {
		return text
	}
	return strings.ReplaceAll(text, string(rune(sep[0])+widthShift), sep)
}

// IsPlain reports whether a cell is a text that needs no trimming, and is no error value or conflict.
func IsPlain(cell ingest.Cell) bool {
	return cell.Kind == ingest.Text && cell.Text != "" && len(Trim(cell.Text)) == len(cell.Text) && !IsError(cell.Text) &&
		!IsConflict(cell.Text)
}

// Scalar returns the text of a cell whose type is neither a string nor a time. A date or a time has none.
func Scalar(cell ingest.Cell) (text string, ok bool) {
	if cell.Kind == ingest.Number {
		return cell.Plain(), true
	}
	return Narrow(cell.Text), cell.Kind != ingest.Date && cell.Kind != ingest.Time
}

// errorTexts are Excel's error values as text files hold them, in its commonest languages, and other programs'.
var errorTexts = strings.Fields(`#NULL! #DIV/0! #VALUE! #REF! #NAME? #NUM! #N/A #GETTING_DATA #SPILL! #CALC! #FIELD! #BLOCKED!
	#CONNECT! #BUSY! #UNKNOWN! #PYTHON! #ERROR! #WERT! #BEZUG! #ZAHL! #NV #ÜBERLAUF! #VALEUR! #NOM? #NOMBRE! #NUL!
	#¡VALOR! #¡REF! #¿NOMBRE? #¡DIV/0! #¡NUM! #N/D #VALOR! #NOME? #NÚM! #VALORE! #RIF! #WAARDE! #VERW! #NAAM? #N/B #DEEL/0!
	#ЗНАЧ! #ССЫЛКА! #ИМЯ? #ДЕЛ/0! #ЧИСЛО! #Н/Д`)

// IsOverflow reports whether a trimmed text is what a spreadsheet shows, and may save, for a value too wide for its column.
func IsOverflow(text string) bool {
	return strings.HasPrefix(text, "###") && strings.Trim(text, "#") == ""
}

// IsError reports whether a trimmed text is a failed formula's result; LibreOffice writes "Err:502".
func IsError(text string) bool {
	if len(text) > 1 && text[0] == '#' {
		return slices.Contains(errorTexts, text)
	}
	return len(text) == len("Err:502") && strings.HasPrefix(text, "Err:5") && AllDigits(text[4:])
}

// ConflictStart begins the text of a cell that `merge` could not settle.
const ConflictStart = "<<<<<<< "

// IsConflict reports whether a trimmed text has such a cell's markers.
func IsConflict(text string) bool {
	return strings.HasPrefix(text, ConflictStart) && strings.Contains(text, " ======= ")
}
