package numfmt

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rulesheet/rulesheet/internal/base/lazy"
)

// role is what a piece of a format's code does.
type role uint8

const (
	literal role = iota
	digit        // 0, # or ?
	point
	comma
	percent
	exponent // E+ or E-
	slash
	general
	cellText // @
	filler   // a character repeated across the cell
	letter   // of a date or a time, in lower case
	elapsed  // [h], [m] or [s]
)

type token struct {
	role role
	text string
}

// indexOf returns the index of the first token with a role, or the number of tokens.
func indexOf(tokens []token, r role) int {
	if i := slices.IndexFunc(tokens, func(t token) bool { return t.role == r }); i >= 0 {
		return i
	}
	return len(tokens)
}

var (
	piece = lazy.Regexp(`(?is)"[^"]*"?|\[[^\]]*\]?|[\\_*].|![^;]|general|standard|g/(?:标准|通用格式|標準|표준)|am/pm|a/p|上午/下午|aaa+|e[+-]|.`)

	comparison = lazy.Regexp(`^(<=|>=|<>|<|>|=) *([-+.\deE]+)$`)
	colour     = lazy.Regexp(`(?i)^(black|blue|cyan|green|magenta|red|white|yellow|color ?\d+)$`)
	// A locale's digits beyond the sixth from the right choose other numerals.
	currency = lazy.Regexp(`(?i)^\$([^-]*)(?:-(?:(?:0?[01])?[\da-f]{6}|[\da-f]{1,5}|[a-z]{1,3}(?:-[a-z\d]+)+))?$`)
)

var symbols = map[string]role{
	"0": digit, "#": digit, "?": digit, ".": point, ",": comma, "%": percent, "/": slash, "@": cellText,
	"e+": exponent, "e-": exponent, "general": general, "standard": general,
}

func split(code string) []*Section {
	sections := []*Section{{}}
	for _, text := range piece().FindAllString(code, -1) {
		if text == ";" {
			sections = append(sections, &Section{})
		} else {
			sections[len(sections)-1].add(text)
		}
	}
	for _, s := range sections {
		s.classify()
	}
	return sections
}

func (s *Section) add(text string) {
	if text[0] == '[' {
		s.addBracket(strings.TrimSuffix(text[1:], "]"))
		return
	}
	s.Code += text
	lower := strings.ToLower(text)
	t := token{symbols[lower], text}
	switch {
	case t.role != literal:
	case text[0] == '"':
		t.text = strings.Trim(text, `"`)
	case text[0] == '\\', text[0] == '!': // only East Asian editions take ! for \
		t.text = text[1:]
		s.unsure = s.unsure || text[0] == '!'
	case text[0] == '_':
		t.text = " "
	case text[0] == '*':
		t = token{filler, text[1:]}
	case strings.HasPrefix(lower, "g/"):
		t.role = general
	case strings.HasPrefix(lower, "aaa"): // the day of the week
		t = token{letter, "ddd"}
	case utf8.RuneCountInString(text) > 1: // morning or afternoon
		t = token{letter, "h"}
	case strings.ContainsAny(lower, "ymdeghs"):
		t = token{letter, lower}
	case strings.ContainsAny(lower, "bnqrw"): // parts of a date to some programs
		s.unsure = true
	}
	s.tokens = append(s.tokens, t)
}

func (s *Section) addBracket(inside string) {
	if match := comparison().FindStringSubmatch(inside); match != nil {
		limit, err := strconv.ParseFloat(match[2], 64)
		s.condition = &condition{match[1], limit}
		s.unsure = s.unsure || err != nil
		return
	}
	s.Code += "[" + inside + "]"
	switch match := currency().FindStringSubmatch(inside); {
	case match != nil:
		s.tokens = append(s.tokens, token{literal, match[1]})
	case inside != "" && strings.Trim(inside, "hHmMsS") == "":
		s.tokens = append(s.tokens, token{elapsed, inside})
	case !colour().MatchString(inside):
		s.unsure = true
	}
}

func (s *Section) classify() {
	letters := ""
	for i, t := range s.tokens {
		before, after := s.tokens[max(0, i-1)], s.tokens[min(i+1, len(s.tokens)-1)]
		switch {
		case t.role == letter:
			letters += t.text
		case t.role == slash && before.role == digit:
			s.Fraction = s.Fraction || after.role == digit || isNumeral(after)
		case t.role == comma && after.role == digit:
			s.Grouped = true
		default:
			letters += " "
		}
	}
	s.Clock = s.has(elapsed) || strings.ContainsAny(letters, "hs")
	// An m is minutes beside hours or seconds, and otherwise a month.
	hasMonth := strings.Contains(letters, "mmm") || !s.Clock && strings.Contains(letters, "m")
	s.Date = !s.has(elapsed) && (hasMonth || strings.ContainsAny(letters, "ydeg"))
	if !s.Date && !s.Clock {
		s.Percent = s.has(percent)
		return
	}
	s.Fraction, s.Grouped = false, false
	beforeClock := letters[:max(0, strings.IndexAny(letters, "hs"))]
	s.DayCount = s.Date && !hasMonth && !strings.ContainsAny(letters, "yeg") &&
		strings.Contains(beforeClock, "d") && strings.Count(letters, "d") <= 2 && !strings.Contains(beforeClock, "m")
}

// isNumeral reports whether a token is a figure of a fixed denominator.
func isNumeral(t token) bool { return len(t.text) == 1 && t.text[0]-'0' <= 9 }
