package placeholder

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
)

var doubled = lazy.Regexp(`(?:^|[^{])(\{\{ *[\pL\d_.]+ *\}\})`)

// doubtDoubled looks at {{name}}, which is a placeholder to i18next and Mustache, but a word in braces to .NET.
func doubtDoubled(source, translation string) *Mismatch {
	if !strings.Contains(source, "{{") || isICU(source) || len(readPattern(source, false).all) > 0 {
		return nil
	}
	var lost []string
	for _, found := range doubled().FindAllStringSubmatch(strings.ReplaceAll(source, "}}", "}} "), -1) {
		if !strings.Contains(strings.ReplaceAll(translation, " ", ""), strings.ReplaceAll(found[1], " ", "")) {
			lost = appendOnce(lost, found[1])
		}
	}
	found := differ(lost, nil)
	if found != nil {
		found.Hint = message.New("If the game fills in {lost:code:and}, write that just as the source does.", lost)
		found.Doubtful = true
	}
	return found
}

// doubtSpaced looks for { name }, which ICU reads, but a plain replacement of {name} does not find.
func doubtSpaced(source, translation string) *Mismatch {
	if !strings.Contains(translation, "{") || isICU(source) || isICU(translation) {
		return nil
	}
	isTight := func(a argument) bool { return a.written == "{"+a.name+"}" }
	tight := lists.Filter(readPattern(source, false).all, isTight)
	for _, a := range readPattern(translation, false).all {
		isSpaced := !isTight(a) && strings.Trim(a.written, "{ }") == a.name
		if isSpaced && slices.ContainsFunc(tight, func(other argument) bool { return other.name == a.name }) {
			found := differ([]string{"{" + a.name + "}"}, []string{a.written})
			found.Doubtful = true
			return found
		}
	}
	return nil
}

// doubtBare looks for a single % beside verbs. It may be prose, but the printf of C, Java and Lua trips on it.
func doubtBare(source, translation string) *Mismatch {
	if want := readFormat(source); want.sure() == nil || want.bare || !readFormat(translation).bare {
		return nil
	}
	return &Mismatch{
		Message:  message.New("The {@language} translation has a single %, which may be taken for a placeholder."),
		Hint:     message.New("If the game fills in the text with printf, write a per cent sign as %%."),
		Doubtful: true,
	}
}
