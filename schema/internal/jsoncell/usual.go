package jsoncell

import "strings"

// These functions take the usual spellings from the front of a text that has not been checked.

// CutSign takes a bracket, a comma or a colon, and the spaces after it.
func CutSign(text string, sign byte) (rest string, ok bool) {
	if text == "" || text[0] != sign {
		return text, false
	}
	at := 1
	for at < len(text) && text[at] == ' ' {
		at++
	}
	return text[at:], true
}

// CutName takes a member's name, which is given in its quotes, and the colon.
func CutName(text, quoted string) (rest string, ok bool) {
	if !strings.HasPrefix(text, quoted) {
		return text, false
	}
	return CutSign(text[len(quoted):], ':')
}

// CutScalar takes true, false, a number with no exponent, or a string with no escape. For all else the token is "".
func CutScalar(text string) (token string, isQuoted bool, rest string) {
	if text == "" {
		return "", false, ""
	}
	end := 0
	switch text[0] {
	case '"':
		for end = 1; end < len(text) && text[end] >= ' ' && text[end] != '\\'; end++ {
			if text[end] == '"' {
				return text[1:end], true, text[end+1:]
			}
		}
		return "", false, ""
	case 't', 'f':
		for _, word := range []string{"true", "false"} {
			if strings.HasPrefix(text, word) {
				end = len(word)
			}
		}
	default:
		end = numberEnd(text)
	}
	return text[:end], false, text[end:]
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
		return digitsEnd(text, end+1)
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
