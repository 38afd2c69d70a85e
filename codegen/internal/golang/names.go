package golang

import (
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// initialisms are the words that Go writes in capitals.
var initialisms = strings.Fields(`ACL API ASCII CPU CSS DNS EOF GUID HTML HTTP HTTPS ID IP JSON QPS RPC
	SLA SMTP SQL SSH TCP TLS TTL UDP UI UID URI URL UTF8 UUID VM XML XMPP XSRF XSS`)

// Exported returns the Go name for any name: pokemon_id is PokemonID, and 2h is X2h.
func Exported(name string) string {
	joined := camel(name)
	if !token.IsExported(joined) {
		return "X" + joined
	}
	return joined
}

// rowName keeps a row's name as the project file has it, if Go can.
func rowName(name string) string {
	if token.IsIdentifier(name) && token.IsExported(name) {
		return name
	}
	return Exported(name)
}

// camel joins a name's words, each with a capital. The result may start with a
// digit, or be empty.
func camel(name string) string {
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

// unexported lowers the first word of an exported name: ID is id, and HTTPHost is httpHost.
func unexported(name string) string {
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

// scope gives out names that clash with nothing in it or around it.
type scope struct {
	taken map[string]bool
	outer *scope
}

func newScope(outer *scope, reserved ...string) *scope {
	s := &scope{taken: map[string]bool{}, outer: outer}
	for _, name := range reserved {
		s.taken[name] = true
	}
	return s
}

// claim returns the name, or if that is taken name_2, name_3 and so on.
func (s *scope) claim(name string) string {
	free := name
	for n := 2; s.has(free); n++ {
		free = name + "_" + strconv.Itoa(n)
	}
	s.taken[free] = true
	return free
}

func (s *scope) has(name string) bool {
	if s == nil {
		return token.IsKeyword(name) || types.Universe.Lookup(name) != nil
	}
	return s.taken[name] || s.outer.has(name)
}
