package constraint

import (
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/yamltree"
	"github.com/rulesheet/rulesheet/schema"
)

// accepts refuses a keyword whose argument has the wrong form, or that would have no effect on the site's types.
func (s site) accepts(keyword *Keyword, entry yamltree.Entry) bool {
	switch types := strings.Fields(keyword.Takes); {
	case len(types) > 0 && !slices.ContainsFunc(types, entry.Value.Is):
		s.fail(entry.Line, keyword.doc.Text(), "`{keyword}` must be {wanted}, not {found}.",
			entry.Key, yamltree.DescribeTypes(types), entry.Value.Describe())
	case keyword.on == onNothing:
	case s.first(keyword.on) == nil:
		s.fail(entry.Line, s.misplacedHint(keyword.on, entry.Key), "`{keyword}` has no effect on {value}.", entry.Key, s.subject())
	default:
		return true
	}
	return false
}

var usageHints = map[subject]message.Text{
	onNumbers: message.New("It is for numbers, durations and dates."),
	onTexts:   message.New("It is for text."),
	onLists:   message.New("It is for lists."),
	onRecords: message.New("It is for structs and maps."),
	onMaps:    message.New("It is for maps."),
}

func (s site) misplacedHint(on subject, keyword string) message.Text {
	t := s.types[0]
	suitsEntries := t.Elem != nil && on.fits(t.Elem.Plain())
	var toCount message.Text
	if strings.HasSuffix(keyword, "Length") && onLists.fits(t) {
		toCount = message.New("To count the entries, use minItems or maxItems.")
	}
	switch {
	case s.isRow && on == onMaps:
		return message.New("A row always has every column, even a blank one. Use `if` and `then`, or an assert.")
	case s.isRow:
		return message.New("Put it under `properties` and a column's name.")
	case suitsEntries && t.Kind == schema.KindMap:
		return message.New("To apply it to each entry, write additionalProperties: {{{keyword}: …}}.", keyword)
	case suitsEntries:
		return message.Join(message.New("To apply it to each entry, write items: {{{keyword}: …}}.", keyword), toCount)
	case !toCount.IsZero():
		return toCount
	}
	return usageHints[on]
}

func (s site) refuseUnknown(entry yamltree.Entry) {
	names := lists.Map(allKeywords, func(keyword Keyword) string { return keyword.Name })
	hint := message.DidYouMean(entry.Key, names)
	switch has := func(prefix string) bool { return strings.HasPrefix(entry.Key, prefix) }; {
	case len(s.fields(entry.Key)) > 0:
		hint = message.New("To say what it must be, put it under `properties`.")
	case has("content"), has("$dynamic"), has("$recursive"):
		s.fail(entry.Line, message.New("Take it out."), "rulesheet does not check `{keyword}`.", entry.Key)
		return
	case hint.IsZero():
		hint = message.New("Take it out; a note can go in `$comment`.")
	}
	s.fail(entry.Line, hint, "{name:quoted} is no keyword of JSON Schema, so it would check nothing.", entry.Key)
}
