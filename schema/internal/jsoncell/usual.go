package jsoncell

import (
	"strconv"
	"strings"
)

// These functions take the usual spellings from the front of a text that has not been checked.

// CutSign takes a bracket, a comma or a colon, and the space around it.
func CutSign(text string, sign byte) (rest string, ok bool) {
	text = skipSpace(text)
	if text == "" || text[0] != sign {
		return text, false
	}
	return skipSpace(text[1:]), true
}

func skipSpace(text string) string {
	for text != "" && text[0] <= ' ' && (text[0] == ' ' || text[0] == '\n' || text[0] == '\t' || text[0] == '\r') {
		text = text[1:]
	}
	return text
}

// CutName takes a member's name, which is given in its quotes, and the colon.
func CutName(text, quoted string) (rest string, ok bool) {
	if !strings.HasPrefix(text, quoted) {
		return text, false
	}
	return CutSign(text[len(quoted):], ':')
}

// CutScalar takes true, false, null, a number, or a string, and returns it with what it says.
// For all else the value is "".
func CutScalar(text string) (value Value, says, rest string) {
	end := 0
	switch {
	case text == "":
	case text[0] == '"':
		says, end = cutString(text)
		return Value(text[:end]), says, text[end:]
	case text[0] <= '9':
		end = numberEnd(text)
	case strings.HasPrefix(text, "true"), strings.HasPrefix(text, "null"):
		end = len("true")
	case strings.HasPrefix(text, "false"):
		end = len("false")
	}
	return Value(text[:end]), text[:end], text[end:]
}

// cutString returns an end of 0 for a string that is not sound.
func cutString(text string) (says string, end int) {
	hasEscapes := false
	for i := 1; i < len(text) && text[i] >= ' '; i++ {
		switch {
		case text[i] == '\\':
			i++
			if i == len(text) || strings.IndexByte(`"\/bfnrtu`, text[i]) < 0 {
				return "", 0
			}
			hasEscapes = true
		case text[i] != '"':
		case !hasEscapes:
			return text[1:i], i + 1
		default:
			// Go has most of these escapes, and reads them sooner.
			if says, err := strconv.Unquote(text[:i+1]); err == nil {
				return says, i + 1
			}
			if says, ok := Value(text[:i+1]).Text(); ok {
				return says, i + 1
			}
			return "", 0
		}
	}
	return "", 0
}

func numberEnd(text string) int {
	start := 0
	if text[0] == '-' {
		start = 1
	}
	end := digitsEnd(text, start)
	switch {
	case end == start, text[start] == '0' && end > start+1:
		return 0
	case end < len(text) && text[end] == '.' && digitsEnd(text, end+1) > end+1:
		end = digitsEnd(text, end+1)
	}
	if end+1 < len(text) && (text[end] == 'e' || text[end] == 'E') {
		power := end + 1
		if text[power] == '+' || text[power] == '-' {
			power++
		}
		if last := digitsEnd(text, power); last > power {
			return last
		}
	}
	return end
}

func digitsEnd(text string, at int) int {
	for at < len(text) && text[at]-'0' <= 9 {
		at++
	}
	return at
}

// Quotes reports whether a text has one of the marked bytes in quotes.
func Quotes(text string, marked *[256]bool) bool {
	isInside := false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			isInside = !isInside
		case c == '\\':
			i++
		case isInside && marked[c]:
			return true
		}
	}
	return false
}
