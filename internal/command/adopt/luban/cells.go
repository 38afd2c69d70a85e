package luban

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/command/adopt/plan"
)

var (
	hexadecimal = lazy.Regexp(`^0[xX][[:xdigit:]]+$`)
	identifier  = lazy.Regexp(`[\pL_][\pL\pN_]*`)
)

// isLubanWord reports whether a text is a single value that only `format: luban` reads.
func isLubanWord(text string) bool {
	text = strings.TrimSpace(text)
	return text == "null" || text == `""` || len(text) > 2 && text[0] == '0' && hexadecimal().MatchString(text)
}

// format says how the cells are written. It keeps to the plain settings where those read them as Luban does.
func (s *shape) format(k *kind, at *title) (settings plan.Map) {
	separators := s.separators
	for len(separators) > 0 && separators[len(separators)-1] == "" {
		separators = separators[:len(separators)-1]
	}
	settings.Add(s.isSpread, "spread", "true")
	switch {
	case s.isJSON:
		settings.Add(true, "format", "json")
	case !k.hasParts():
		settings.Add(s.hasConstants || at.isWide() || at.someCell(isLubanWord), "format", "luban")
	case s.isColumn && !s.hasConstants && isPlainList(k, at, strings.Join(separators, "")):
		settings.Add(separators[0] != "|", "sep", plan.Quote(separators[0]))
	default:
		settings.Add(true, "format", "luban")
		settings.Add(len(separators) > 0, "sep", plan.OneOrMore(separators))
	}
	return settings
}

// isPlainList is false for texts, which a plain `sep` would also cut at its full-width form.
func isPlainList(k *kind, at *title, separator string) bool {
	if k.elem == nil || k.key != nil || k.elem.hasParts() || k.elem.scalar() == "string" ||
		at.subs != nil || at.isDown() || at.isWide() || len(separator) != 1 {
		return false
	}
	return !at.someCell(func(text string) bool {
		return slices.ContainsFunc(strings.Split(strings.TrimSuffix(text, separator), separator), func(part string) bool {
			return part == "" || part == "}" || isLubanWord(part)
		})
	})
}

// hasOuterSpaces reports whether a text would lose spaces that Luban keeps.
func hasOuterSpaces(k *kind, at *title) bool {
	if !k.hasParts() && k.scalar() != "string" {
		return false
	}
	separators := at.options["sep"] + k.allSeparators()
	return at.someCell(func(text string) bool {
		parts := []string{text}
		if k.hasParts() {
			parts = strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(separators, r) })
		}
		return slices.ContainsFunc(parts, func(part string) bool { return strings.TrimSpace(part) != part })
	})
}

// allSeparators returns those of a type and of its entries, and the usual ones of the fields within it.
func (k *kind) allSeparators() string {
	switch {
	case k.elem != nil:
		return k.separators() + k.elem.allSeparators()
	case k.bean != nil:
		return k.separators() + ",;|:"
	}
	return k.separators()
}

// constantsIn returns the `aliases` for the constants that are named under a title, or "".
func (d *draft) constantsIn(at *title) string {
	var named plan.Map
	if len(d.constants) > 0 {
		at.someCell(func(text string) bool {
			for _, word := range identifier().FindAllString(text, -1) {
				named.Add(d.constants[word] != "", word, d.constants[word])
			}
			return false
		})
	}
	if named == nil {
		return ""
	}
	return slices.Compact(plan.Map(slices.Sorted(slices.Values(named)))).InBraces()
}

// look notes what a value's own cells need.
func (d *draft) look(k *kind, at *title, s *shape) {
	if at.subs == nil && at.sheet != nil {
		s.keepsSpaces, s.constants, s.cells = hasOuterSpaces(k, at), d.constantsIn(at), at
	}
}
