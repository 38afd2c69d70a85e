package constraint

import (
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/internal/base/yamltree"
)

// where limits a test to the values that its keyword is about. Others pass, as JSON Schema has it.
func where(on subject, test func(instance) bool) func(instance) bool {
	return func(x instance) bool { return !x.value.IsSet() || !on.fits(x.t) || test(x) }
}

// count reads the argument of a keyword that counts.
func (s site) count(entry yamltree.Entry) (int, bool) {
	digits, _ := entry.Value.Number()
	value, _ := exact.Parse(string(digits))
	n, fits := value.Int64()
	if !fits || n < 0 || n > math.MaxInt32 {
		s.fail(entry.Line, "", "`%s` must be from 0 to %s, not %s.", entry.Key, words.Number(math.MaxInt32), entry.Value.Text)
		return 0, false
	}
	return int(n), true
}

func entries(n int) string {
	if n == 1 {
		return "1 entry"
	}
	return words.Number(n) + " entries"
}

// size compiles minLength, maxItems and their kin.
func (s site) size(entry yamltree.Entry) *term {
	limit, ok := s.count(entry)
	if !ok {
		return nil
	}
	keyword, _ := keywordNamed(entry.Key)
	size, counted := instance.size, entries
	if keyword.on == onTexts {
		size = func(x instance) int { return utf8.RuneCountInString(x.jsonText()) }
		counted = func(n int) string { return words.Count(n, "character") }
	}
	side, least, most := "at most ", 0, limit
	if strings.HasPrefix(entry.Key, "min") {
		side, least, most = "at least ", limit, math.MaxInt
	}
	return &term{
		clears: s.textScan(func(text string) bool {
			// A character has from one to four bytes.
			if len(text) <= most && len(text)/utf8.UTFMax >= least {
				return true
			}
			n := utf8.RuneCountInString(text)
			return least <= n && n <= most
		}),
		name: entry.Key, argument: limit, says: phrase{text: side + counted(limit) + " long"},
		found: func(x instance) string { return counted(size(x)) },
		holds: where(keyword.on, func(x instance) bool {
			n := size(x)
			return least <= n && n <= most
		}),
	}
}

var escapes = lazy.Regexp(`\\(u[0-9A-Fa-f]{4}|.)`)

// portable rewrites JavaScript's \uXXXX, which RE2 lacks, in a form that both read.
func portable(pattern string) string {
	return escapes().ReplaceAllStringFunc(pattern, func(escape string) string {
		code, err := strconv.ParseUint(escape[2:], 16, 16)
		switch {
		case err != nil || !utf8.ValidRune(rune(code)):
			return escape
		case code < utf8.RuneSelf:
			return `\x` + escape[4:]
		}
		return string(rune(code))
	})
}

func (s site) regexp(text string, line int) *regexp.Regexp {
	compiled, err := regexp.Compile(portable(text))
	if err != nil {
		s.fail(line, "Patterns are in RE2's syntax, which has no look-around or back-references.",
			"%s is not a valid pattern: %s.", words.Quote(text), strings.TrimPrefix(err.Error(), "error parsing regexp: "))
	}
	return compiled
}

func (s site) pattern(entry yamltree.Entry) *term {
	compiled := s.regexp(entry.Value.Text, entry.Line)
	return &term{
		name: "pattern", argument: portable(entry.Value.Text), says: phrase{text: "text that matches the pattern " + entry.Value.Text},
		clears: s.textScan(compiled.MatchString),
		holds:  where(onTexts, func(x instance) bool { return compiled.MatchString(x.jsonText()) }),
	}
}

func (s site) format(entry yamltree.Entry) *term {
	name := entry.Value.Text
	valid := jsonschema.Formats[name]
	if valid == nil {
		known := slices.Sorted(maps.Keys(jsonschema.Formats))
		s.fail(entry.Line, words.DidYouMean(name, known)+"The formats are "+strings.Join(known, ", ")+"; `pattern` can say others.",
			"There is no format %s, so it would check nothing.", words.Quote(name))
	}
	return &term{
		name: "format", argument: name, says: phrase{text: "a valid " + name},
		holds: where(onTexts, func(x instance) bool { return valid(x.jsonText()) }),
	}
}
