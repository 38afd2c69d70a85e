package message

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/words"
)

// speaker words messages.
type speaker struct {
	language *Language
	// storing is set for words that must be the same in every language.
	storing bool
}

// String words the message in the language that is set.
func (t Text) String() string { return speaker{language: Spoken()}.say(t) }

// Stored words the message in English, for an export or an ID.
func (t Text) Stored() string { return speaker{storing: true}.say(t) }

func (s speaker) say(t Text) string {
	if !strings.ContainsAny(string(t.template), "{}") && s.language == nil {
		return string(t.template)
	}
	runs, _ := s.format(make([]run, 0, 8), s.language.Translate(t.template), t.arguments())
	var out strings.Builder
	var last run
	for _, next := range runs {
		switch {
		case next.text == "":
			continue
		case s.language != nil:
			out.WriteString(next.after(last))
		default:
			out.WriteString(next.text)
		}
		last = next
	}
	return out.String()
}

// word writes one value.
func (s speaker) word(value any) string {
	switch value := value.(type) {
	case Text:
		return s.say(value)
	case interface{ Message() Text }:
		return s.say(value.Message())
	case worded:
		if s.storing {
			return value.id
		}
		return value.text
	case error:
		if s.language == nil {
			break
		}
		if reason := systemReason(value); !reason.IsZero() {
			return s.say(reason)
		}
	}
	return fmt.Sprint(value)
}

func (t Text) arguments() []argument {
	named := append(make([]argument, 0, len(t.later)+len(t.args)), t.later...)
	for i, name := range t.template.Names() {
		if i < len(t.args) {
			named = append(named, argument{name, t.args[i]})
		}
	}
	return named
}

// run is a stretch of a sentence: a template's own words, or an argument.
type run struct {
	text       string
	isArgument bool
}

// format appends a template's runs. It is whole unless some argument was empty.
func (s speaker) format(runs []run, template Template, args []argument) (_ []run, whole bool) {
	whole = true
	for _, p := range template.parse().pieces {
		runs = append(runs, run{text: p.words})
		if p.optional != "" {
			if longer, wanted := s.format(runs, p.optional, args); wanted {
				runs = longer
			}
		}
		if p.name == "" {
			continue
		}
		at := slices.IndexFunc(args, func(arg argument) bool { return arg.name == p.name })
		if at < 0 {
			runs = append(runs, run{text: "{" + p.name + "}"})
			continue
		}
		value := args[at].value
		if inner, ok := value.(Text); ok {
			inner.later = slices.Concat(inner.later, givenLater(args))
			value = inner
		}
		runs = append(runs, run{s.styled(value, p.styles), true})
		whole = whole && !isEmpty(value)
	}
	return runs, whole
}

func givenLater(args []argument) []argument {
	return lists.Filter(args, func(arg argument) bool { return arg.name[0] == '@' })
}

func isEmpty(value any) bool {
	if text, ok := value.(Text); ok {
		return text.IsZero()
	}
	return value == nil || length(value) == 0 || reflect.ValueOf(value).IsZero()
}

// length counts a slice's elements. Any other value is one.
func length(value any) int {
	if list := reflect.ValueOf(value); list.Kind() == reflect.Slice {
		return list.Len()
	}
	return 1
}

// items returns a slice's first elements, and any other value alone.
func items(value any, most int) []any {
	list := reflect.ValueOf(value)
	if list.Kind() != reflect.Slice {
		return []any{value}
	}
	elements := make([]any, min(most, list.Len()))
	for i := range elements {
		elements[i] = list.Index(i).Interface()
	}
	return elements
}

func (s speaker) styled(value any, styles []string) string {
	var texts []string
	shown := length(value)
	if slices.ContainsFunc(styles, func(style string) bool { return listStyle(style) != "" }) {
		// Each of many bad cells may list a large enum.
		shown = maxListed + 1
	}
	for _, item := range items(value, shown) {
		texts = append(texts, s.word(item))
	}
	for _, style := range styles {
		if one, other, isPlural := strings.Cut(style, "|"); isPlural {
			return plural(value, one, other)
		}
		switch style {
		case "#":
			return plural(value, style, style)
		case "、", "，", "；":
			return strings.Join(texts, style)
		}
		if join := listStyle(style); join != "" {
			texts = []string{s.list(texts, length(value), join)}
		}
		for i := range texts {
			texts[i] = itemStyle(texts[i], style)
		}
	}
	return strings.Join(texts, ", ")
}

func plural(value any, one, other string) string {
	count := fmt.Sprint(value)
	if reflect.ValueOf(value).Kind() == reflect.Slice {
		count = fmt.Sprint(length(value))
	}
	if count == "1" {
		other = one
	}
	return strings.ReplaceAll(other, "#", words.Grouped(count))
}

func itemStyle(text, style string) string {
	switch first, size := utf8.DecodeRuneInString(text); {
	case style == "quoted":
		return words.Quote(text)
	case style == "code":
		return "`" + text + "`"
	case style == "grouped":
		return words.Grouped(text)
	case style == "capital" && size > 0:
		return string(unicode.ToUpper(first)) + text[size:]
	}
	return text
}

func listStyle(style string) Template {
	switch style {
	case "and":
		return "{items:commas} and {last}"
	case "or":
		return "{items:commas} or {last}"
	}
	return ""
}

// maxListed is how many items of a list a message shows.
const maxListed = 12

func (s speaker) list(texts []string, total int, join Template) string {
	if len(texts) < 2 {
		return strings.Join(texts, "")
	}
	head, last := texts[:len(texts)-1], texts[len(texts)-1]
	if total > len(texts) {
		head, last = texts[:maxListed], s.say(New("{count:grouped} more", total-maxListed))
	}
	return s.say(Text{template: join, args: []any{head, last}})
}
