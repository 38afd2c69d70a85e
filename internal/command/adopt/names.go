package adopt

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/schema/diag"
)

var tokenForm = lazy.Regexp(`\p{Lu}+s\b|\p{Lu}*[\p{Ll}\p{Lo}\p{Lm}\pM]+\pN*|\p{Lu}+\pN*|\pN+`)

// tokens splits a name into words in lower case: "baseXPRate" is base, xp, rate.
func tokens(name string) (list []string) {
	for _, token := range tokenForm().FindAllString(name, -1) {
		runes := []rune(token)
		capitals := slices.IndexFunc(runes, unicode.IsLower)
		if capitals > 1 && unicode.IsUpper(runes[capitals-1]) && string(runes[capitals:]) != "s" {
			list = append(list, strings.ToLower(string(runes[:capitals-1])))
			token = string(runes[capitals-1:])
		}
		list = append(list, strings.ToLower(token))
	}
	return list
}

var plainName = lazy.Regexp(`^[a-z][A-Za-z0-9_]*$`)

// nameOf returns a name for the project file: the text itself if it is one already, else snake case.
func nameOf(text string) string {
	if plainName().MatchString(text) {
		return strings.TrimRight(text, "_")
	}
	return strings.Join(tokens(text), "_")
}

// oneOf reports whether word is among those of a list parted by spaces.
func oneOf(word, list string) bool { return slices.Contains(strings.Fields(list), word) }

// mentions reports whether the name has one of the words. Chinese has no spaces, so there a part will do.
func mentions(name, list string) bool {
	return slices.ContainsFunc(strings.Fields(list), func(word string) bool {
		return slices.Contains(stems(name), word) || word[0] > unicode.MaxASCII && strings.Contains(name, word)
	})
}

// stems returns a name's words in the singular, without numbers.
func stems(name string) (list []string) {
	for _, token := range tokens(name) {
		if word := strings.TrimRightFunc(token, unicode.IsDigit); word != "" {
			list = append(list, singular(word))
		}
	}
	return list
}

var (
	irregularPlurals = map[string]string{
		"indices": "index", "people": "person", "children": "child", "thieves": "thief", "wolves": "wolf", "elves": "elf",
	}
	pluralEndings = [][2]string{
		{"species", "species"}, {"series", "series"}, {"ovies", "ovie"}, {"ombies", "ombie"}, {"okies", "okie"}, {"ies", "y"},
		{"sses", "ss"}, {"axes", "axe"}, {"xes", "x"}, {"ches", "ch"}, {"shes", "sh"}, {"roes", "ro"},
		{"tuses", "tus"}, {"nuses", "nus"}, {"ss", "ss"}, {"tus", "tus"}, {"nus", "nus"}, {"s", ""},
	}
)

func singular(word string) string {
	for _, ending := range pluralEndings {
		if stem, found := strings.CutSuffix(word, ending[0]); found && len(word) > 2 {
			return cmp.Or(irregularPlurals[word], stem+ending[1])
		}
	}
	return cmp.Or(irregularPlurals[word], word)
}

// uniqueName returns the name, numbered if it is taken, and marks it as taken.
func uniqueName(name string, taken map[string]bool) string {
	unique := name
	for n := 2; taken[strings.ToLower(unique)]; n++ {
		unique = name + "_" + strconv.Itoa(n)
	}
	taken[strings.ToLower(unique)] = true
	return unique
}

func nameColumns(columns []*column) {
	taken := map[string]bool{}
	for _, c := range columns {
		title, _, _ := strings.Cut(c.header, "#") // Luban's options
		c.name = uniqueName(cmp.Or(nameOf(title), "column_"+strings.ToLower(diag.ColumnName(c.col))), taken)
	}
}

var defaultTab = lazy.Regexp(`(?i)^(sheet|tabelle|feuille?|hoja|foglio|planilha|лист|工作表|シート|시트) ?\d*( \(\d+\))?$`)

func (t *table) fileTitle() string { return strings.TrimSuffix(path.Base(t.file), path.Ext(t.file)) }

// title returns the tab's name if someone chose it, else the file's.
func (t *table) title() string {
	if t.tab == "" || defaultTab().MatchString(t.tab) {
		return t.fileTitle()
	}
	return t.tab
}

// nameTables gives each table the shortest of its titles that no other has.
// Tables in deeper folders do not count: they take the longer titles.
func nameTables(tables []*table) {
	titles := []func(*table) string{
		(*table).title,
		func(t *table) string { return t.fileTitle() + " " + t.tab },
		func(t *table) string { return path.Base(path.Dir(t.file)) + " " + t.fileTitle() + " " + t.tab },
	}
	snake := func(text string) string { return cmp.Or(strings.Join(slices.Compact(tokens(text)), "_"), "table") }
	depth := func(t *table) int { return strings.Count(t.file, "/") }
	holders := make([]map[string][]*table, len(titles))
	for i, title := range titles {
		holders[i] = map[string][]*table{}
		for _, t := range tables {
			name := snake(title(t))
			holders[i][name] = append(holders[i][name], t)
		}
	}
	taken := map[string]bool{}
	for _, t := range slices.SortedStableFunc(slices.Values(tables), func(a, b *table) int { return depth(a) - depth(b) }) {
		for i, title := range titles {
			t.name = snake(title(t))
			if !taken[t.name] && lists.Count(holders[i][t.name], func(other *table) bool { return depth(other) <= depth(t) }) == 1 {
				break
			}
		}
		t.name = uniqueName(t.name, taken)
	}
}
