package report

import (
	"fmt"
	"maps"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/command/internal/columndoc"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/odds"
)

// rulebook is what a table's Rules tab says besides its columns' own rules.
type rulebook struct {
	// Fields has the fields of the structs in its columns.
	Fields   []fieldRules  `json:"fields,omitempty"`
	Asserts  []assertInfo  `json:"asserts,omitempty"`
	Sections []ruleSection `json:"sections,omitempty"`
}

type fieldRules struct {
	Column int `json:"column"`
	// Name leads from the column to the field: "cost.count".
	Name  string   `json:"name"`
	Type  string   `json:"type"`
	Doc   string   `json:"doc,omitempty"`
	Rules []string `json:"rules"`
}

type assertInfo struct {
	That string `json:"that"`
	// Message is what a row that breaks it is told.
	Message string `json:"message,omitempty"`
	Place   string `json:"place"`
}

type ruleSection struct {
	Title string   `json:"title"`
	Rules []string `json:"rules"`
}

func rulebookOf(build *schema.Build, t *schema.Table) rulebook {
	var book rulebook
	for _, c := range t.Columns {
		book.addFields(t, c, c.Name, c.Type)
	}
	for _, assert := range t.Asserts {
		book.Asserts = append(book.Asserts, assertInfo{assert.That, assert.Message, build.Spec.Place(assert.Line).String()})
	}
	add := func(title message.Text, rules sentences) {
		if len(rules) > 0 {
			book.Sections = append(book.Sections, ruleSection{title.String(), rules})
		}
	}
	for _, meaning := range t.Meanings() {
		if kind, known := meaningRules[meaning.Name]; known {
			var rules sentences
			rules.when(len(meaning.Group.Columns) > 0 && meaning.Name != "pity",
				"The rows that agree in {columns:code:and} are one group.", schema.Names(meaning.Group.Columns))
			kind.describe(&rules, t)
			add(kind.title, rules)
		}
	}
	add(message.New("Exchanges"), exchangeRules(build.Spec, t))
	add(message.New("The whole table"), tableRules(build, t))
	return book
}

func (book *rulebook) addFields(table *schema.Table, c *schema.Column, path string, t *schema.Type) {
	switch {
	case t == nil:
	case t.Kind == schema.KindUnion:
		for _, option := range lists.Filter(t.Union.Cases, func(option schema.UnionCase) bool { return option.Type != nil }) {
			book.addFields(table, c, path+"."+option.Type.Struct.Name, option.Type)
		}
	case t.Kind == schema.KindStruct:
		for _, field := range t.Struct.Fields {
			name := path + "." + field.Name
			isListed := slices.ContainsFunc(book.Fields, func(listed fieldRules) bool { return listed.Name == name })
			if !isListed {
				book.Fields = append(book.Fields, fieldRules{c.Index, name, field.Type.String(), field.Doc, columndoc.Rules(table, field)})
				book.addFields(table, c, name, field.Type)
			}
		}
	default:
		book.addFields(table, c, path, t.Elem)
	}
}

type sentences []string

func (s *sentences) say(template message.Template, args ...any) {
	*s = append(*s, message.String(template, args...))
}

func (s *sentences) when(applies bool, template message.Template, args ...any) {
	if applies {
		s.say(template, args...)
	}
}

// nameOf returns "" for a column that is not declared.
func nameOf(c *schema.Column) string {
	if c == nil {
		return ""
	}
	return c.Name
}

func tableRules(build *schema.Build, t *schema.Table) (rules sentences) {
	if demand, isWorded := t.RowSchema.(fmt.Stringer); isWorded {
		rules.say("Each row must be {demand}.", demand)
	}
	if t.Acyclic != nil {
		rules.say("Following {columns:code:or} from row to row must never lead back.", schema.Names(t.Acyclic.Columns))
	}
	rules.when(t.Used, "Something must refer to each row.")
	rules.when(t.Permanent, "Players' saves hold the keys, so none may be taken out or changed once it is released.")
	claims := build.Spec.Claims
	if build.Edition != nil && build.Edition.Claims != nil {
		claims = build.Edition.Claims
	}
	rules.when(odds.Has(t) && len(claims) > 0, "Its odds must agree with any that are published for it in {sheets:and}.",
		lists.Map(claims, sourceName))
	for _, skip := range t.SkipRows {
		texts := lists.Filter(skip.Texts, func(text string) bool { return text != "" })
		rules.when(len(texts) > 0, "A row is left out if its `{header}` is {texts:quoted:or}.", skip.Header, texts)
		rules.when(len(texts) < len(skip.Texts), "A row is left out if its `{header}` is blank.", skip.Header)
	}
	rules.when(t.Tags != "", "A row with tags under `{header}` is only in the editions that have them.", t.Tags)
	severities := map[diag.Code]diag.Severity{}
	maps.Copy(severities, build.Spec.Severity)
	maps.Copy(severities, t.Severity)
	for _, code := range slices.Sorted(maps.Keys(severities)) {
		rules.when(severities[code] == diag.Off, "The check `{code}` is off.", string(code))
		rules.when(severities[code] == diag.Warning, "A fault of the kind `{code}` is only a warning.", string(code))
		rules.when(severities[code] == diag.Error, "A fault of the kind `{code}` is an error.", string(code))
	}
	return rules
}

func sourceName(source schema.Source) string {
	return message.String("{path}{?#{sheet}}", source.Path, source.Sheet)
}

func exchangeRules(spec *schema.Spec, t *schema.Table) (rules sentences) {
	for _, x := range t.Exchanges {
		pay, get := lists.Map(x.Pay, exchangePart), lists.Map(x.Get, exchangePart)
		rules.when(len(pay) > 0, "Each row{? where `{when}`} trades {pay:and} for {get:and}.", x.When, pay, get)
		rules.when(len(pay) == 0, "Each row{? where `{when}`} gives {get:and} for nothing.", x.When, get)
		rules.when(x.Limit != nil, "A row whose `{column}` is filled can be used only so often, and so is part of no loop.",
			nameOf(x.Limit))
	}
	rules.when(t.Exchanges != nil, "No mix of exchanges may end with more of something and no less of anything.")
	if t.Exchanges != nil && spec.Economy != nil {
		rules.say("Each exchange must be within reach of what play gives{?: {things:and}}.", lists.Map(spec.Economy.Free, fixedName))
	}
	return rules
}

func fixedName(thing schema.FixedThing) string {
	return odds.Thing{Table: thing.Table, Name: thing.Name}.String()
}

func exchangePart(part schema.ExchangePart) message.Text {
	thing, count := "`"+nameOf(part.Thing)+"`", "`"+nameOf(part.Count)+"`"
	if part.Thing == nil {
		thing = fixedName(part.Fixed)
	}
	if part.Count == nil {
		count = part.Number.Text()
	}
	if count == "1" {
		count = ""
	}
	return message.New("{?{count} × }{thing}{? of each entry of `{list}`}", count, thing, nameOf(part.Each))
}
