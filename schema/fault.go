package schema

import (
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// fault is why a cell has no value, before its place is known.
type fault struct {
	code diag.Code
	// found is the offending text: the cell's, or a part's. It is empty for a blank.
	found string
	// problem follows the text in a sentence: "is not a whole number".
	problem string
	hint    string
	// part says which part of the cell is at fault, innermost first: "count", "entry 2".
	part []string
}

func typeFault(found, problem, hint string) *fault {
	return &fault{code: diag.Type, found: found, problem: problem, hint: hint}
}

// mismatch is the fault of a text that is just not of the type.
func mismatch(t *Type, found, hint string) *fault {
	if !isMoment(t) && excelDateText().MatchString(found) {
		return typeFault(found, "is a date, not "+t.Wants()+": Excel has probably turned what was typed into a date", formatAsText)
	}
	return typeFault(found, "is not "+t.Wants(), hint)
}

// excelDateText is how Excel saves to a text file what it took for a date: 1/8 becomes "8-Jan".
var excelDateText = lazy.Regexp(`(?i)^(\d\d?(-|\. ?)` + shortMonth + `|` + shortMonth + `[- ]\d\d?|\d\d?[/.]\d\d?[/.]20\d\d|20\d\d[-/]\d\d?[-/]\d\d?|\d\d?月\d\d?日)$`)

const shortMonth = `(jan|feb|mar|mrz|apr|may|mai|jun|jul|aug|sep|oct|okt|nov|dec|dez)`

func blankFault(t *Type) *fault {
	return &fault{
		code: diag.Required, problem: "is blank, but needs " + t.Wants(),
		hint: "Fill it in. If it may be blank, give it a `default` or end its type with ? in the project file.",
	}
}

// in says that the fault lies in a part of a cell. Such a cell is not blank, so its fault is one of type.
func (f *fault) in(part string) *fault {
	if f.code == diag.Required {
		f.code = diag.Type
	}
	f.part = append(f.part, part)
	return f
}

// diagnostic words the fault for a cell whose whole text is given; where is such as "column price", or empty.
func (f *fault) diagnostic(whole, where string) diag.Diagnostic {
	subject := words.Quote(f.found)
	switch parts := strings.Join(f.part, " of "); {
	case f.found == "" && parts == "":
		subject = "The cell"
	case f.found == "":
		subject = strings.ToUpper(parts[:1]) + parts[1:] + " of " + words.Quote(whole)
	case f.found != whole && parts != "":
		subject += " (" + parts + " of " + words.Quote(whole) + ")"
	}
	if where != "" {
		subject += " in " + where
	}
	return diag.Diagnostic{
		Code: f.code, Severity: diag.Error, Essential: true, Value: whole,
		Message: subject + " " + f.problem + ".", Hint: f.hint,
	}
}

const formatAsText = "Format the column as Text (Home > Number Format), then type the value again."

// converted is the fault of a cell that Excel has made a date or a time, where the type is neither.
func converted(t *Type, cell ingest.Cell) *fault {
	what := "date"
	if cell.Kind == ingest.Time {
		what = "time"
	}
	return typeFault(written(cell), "is a "+what+", not "+t.Wants()+": Excel has probably turned what was typed into a "+what, formatAsText)
}

// excelTimeText is how Excel saves to a text file what it took for a time: 1001:5 becomes "1001:05:00".
var excelTimeText = lazy.Regexp(`^\d+:[0-5]\d:00( [AP]M)?$`)

// orConverted returns the fault of a text with parts, unless Excel seems to have made a time of them.
func orConverted(f *fault, t *Type, cell ingest.Cell) *fault {
	if f == nil || t.FieldSeparator() != ":" || !excelTimeText().MatchString(cell.Text) {
		return f
	}
	return typeFault(cell.Text, "is a time, not "+t.Wants()+": Excel has probably turned what was typed into a time", formatAsText)
}

func lostDigits(found string) *fault {
	return &fault{
		code: diag.Precision, found: found, problem: "has lost digits: Excel keeps only 15 of a number, and fewer when it shows one in scientific notation",
		hint: "Format the column as Text (Home > Number Format), then enter the full number again from its source.",
	}
}

// excelDigits is how many digits Excel keeps of a number.
const excelDigits = 15

// errorTexts are Excel's error values as text files hold them, in its commonest languages, and other programs'.
var errorTexts = setOf(`#NULL! #DIV/0! #VALUE! #REF! #NAME? #NUM! #N/A #GETTING_DATA #SPILL! #CALC! #FIELD! #BLOCKED!
	#CONNECT! #BUSY! #UNKNOWN! #PYTHON! #ERROR! #WERT! #BEZUG! #ZAHL! #NV #ÜBERLAUF! #VALEUR! #NOM? #NOMBRE! #NUL!
	#¡VALOR! #¡REF! #¿NOMBRE? #¡DIV/0! #¡NUM! #N/D #VALOR! #NOME? #NÚM! #VALORE! #RIF! #WAARDE! #VERW! #NAAM? #N/B #DEEL/0!
	#ЗНАЧ! #ССЫЛКА! #ИМЯ? #ДЕЛ/0! #ЧИСЛО! #Н/Д`)

func setOf(text string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(text) {
		set[word] = true
	}
	return set
}

// isErrorText reports whether a trimmed text is a failed formula's result; LibreOffice writes "Err:502".
func isErrorText(text string) bool {
	if len(text) > 1 && text[0] == '#' {
		return errorTexts[text]
	}
	return len(text) == len("Err:502") && strings.HasPrefix(text, "Err:5") && allDigits(text[4:])
}

func errorFault(text string) *fault {
	return &fault{
		code: diag.CellError, found: text, problem: "is the error of a formula that failed, not a value",
		hint: "Mend the formula in the spreadsheet (Formulas > Error Checking finds the cause), or type the value over it.",
	}
}

func formulaFault(formula string) *fault {
	return &fault{
		code: diag.Formula, found: "=" + strings.TrimPrefix(formula, "="), problem: "is a formula with no saved result, and it cannot be computed here",
		hint: "Open the workbook in Excel or LibreOffice and save it, which stores the results.",
	}
}
