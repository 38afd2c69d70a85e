package table

import (
	"encoding/binary"
	"slices"
	"strconv"
	"strings"
)

// sightings has the values that a walk met in some of the program's parts, by the part's number.
// A sound snapshot has no ref that leads nowhere, but a program's default for a ref that the snapshot lacks may.
type sightings map[uint32]map[string]bool

// watchDefaults prepares for the values of such refs, and of the parts that their rules name.
func (m *matching) watchDefaults() (refs []*part, seen sightings) {
	seen = sightings{}
	for _, want := range m.program.parts {
		if m.partners[want.number] != nil || want.kind == "union" || want.rule("ref") == nil && want.rule("by") == nil {
			continue
		}
		refs, seen[uint32(want.number)] = append(refs, want), map[string]bool{}
		for _, rule := range want.rules {
			for _, number := range rule.parts {
				seen[number] = map[string]bool{}
			}
		}
	}
	return refs, seen
}

func (s sightings) add(d *Decoder, value string) {
	if values := s[uint32(d.want.number)]; values != nil {
		values[value] = true
	}
}

// dangles reports whether a ref had a value that its targets lack.
func (s sightings) dangles(program *directory, ref *part) bool {
	rules := []*rule{ref.rule("ref")}
	if by := ref.rule("by"); by != nil {
		for value := range s[by.parts[0]] {
			rules = append(rules, ref.rule("to "+program.tag(program.parts[by.parts[0]], value)))
		}
	}
	for value := range s[uint32(ref.number)] {
		has := func(target uint32) bool { return s[target][value] }
		if slices.ContainsFunc(rules, func(r *rule) bool { return r != nil && r.parts != nil && !slices.ContainsFunc(r.parts, has) }) {
			return true
		}
	}
	return false
}

// tag spells a value in format 1 as the name of a rule does.
func (d *directory) tag(of *part, value string) string {
	n, size := binary.Uvarint([]byte(value))
	switch {
	case of.kind == "enum":
		return d.enums[of.enum][n].name
	case of.kind == "bool":
		return strconv.FormatBool(n == 1)
	case strings.HasPrefix(of.kind, "uint"):
		return strconv.FormatUint(n, 10)
	case strings.HasPrefix(of.kind, "int"):
		return strconv.FormatInt(int64(n>>1)^-int64(n&1), 10)
	}
	return value[size:]
}
