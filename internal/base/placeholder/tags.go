package placeholder

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
)

// The tags of Unity's UI Text, TextMeshPro and UI Toolkit that need no value. Those that only break
// lines or keep words together, such as br and nobr, are each language's own affair.
const (
	bareTags = "b i u s sub sup mark allcaps smallcaps uppercase lowercase strikethrough noparse page"
	freeTags = "br nobr"
)

// tag is <name>, <name=value>, <name key=value>, <#rrggbb> or </name>.
type tag struct {
	// id is the same however the tag is spelled.
	name, id, written string
	closes            bool
}

var (
	tagForm  = lazy.Regexp(`<(?:(#[0-9A-Fa-f]{3,8})|(/?)([A-Za-z][\w-]*)(=[^<>]+| +[\w-]+=[^<>]+)?) */?>`)
	unquoted = strings.NewReplacer(`"`, "", "'", "", " ", "")
)

// readTags gives all that is written like a tag.
func readTags(text string) (tags []tag) {
	if !strings.Contains(text, "<") {
		return nil
	}
	for _, m := range tagForm().FindAllStringSubmatch(text, -1) {
		name, value := strings.ToLower(m[3]), unquoted.Replace(strings.TrimSuffix(m[4], "/"))
		if m[1] != "" {
			name, value = "color", "="+m[1]
		}
		if name == "color" {
			value = strings.ToLower(value)
		}
		tags = append(tags, tag{name: name, id: m[2] + name + value, written: m[0], closes: m[2] != ""})
	}
	return tags
}

func compareTags(source, translation string) *Mismatch {
	want, have := readTags(source), readTags(translation)
	// Any name is a tag once it is closed, closes itself or has a value, so a game's own are checked too. <Enter> and <B> are not.
	closed := map[string]bool{}
	for _, t := range slices.Concat(want, have) {
		closed[t.name] = closed[t.name] || t.closes
	}
	isTag := func(t tag) bool {
		isKnown := lists.OneOf(t.name, bareTags) && strings.Contains(t.written, t.name)
		return (isKnown || t.id != t.name || strings.HasSuffix(t.written, "/>") || closed[t.name]) && !lists.OneOf(t.name, freeTags)
	}
	want, have = lists.Filter(want, isTag), lists.Filter(have, isTag)
	// Cases repeat a tag as often as a language has forms. Elsewhere, a phrase may be split in two, but not lost.
	counted := !isICU(source) && !isICU(translation)
	var lost, added []string
	for _, t := range want {
		if n := countOf(have, t); n == 0 || counted && n < countOf(want, t) {
			lost = appendOnce(lost, t.written)
		}
	}
	for _, t := range have {
		if n := countOf(want, t); n == 0 || counted && !closed[t.name] && n < countOf(have, t) {
			added = appendOnce(added, t.written)
		}
	}
	if found := differ(lost, added); found != nil {
		return found
	}
	if odd := misplaced(have, closed); odd != nil && misplaced(want, closed) == nil {
		return &Mismatch{
			Message: message.New("The {@language} translation's tags do not pair up at {tag:code}.", odd.written),
			Hint:    message.New("Close each tag after it is opened, the inner one first."),
		}
	}
	return nil
}

func countOf(tags []tag, t tag) int {
	return lists.Count(tags, func(other tag) bool { return other.id == t.id })
}

// misplaced returns a tag that is not in a well nested pair, or nil. It passes over those that nothing closes.
func misplaced(tags []tag, closed map[string]bool) *tag {
	var open []tag
	for _, t := range tags {
		switch {
		case !closed[t.name]:
		case !t.closes:
			open = append(open, t)
		case len(open) == 0 || open[len(open)-1].name != t.name:
			return &t
		default:
			open = open[:len(open)-1]
		}
	}
	if len(open) > 0 {
		return &open[0]
	}
	return nil
}
