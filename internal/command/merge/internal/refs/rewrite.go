package refs

import (
	"slices"
	"strings"
)

// roaming lists the functions whose result depends on more than the cells that their arguments name.
var roaming = []string{
	"INDIRECT", "OFFSET", "ROW", "COLUMN", "CELL", "SHEET", "SHEETS", "SUBTOTAL", "AGGREGATE", "ANCHORARRAY", "FORMULATEXT",
	"GETPIVOTDATA",
}

// Rewrite replaces each reference in a formula. A reference to another workbook, or to a run of tabs, has that in its Tab.
// Opaque says that the formula may read cells besides: through a name, a table or a function such as INDIRECT.
func Rewrite(formula string, replace func(Ref) string) (rewritten string, opaque bool) {
	var out strings.Builder
	for rest := formula; rest != ""; {
		tab, prefix := cutTab(rest)
		if ref, size := cut(rest[prefix:]); size > 0 {
			ref.Tab = tab
			out.WriteString(replace(ref))
			rest = rest[prefix+size:]
			// As in A1:INDEX(…), whose cells lie between those that are named.
			opaque = opaque || strings.HasPrefix(rest, ":")
			continue
		}
		size := prefix
		if size == 0 {
			size = tokenSize(rest)
		}
		opaque = opaque || isOpaque(rest[:size], rest[size:])
		out.WriteString(rest[:size])
		rest = rest[size:]
	}
	return out.String(), opaque
}

func isOpaque(token, rest string) bool {
	switch first := token[0]; {
	case first == '[' || first == ':':
		return true
	case !isWordByte(first) || isDigit(first) || first == '.':
		return false
	case strings.HasPrefix(rest, "("):
		return slices.Contains(roaming, strings.ToUpper(token[strings.LastIndexByte(token, '.')+1:]))
	}
	return !strings.EqualFold(token, "TRUE") && !strings.EqualFold(token, "FALSE")
}

// cutTab reads a prefix such as Items! or 'My items'!, and returns the name and the prefix's size.
func cutTab(text string) (tab string, size int) {
	if text[0] == '\'' {
		size = tokenSize(text)
		tab = strings.ReplaceAll(strings.TrimSuffix(text[1:size], "'"), "''", "'")
	} else {
		if text[0] == '[' {
			size = tokenSize(text)
		}
		size += wordSize(text[size:])
		if _, isCell := Parse(text[:size]); size > 0 && !isCell && strings.HasPrefix(text[size:], ":") {
			size += 1 + wordSize(text[size+1:])
		}
		tab = text[:size]
	}
	if size == 0 || !strings.HasPrefix(text[size:], "!") {
		return "", 0
	}
	return tab, size + 1
}

func wordSize(text string) (size int) {
	for size < len(text) && isWordByte(text[size]) {
		size++
	}
	return size
}

// tokenSize measures a quoted text, a part in brackets, an error's name, a word, or else one character.
func tokenSize(text string) int {
	switch first := text[0]; first {
	case '"', '\'':
		for i := 1; i < len(text); i++ {
			if text[i] != first {
				continue
			}
			if i+1 == len(text) || text[i+1] != first {
				return i + 1
			}
			i++
		}
		return len(text)
	case '[':
		for i, depth := 0, 0; i < len(text); i++ {
			switch text[i] {
			case '\'':
				i++
			case '[':
				depth++
			case ']':
				depth--
				if depth == 0 {
					return i + 1
				}
			}
		}
		return len(text)
	case '#':
		return 1 + wordSize(text[1:])
	}
	return max(1, wordSize(text))
}
