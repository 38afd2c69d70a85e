package projectfile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/problem"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
)

func languagesShape() *shape {
	return record("The languages of the columns that say `translate: true`.", settings{
		"source": text("The language that the cells are written in, such as en."),
		"others": texts("The languages that they are translated into."),
		"files":  text("The gettext PO file of each. The default is \"texts/{{language}}.po\"."),
	}, "source", "others")
}

// A language's name goes into a file's.
var languageName = lazy.Regexp(`^\pL[\pL\d_@-]*$`)

func (l *loader) readLanguages(n *node) {
	l.eachMember(l.checkTranslate)
	if n == nil {
		return
	}
	languages := &schema.Languages{
		Source: n.Get("source").String(), Others: lists.Map(n.Get("others").Each(), (*node).String),
		Files: cmp.Or(l.relativePath(n.Get("files")), "texts/"+schema.LanguageMark+".po"),
	}
	var seen []string
	for _, name := range slices.Concat(n.Get("source").Each(), n.Get("others").Each()) {
		switch {
		case !languageName().MatchString(name.Text):
			l.fail(name.Line, "{name:quoted} cannot name a language.", name.Text).hint("Use a code such as de, pt_BR or zh-Hans.")
		case slices.Contains(seen, strings.ToLower(name.Text)):
			l.listedTwice(name.Line, code(name.Text))
		}
		seen = append(seen, strings.ToLower(name.Text))
	}
	if !strings.Contains(languages.Files, schema.LanguageMark) || !strings.HasSuffix(languages.Files, ".po") {
		l.fail(n.LineOf("files"), "`files` must have {{language}} in it, and end in .po.").
			hint(`Write it as in "texts/{{language}}.po".`)
	}
	l.spec.Languages = languages
	l.spec.Includes = append(l.spec.Includes, lists.Map(languages.Others, languages.File)...)
	if !slices.ContainsFunc(l.spec.Tables, hasTranslate) && len(l.mistakes) == 0 {
		l.refuseIdleLanguages(l.root.LineOf("languages"))
	}
}

func hasTranslate(t *schema.Table) bool {
	return slices.ContainsFunc(t.Columns, (*schema.Column).Translated)
}

func (l *loader) refuseIdleLanguages(line int) {
	idle := message.New("`languages` has no effect, since no column says `translate: true`.")
	if at := slices.IndexFunc(l.spec.Tables, func(t *schema.Table) bool { return t.Translations != nil }); at >= 0 {
		l.warn(l.tables[l.spec.Tables[at].Name], problem.Problem{
			Place: diag.Place{Line: line}, Value: "languages", Message: idle,
			Hint: message.New("Take it out. A table with `translations` names its own languages."),
		})
		return
	}
	l.report(line, idle).hint("Add that to each column that players read.")
}

// checkTranslate also keeps the setting from the keys of maps, which programs look things up by.
func (l *loader) checkTranslate(m *member) {
	for _, t := range within(m.Type) {
		if t.Key != nil {
			t.Key.Translate = false
		}
	}
	if !m.node.Get("translate").IsTrue() {
		return
	}
	switch line := m.node.LineOf("translate"); {
	case l.root.Lacks("languages"):
		l.fail(line, "`translate` needs to know the project's languages.").
			hint("Add `languages: {{source: en, others: [de]}}` at the top of the file.")
	case m.Type.Key != nil && m.Type.Key.Kind == schema.KindString && m.Type.Elem.IsScalar() && !m.Type.Elem.Translate:
		l.fail(line, "`translate` has no effect on {column}: the keys of a map are not translated.", code(m.Name)).hint("Take it out.")
	}
}

// checkTranslatedNames refuses to translate what rows are known by, which must be the same in every language.
func (l *loader) checkTranslatedNames() {
	if l.spec.Languages == nil {
		return
	}
	isText := func(t *schema.Type) bool { return t.Translate }
	refused := map[*schema.Column]bool{}
	refuse := func(user message.Text, columns ...*schema.Column) {
		for _, c := range columns {
			if m := l.members[c]; m != nil && !m.broken && slices.ContainsFunc(within(c.Type), isText) && !refused[c] {
				refused[c] = true
				l.fail(c.Line, "{column} cannot be translated: {user} needs it to be the same in every language.", code(c.Name), user).
					hint("Give it `translate: false`, and put what players read in a column of its own.")
			}
		}
	}
	l.eachTable(func(o *owner) {
		refuse(message.New("the table's key"), o.table.Key...)
		refuse(message.New("the table's `names`"), o.table.Names)
		refuse(message.New("the table's `index`"), slices.Concat(o.table.Indexes...)...)
		for _, m := range o.table.Meanings() {
			refuse(meanings[m.Name].noun, m.Columns()...)
		}
	})
	l.eachMember(func(m *member) {
		if m.WonFrom != nil {
			refuse(message.New("its `wonFrom`"), m.Column)
		}
		for _, t := range within(m.Type) {
			refuse(message.New("the `by` of {column}", code(m.Name)), selector(t))
			if t.Ref != nil {
				targets := lists.Map(t.Ref.AllTargets(), func(to schema.RefTarget) *schema.Column { return to.Column })
				refuse(message.New("the ref {column}", code(m.Name)), targets...)
			}
		}
	})
}

// checkTextSeverities refuses a table's severity for texts that it cannot have.
func (l *loader) checkTextSeverities(o *owner) {
	if !o.isSound() || hasTranslate(o.table) {
		return
	}
	l.checkSeverities(o, "translations", diag.TextMissing, diag.TextPlaceholder)
	l.checkSeverities(o, "translate", diag.TextUnused)
}
