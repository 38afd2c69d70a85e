package placeholder

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
)

// argument is a pair of braces: .NET's {index,width:format}, or ICU's {name, type, style}.
type argument struct {
	name, written string
	// kind is ICU's type, or empty. A # has "plural".
	kind string
	// cases is nil unless it chooses among them. It then shows no value itself.
	cases  []branch
	offset string
}

// branch is one case of a plural or a select.
type branch struct {
	selector  string
	arguments []argument
}

// classes gives the sort of value that each of ICU's types takes.
var classes = map[string]string{
	"number": "number", "spellout": "number", "ordinal": "number", "duration": "number", "choice": "number",
	"plural": "number", "selectordinal": "number", "date": "time", "time": "time", "select": "word",
}

const pluralForms = "zero one two few many other"

// maxDepth bounds the nesting of cases.
const maxDepth = 16

// pattern is the braces of a text.
type pattern struct {
	arguments []argument
	// all has those within cases too.
	all []argument
	// stray is a brace that is no part of an argument, or 0.
	stray byte
	// flaw is the first thing that is wrong with a plural or a select.
	flaw *Mismatch

	// icu says that apostrophes quote braces. Otherwise doubled braces stand for single ones.
	icu     bool
	rest    string
	unnamed int
}

func readPattern(text string, icu bool) *pattern {
	p := &pattern{icu: icu, rest: text}
	p.arguments = p.readMessage("", 0)
	return p
}

// isICU reports whether a text has an argument with one of ICU's types.
func isICU(text string) bool {
	for rest, found := text, true; found; {
		_, rest, found = strings.Cut(rest, "{")
		name, after := cutName(trimSpace(rest))
		after, hasComma := strings.CutPrefix(trimSpace(after), ",")
		kind, after := cutName(trimSpace(after))
		after = trimSpace(after)
		if name != "" && hasComma && classes[kind] != "" && strings.IndexAny(after, ",}") == 0 {
			return true
		}
	}
	return false
}

func cutName(text string) (name, rest string) {
	at := strings.IndexFunc(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) && !strings.ContainsRune("_.-$[]", r)
	})
	if at < 0 {
		at = len(text)
	}
	if !strings.ContainsFunc(text[:at], func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
		return "", text
	}
	return text[:at], text[at:]
}

// readMessage reads to the end of the text, or of a case. In a plural's case, # is the argument called counted.
func (p *pattern) readMessage(counted string, depth int) (arguments []argument) {
	for p.rest != "" {
		switch b := p.rest[0]; {
		case b == '\'' && p.icu:
			p.skipQuoted(counted != "")
		case b == '}' && depth > 0:
			return arguments
		case !p.icu && (strings.HasPrefix(p.rest, "{{") || strings.HasPrefix(p.rest, "}}")):
			p.rest = p.rest[2:]
		case b == '#' && counted != "":
			p.rest = p.rest[1:]
			arguments = p.add(arguments, argument{name: counted, written: "#", kind: "plural"})
		case b == '{':
			if a, ok := p.readArgument(counted, depth); ok {
				arguments = p.add(arguments, a)
			}
		default:
			if b == '}' {
				p.stray = b
			}
			p.rest = p.rest[1:]
		}
	}
	return arguments
}

func (p *pattern) add(arguments []argument, a argument) []argument {
	p.all = append(p.all, a)
	return append(arguments, a)
}

// skipQuoted passes an apostrophe, and the text that it quotes if a sign follows it.
func (p *pattern) skipQuoted(inPlural bool) {
	p.rest = p.rest[1:]
	switch {
	case p.rest == "":
	case p.rest[0] == '\'':
		p.rest = p.rest[1:]
	case p.rest[0] == '{' || p.rest[0] == '}' || p.rest[0] == '#' && inPlural:
		for doubled := true; doubled; {
			_, p.rest, _ = strings.Cut(p.rest, "'")
			p.rest, doubled = strings.CutPrefix(p.rest, "'")
		}
	}
}

// readArgument reads from an opening brace. If no argument starts there, it passes only that.
func (p *pattern) readArgument(counted string, depth int) (a argument, ok bool) {
	start := p.rest
	p.rest = start[1:]
	name, rest := cutName(trimSpace(p.rest))
	// .NET allows no space before an index.
	isSpaced := !strings.HasPrefix(p.rest, name) && isNumber(name) && !p.icu
	a.name, rest = name, trimSpace(rest)
	if name == "" {
		rest = p.rest
	}
	if after, hasComma := strings.CutPrefix(rest, ","); hasComma && name != "" {
		word, after := cutName(trimSpace(after))
		rest = trimSpace(after)
		if lists.OneOf(word, "plural selectordinal select") && strings.HasPrefix(rest, ",") && p.icu && depth < maxDepth {
			a.kind, a.written, p.rest = word, "{"+name+", "+word+", …}", rest[1:]
			p.readCases(&a, counted, depth)
			return a, true
		}
		if classes[word] != "" {
			a.kind = word
		} else if !isNumber(strings.TrimPrefix(word, "-")) {
			rest = ""
		}
	}
	size := closingBrace(rest)
	hasFormat := size > 0 && (a.kind == "" && rest[0] == ':' || a.kind != "" && rest[0] == ',')
	if isSpaced || size != 0 && !hasFormat {
		p.stray = '{'
		return a, false
	}
	p.rest = rest[size+1:]
	a.written = start[:len(start)-len(p.rest)]
	switch {
	case name == "" && size > 0 && !strings.ContainsAny(rest[:size], "0123456789?"):
		// {:-)} is no format.
		return a, false
	case name == "":
		p.unnamed++
		a.name = " " + strconv.Itoa(p.unnamed)
	case isNumber(name):
		a.name = strings.TrimLeft(name[:len(name)-1], "0") + name[len(name)-1:]
	case size > 0 && a.kind == "" && isLink(rest[1:size]):
		return a, false
	}
	return a, true
}

// isLink tells the likes of {item:iron-sword} from formats, which are not words: {day:MMM d}, {gold:N0}.
func isLink(format string) bool {
	isPlain := !strings.ContainsFunc(format, func(r rune) bool { return !unicode.IsLower(r) && !unicode.IsDigit(r) && r != '-' })
	isTime := strings.Trim(format, "0123456789-dfghmstyz") == ""
	return isPlain && !isTime && len(format) > 1 && isLetter(format[0]) && !isDigit(format[1])
}

// closingBrace finds the end of a format, in which braces come in pairs; or returns -1.
func closingBrace(text string) int {
	const longest = 1000
	depth := 0
	for at := range min(len(text), longest) {
		switch {
		case text[at] == '{':
			depth++
		case text[at] == '}' && depth == 0:
			return at
		case text[at] == '}':
			depth--
		}
	}
	return -1
}

func (p *pattern) readCases(a *argument, counted string, depth int) {
	a.cases = []branch{}
	if a.kind != "select" {
		counted = a.name
		if rest, found := strings.CutPrefix(trimSpace(p.rest), "offset:"); found {
			a.offset, p.rest = cutDigits(trimSpace(rest))
		}
	}
	for {
		rest, exact := strings.CutPrefix(trimSpace(p.rest), "=")
		if after, closed := strings.CutPrefix(rest, "}"); closed && !exact {
			p.rest = after
			break
		}
		selector, rest := cutName(rest)
		rest, opened := strings.CutPrefix(trimSpace(rest), "{")
		if selector == "" || !opened {
			p.fail(message.New("The {@language} translation's {argument:code} is not a list of cases in braces.", a.written),
				message.New("Close every brace, as in {example}.", "{n, plural, one {# day} other {# days}}"))
			return
		}
		if exact {
			selector = "=" + selector
		}
		p.checkSelector(a, selector)
		p.rest = rest
		a.cases = append(a.cases, branch{selector, p.readMessage(counted, depth+1)})
		p.rest = strings.TrimPrefix(p.rest, "}")
	}
	if !slices.Contains(a.selectors(), "other") {
		p.fail(message.New("The {@language} translation's {argument:code} has no case `other`.", a.written),
			message.New("Add it, spelled in English. It is used wherever no other case fits."))
	}
}

func (p *pattern) checkSelector(a *argument, selector string) {
	_, err := strconv.ParseFloat(selector[1:], 64)
	switch isExact := selector[0] == '=' && err == nil; {
	case slices.Contains(a.selectors(), selector):
		p.fail(message.New("The {@language} translation's {argument:code} has the case {selector:code} twice.", a.written, selector),
			message.New("Keep one of the two."))
	case a.kind != "select" && !isExact && !lists.OneOf(selector, pluralForms):
		p.fail(message.New("The {@language} translation's {argument:code} has the case {selector:code}, which is no plural form.",
			a.written, selector),
			message.New("The forms are zero, one, two, few, many and other in every language, or a number as in =0."))
	}
}

func (p *pattern) fail(text, hint message.Text) {
	if p.flaw == nil {
		p.flaw = &Mismatch{Message: text, Hint: hint}
	}
}

func (a *argument) selectors() []string {
	return lists.Map(a.cases, func(b branch) string { return b.selector })
}
