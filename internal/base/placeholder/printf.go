package placeholder

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
)

// verb is a printf conversion: %[position$][flags][width][.precision][length]letter.
// Go writes the position as %[1]d, and Python a name as %(name)s.
type verb struct {
	written string
	// argument is its position or its name. It is empty for the next one.
	argument string
	// takes is the same for verbs that take the same value. A width or a precision of * is one more to take.
	takes string
	// doubtful says that it reads as prose too: 100%ig, 20%-os, %50den.
	doubtful bool
}

// takes gives the type that each letter stands for.
var takes = [256]string{
	'd': "d", 'i': "d", 'u': "u", 'x': "u", 'X': "u", 'o': "u", 'f': "f", 'F': "f", 'e': "f", 'E': "f", 'g': "f", 'G': "f",
	's': "s", 'q': "s", 'S': "S", 'c': "c", 'v': "v", 'b': "b", 't': "t", '@': "@",
}

// readVerb reads what follows the % that a text starts with. It gives no verb for %% and for a bare sign.
func readVerb(text string) (v verb, size int) {
	rest := text[1:]
	if strings.HasPrefix(rest, "%") {
		return v, 2
	}
	v.argument, rest = cutArgument(rest)
	// A space is a flag too, but "50% of" is far more common than any use of it.
	at, grouping := 0, ""
	// Only Java knows the flag , and only POSIX the flag ', so a translation cannot add either.
	if strings.HasPrefix(rest, ",") || strings.HasPrefix(rest, "'") {
		at, grouping = 1, rest[:1]
	}
	for at < len(rest) && (isDigit(rest[at]) || strings.IndexByte("-+#.*", rest[at]) >= 0 || rest[at] == '$' && v.argument != "") {
		at++
	}
	stars, length := strings.Count(rest[:at], "*"), at
	for at < min(len(rest), length+2) && strings.IndexByte("hlzjL", rest[at]) >= 0 {
		at++
	}
	if at == len(rest) || takes[rest[at]] == "" || grouping != "" && rest[at] != 'd' && rest[at] != 'f' {
		return verb{}, 1
	}
	size = len(text) - len(rest) + at + 1
	v.written, v.takes = text[:size], grouping+strings.Repeat("*", stars)+rest[length:at]+takes[rest[at]]
	return v, size
}

func cutArgument(text string) (argument, rest string) {
	if digits, rest := cutDigits(text); digits != "" && strings.HasPrefix(rest, "$") {
		return digits, rest[1:]
	}
	if text == "" || text[0] != '(' && text[0] != '[' {
		return "", text
	}
	at := 1
	for at < len(text) && (isLetter(text[at]) || isDigit(text[at]) || text[at] == '_') {
		at++
	}
	if at > 1 && at < len(text) && (text[at] == ')' || text[at] == ']') {
		return text[1:at], text[at+1:]
	}
	return "", text
}

// format is the per cent signs of a text.
type format struct {
	verbs []verb
	// doubled says that it has %%, and bare that it has a sign which starts nothing.
	doubled, bare bool
}

func readFormat(text string) (f format) {
	for at, end := 0, 0; at < len(text); at++ {
		if text[at] != '%' {
			continue
		}
		v, size := readVerb(text[at:])
		if v.written != "" {
			v.doubtful = v.argument == "" && readsAsProse(text[end:at], v.written, text[at+size:])
			f.verbs = append(f.verbs, v)
		}
		f.doubled, f.bare = f.doubled || size == 2 && v.written == "", f.bare || size == 1
		at += size - 1
		end = at + 1
	}
	return f
}

func readsAsProse(before, written, after string) bool {
	endsInNumber := func(text string) bool { return text != "" && (isDigit(text[len(text)-1]) || text[len(text)-1] == '}') }
	if endsInNumber(before) {
		return true
	}
	if after == "" || !isLetter(after[0]) && !isDigit(after[0]) {
		return false
	}
	// A unit often follows the commonest verbs, as in %dx, %.1fs and %02dh.
	isCommon := strings.IndexByte("dsfv@", written[len(written)-1]) >= 0 && strings.IndexByte("123456789-,'", written[1]) < 0
	isWithinWords := before != "" && isLetter(before[len(before)-1]) && len(written) == 2 && startsWord(after)
	return !isCommon || isWithinWords || endsInNumber(strings.TrimRight(before, " \u00a0\u202f"))
}

// startsWord reports whether a text starts with more letters than a unit has.
func startsWord(text string) bool {
	return len(text) >= 3 && lists.All([]byte(text[:3]), isLetter) && !lists.OneOf(text[:3], "min sec")
}

func (f format) sure() []verb { return lists.Filter(f.verbs, func(v verb) bool { return !v.doubtful }) }

func compareVerbs(source, translation string) *Mismatch {
	want, have := readFormat(source), readFormat(translation)
	sure := want.sure()
	if sure != nil && want.doubled && !want.bare && have.bare {
		// A lost verb says more.
		if found := compareLists(sure, have.sure()); found != nil {
			return found
		}
		return &Mismatch{
			Message: message.New("The {@language} translation has a single %, which would be taken for a placeholder."),
			Hint:    message.New("Write a per cent sign as %%, as the source does."),
		}
	}
	for _, reading := range [][2][]verb{{want.verbs, have.verbs}, {sure, have.verbs}, {want.verbs, have.sure()}} {
		if compareLists(reading[0], reading[1]) == nil {
			return nil
		}
	}
	return compareLists(sure, have.sure())
}

// numbered gives each verb its argument.
func numbered(verbs []verb) []verb {
	next := 1
	return lists.Map(verbs, func(v verb) verb {
		if v.argument == "" {
			v.argument = strconv.Itoa(next + strings.Count(v.takes, "*"))
		}
		if position, err := strconv.Atoi(v.argument); err == nil {
			next = position + 1
		}
		return v
	})
}

// without returns the verbs that no other is the same as.
func without(verbs, others []verb) (written []string) {
	for _, v := range verbs {
		if !slices.ContainsFunc(others, func(other verb) bool { return other.argument == v.argument && other.takes == v.takes }) {
			written = append(written, v.written)
		}
	}
	return written
}

func isMixed(verbs []verb) bool {
	return slices.ContainsFunc(verbs, func(v verb) bool { return v.argument == "" }) &&
		slices.ContainsFunc(verbs, func(v verb) bool { return strings.Contains(v.written, "$") })
}

func compareLists(want, have []verb) *Mismatch {
	lost, added := without(numbered(want), numbered(have)), without(numbered(have), numbered(want))
	written := func(verbs []verb) []string { return lists.Map(verbs, func(v verb) string { return v.written }) }
	isUnnumbered := lists.All(slices.Concat(want, have), func(v verb) bool { return v.argument == "" })
	switch {
	case isMixed(have) && !isMixed(want):
		return &Mismatch{
			Message: message.New("The {@language} translation numbers only some of {verbs:code:and}.", written(have)),
			Hint:    message.New("Number all of them, as in %1$s and %2$d, or none."),
		}
	case lost == nil && added == nil:
		return nil
	case !isUnnumbered:
		return differ(lost, added)
	}
	// One that is lost shifts those after it, which are not at fault.
	if found := differ(written(surplus(want, have)), written(surplus(have, want))); found != nil {
		return found
	}
	return &Mismatch{
		Message: message.New("The {@language} translation has {found:code:commas}, but they are filled in the source's order: {wanted:code:commas}.",
			written(have), written(want)),
		Hint: message.New("Keep that order, or number them as in %2$d and %1$s if the game can read that."),
	}
}

// surplus returns the verbs that are left when each of the others has taken one of its type.
func surplus(verbs, others []verb) []verb {
	left := slices.Clone(verbs)
	for _, other := range others {
		if at := slices.IndexFunc(left, func(v verb) bool { return v.takes == other.takes }); at >= 0 {
			left = slices.Delete(left, at, at+1)
		}
	}
	return left
}
