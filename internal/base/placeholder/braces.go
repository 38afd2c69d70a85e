package placeholder

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
)

func compareBraces(source, translation string) *Mismatch {
	icu := isICU(source) || isICU(translation)
	want, have := readPattern(source, icu), readPattern(translation, icu)
	if want.flaw != nil {
		return &Mismatch{
			Message: message.New("The {@language} translation cannot be checked, since the source's own plural or select is not well formed."),
			Hint:    want.flaw.Hint,
		}
	}
	if found := cmp.Or(have.flaw, compareNames(want, have)); found != nil {
		if icu && strings.Contains(translation, "'{") {
			found.Hint = message.Join(found.Hint, message.New("An apostrophe before a brace hides it: write '' or ’ there."))
		}
		return found
	}
	for _, a := range have.all {
		if found := compareUses(want, a); found != nil {
			return found
		}
	}
	shownAlways := alwaysShown(have.arguments)
	for _, name := range alwaysShown(want.arguments) {
		if !slices.Contains(shownAlways, name) && want.shown(name) != nil {
			return &Mismatch{
				Message: message.New("The {@language} translation lacks {lost:code} in some of its cases.", want.shown(name).written),
				Hint:    message.New("Put it in each of them."),
			}
		}
	}
	isStrict := icu || slices.ContainsFunc(want.all, func(a argument) bool { return isNumber(a.name) })
	if isStrict && have.stray != 0 && want.stray == 0 && len(want.all) > 0 {
		return &Mismatch{
			Message: message.New("The {@language} translation has a {brace:code} that is part of no placeholder, so it cannot be filled in.",
				string(have.stray)),
			Hint: message.New("Take it out, or escape it: .NET doubles a brace, and ICU puts it in apostrophes."),
		}
	}
	return nil
}

// shown returns an argument that puts the value of that name in the text, or nil.
func (p *pattern) shown(name string) *argument {
	if at := slices.IndexFunc(p.all, func(a argument) bool { return a.name == name && a.cases == nil }); at >= 0 {
		return &p.all[at]
	}
	return nil
}

// compareNames lets a translation show a value where the source chooses a case by it, and choose where that shows it.
func compareNames(want, have *pattern) *Mismatch {
	var lost, added []string
	for _, a := range want.all {
		if a.cases == nil && have.shown(a.name) == nil {
			lost = appendOnce(lost, a.written)
		}
	}
	for _, a := range have.all {
		isKnown := slices.ContainsFunc(want.all, func(other argument) bool { return other.name == a.name })
		isProse := len(want.all) == 0 && strings.ContainsFunc(a.name, func(r rune) bool { return r > unicode.MaxASCII })
		if !isKnown && !isProse && a.written != "#" {
			added = appendOnce(added, a.written)
		}
	}
	if lost != nil || added != nil {
		return differ(lost, added)
	}
	for _, a := range want.all {
		if !slices.ContainsFunc(have.all, func(other argument) bool { return other.name == a.name }) {
			found := differ([]string{a.written}, nil)
			found.Hint = message.New("Keep it. If the language needs no cases, give it only one, as in {example}.",
				"{"+a.name+", "+a.kind+", other {…}}")
			return found
		}
	}
	return nil
}

// compareUses looks at how the source uses one of the translation's arguments.
func compareUses(want *pattern, a argument) *Mismatch {
	uses := lists.Filter(want.all, func(b argument) bool { return b.name == a.name && b.kind != "" && b.written != "#" })
	if a.kind == "" || a.written == "#" || uses == nil {
		return nil
	}
	alike := lists.Filter(uses, func(other argument) bool { return classes[other.kind] == classes[a.kind] })
	if alike == nil {
		return differ([]string{uses[0].written}, []string{a.written})
	}
	var selectors []string
	for _, other := range alike {
		selectors = append(selectors, other.selectors()...)
	}
	notIn := func(list []string) func(string) bool {
		return func(selector string) bool { return !slices.Contains(list, selector) }
	}
	lost, added := lists.Distinct(lists.Filter(selectors, notIn(a.selectors()))), lists.Filter(a.selectors(), notIn(selectors))
	switch {
	case a.kind == "select" && lost != nil && added != nil:
		// A language may need more cases or fewer, but one in place of another has been translated.
		return differ(lost, added)
	case a.kind == "plural" && selectors != nil && lists.All(alike, func(b argument) bool { return b.offset != a.offset }):
		return differ([]string{"offset:" + cmp.Or(alike[0].offset, "0")}, []string{"offset:" + cmp.Or(a.offset, "0")})
	}
	return nil
}

// alwaysShown names the arguments that a message shows whichever cases are chosen.
func alwaysShown(arguments []argument) (names []string) {
	for _, a := range arguments {
		if a.cases == nil {
			names = append(names, a.name)
		}
		var common []string
		for i, b := range a.cases {
			shown := alwaysShown(b.arguments)
			// A case for one number may say it in words.
			if a.kind != "select" && !lists.OneOf(b.selector, "few many other") {
				shown = append(shown, a.name)
			}
			if i > 0 {
				shown = lists.Filter(shown, func(name string) bool { return slices.Contains(common, name) })
			}
			common = shown
		}
		names = append(names, common...)
	}
	return names
}
