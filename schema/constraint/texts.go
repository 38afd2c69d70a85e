package constraint

import (
	"errors"
	"maps"
	"math"
	"regexp"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/yamltree"
	"github.com/rulesheet/rulesheet/schema"
)

// count reads the argument of a keyword that counts.
func (s site) count(entry yamltree.Entry) int {
	value, _ := entry.Value.Exact()
	n, fits := value.Int64()
	if !fits || n < 0 || n > math.MaxInt32 {
		s.fail(entry.Line, noHint, "`{keyword}` must be from 0 to {limit:grouped}, not {found}.",
			entry.Key, math.MaxInt32, entry.Value.Text)
	}
	return int(n)
}

// size compiles minLength, maxItems and the like.
func (s site) size(on subject, entry yamltree.Entry) *term {
	limit := s.count(entry)
	size := instance.size
	counted := func(n int) message.Text { return message.New("{count:# entry|# entries}", n) }
	if on == onTexts {
		size = func(x instance) int { return utf8.RuneCountInString(x.jsonText()) }
		counted = func(n int) message.Text { return message.New("{count:# character|# characters}", n) }
	}
	t := &term{argument: limit, measure: func(x instance) message.Text { return counted(size(x)) }}
	if strings.HasPrefix(entry.Key, "min") {
		t.says = describe("at least {size} long", counted(limit))
		t.holds = func(x instance) bool { return size(x) >= limit }
	} else {
		t.says = describe("at most {size} long", counted(limit))
		t.holds = func(x instance) bool { return size(x) <= limit }
	}
	if entry.Key == "maxLength" && s.types[0].Kind == schema.KindString {
		t.clears = func(column *schema.Vector) bool {
			for row := range column.Len() {
				if text := column.StrAt(row); len(text) > limit && utf8.RuneCountInString(text) > limit {
					return false
				}
			}
			return true
		}
	}
	return t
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
	if invalid, ok := errors.AsType[*syntax.Error](err); ok {
		s.fail(line, message.New("Patterns are in RE2's syntax, which has no look-around or back-references."),
			"{pattern:quoted} is not a valid pattern: {reason}: `{part}`.", text, invalid.Code, invalid.Expr)
	}
	return compiled
}

func (s site) pattern(entry yamltree.Entry) *term {
	compiled := s.regexp(entry.Value.Text, entry.Line)
	return &term{
		argument: portable(entry.Value.Text), says: describe("text that matches the pattern {pattern}", entry.Value.Text),
		holds: func(x instance) bool { return compiled.MatchString(x.jsonText()) },
	}
}

func (s site) format(entry yamltree.Entry) *term {
	name := entry.Value.Text
	if known := slices.Sorted(maps.Keys(jsonschema.Formats)); !slices.Contains(known, name) {
		all := message.New("The formats are {names:commas}; `pattern` can say others.", known)
		s.fail(entry.Line, message.Join(message.DidYouMean(name, known), all),
			"There is no format {name:quoted}, so it would check nothing.", name)
	}
	return s.validated(entry, name, describe("a valid {format}", name))
}
