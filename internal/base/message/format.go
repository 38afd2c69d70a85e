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

// String words the message.
func (t Text) String() string {
	text, _ := format(t.template, t.arguments())
	return text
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

// format fills in a template. It is whole unless some argument was empty.
func format(template Template, args []argument) (text string, whole bool) {
	var out strings.Builder
	whole = true
	for _, p := range template.parse().pieces {
		out.WriteString(p.words)
		if p.optional != "" {
			if part, wanted := format(p.optional, args); wanted {
				out.WriteString(part)
			}
		}
		if p.name == "" {
			continue
		}
		at := slices.IndexFunc(args, func(arg argument) bool { return arg.name == p.name })
		if at < 0 {
			out.WriteString("{" + p.name + "}")
			continue
		}
		value := args[at].value
		if inner, ok := value.(Text); ok {
			inner.later = slices.Concat(inner.later, givenLater(args))
			value = inner
		}
		out.WriteString(styled(value, p.styles))
		whole = whole && !isEmpty(value)
	}
	return out.String(), whole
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

func styled(value any, styles []string) string {
	var texts []string
	shown := length(value)
	if slices.ContainsFunc(styles, func(style string) bool { return listStyle(style) != "" }) {
		// Each of many bad cells may list a large enum.
		shown = maxListed + 1
	}
	for _, item := range items(value, shown) {
		texts = append(texts, fmt.Sprint(item))
	}
	for _, style := range styles {
		if one, other, isPlural := strings.Cut(style, "|"); isPlural {
			return plural(value, one, other)
		}
		if join := listStyle(style); join != "" {
			texts = []string{list(texts, length(value), join)}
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

func list(texts []string, total int, join Template) string {
	if len(texts) < 2 {
		return strings.Join(texts, "")
	}
	head, last := texts[:len(texts)-1], texts[len(texts)-1]
	if total > len(texts) {
		head, last = texts[:maxListed], String("{count:grouped} more", total-maxListed)
	}
	return Text{template: join, args: []any{head, last}}.String()
}
