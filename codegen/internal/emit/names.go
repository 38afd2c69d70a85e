package emit

import (
	"go/token"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// initialisms are the words that are written in capitals.
var initialisms = strings.Fields(`ACL API ASCII CPU CSS DNS EOF GUID HTML HTTP HTTPS ID IP JSON QPS RPC
	SLA SMTP SQL SSH TCP TLS TTL UDP UI UID URI URL UTF8 UUID VM XML XMPP XSRF XSS`)

// Pascal returns an identifier that starts with a capital, for any name: pokemon_id is PokemonID, and 2h is X2h.
func Pascal(name string) string {
	joined := Words(name)
	if !token.IsExported(joined) {
		return "X" + joined
	}
	return joined
}

// Title is Pascal for a language whose names need no capital: 2h is X2h, but 名称 stays as it is.
func Title(name string) string {
	joined := Words(name)
	if first, _ := utf8.DecodeRuneInString(joined); !unicode.IsLetter(first) {
		return "X" + joined
	}
	return joined
}

// Words joins a name's words, each with a capital. The result may start with a
// digit, or be empty.
func Words(name string) string {
	parts := splitWords(name)
	// MAX_LEVEL and ITEM are shouted words, but HP and SSR are abbreviations.
	shouted := name == strings.ToUpper(name) && (len(parts) > 1 || len(name) > 3)
	var joined strings.Builder
	for _, word := range parts {
		upper := strings.ToUpper(word)
		switch stem, plural := strings.CutSuffix(upper, "S"); {
		case slices.Contains(initialisms, upper):
			word = upper
		case plural && slices.Contains(initialisms, stem):
			word = stem + "s"
		case shouted:
			word = strings.ToLower(word)
		}
		first, size := utf8.DecodeRuneInString(word)
		joined.WriteString(string(unicode.ToUpper(first)) + word[size:])
	}
	return joined.String()
}

// Snake joins a name's words in small letters, with underscores: itemID is item_id. The result may be empty.
func Snake(name string) string { return strings.ToLower(strings.Join(splitWords(name), "_")) }

// splitWords parts a name at whatever an identifier cannot hold, and where a capital follows a small letter.
func splitWords(name string) []string {
	var spaced strings.Builder
	var last rune
	for _, r := range name {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			r = ' '
		} else if unicode.IsUpper(r) && unicode.IsLower(last) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
		last = r
	}
	return strings.Fields(spaced.String())
}

// Camel lowers the first word of a name that Pascal gave: ID is id, and HTTPHost is httpHost.
func Camel(name string) string {
	letters := []rune(name)
	for i, r := range letters {
		startsWord := i > 0 && i+1 < len(letters) && unicode.IsLower(letters[i+1]) && string(letters[i+1:]) != "s"
		if !unicode.IsUpper(r) || startsWord {
			break
		}
		letters[i] = unicode.ToLower(r)
	}
	if unicode.IsUpper(letters[0]) {
		return "x" + name
	}
	return string(letters)
}

// Scope gives out names that clash with nothing in it or around it.
type Scope struct {
	taken map[string]bool
	outer *Scope
}

// NewScope starts a scope inside another, or inside nil. A language's keywords are the reserved names of its outermost.
func NewScope(outer *Scope, reserved ...string) *Scope {
	s := &Scope{taken: map[string]bool{}, outer: outer}
	for _, name := range reserved {
		s.taken[name] = true
	}
	return s
}

// Claim returns the name, or if that is taken name_2, name_3 and so on.
func (s *Scope) Claim(name string) string {
	free := name
	for n := 2; s.Has(free); n++ {
		free = name + "_" + strconv.Itoa(n)
	}
	s.taken[free] = true
	return free
}

// Has reports whether a name is taken, here or in a scope around this one.
func (s *Scope) Has(name string) bool { return s != nil && (s.taken[name] || s.outer.Has(name)) }
