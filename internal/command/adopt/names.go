package adopt

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/command/adopt/plan"
	"github.com/rulesheet/rulesheet/internal/command/adopt/preamble"
	"github.com/rulesheet/rulesheet/schema/diag"
)

var tokenForm = lazy.Regexp(`\p{Lu}+s\b|\p{Lu}*[\p{Ll}\p{Lo}\p{Lm}\pM]+\pN*|\p{Lu}+\pN*|\pN+`)

// tokensOf remembers the answers of tokens, which is asked about each name many times.
var tokensOf sync.Map

// tokens splits a name into words in lower case: "baseXPRate" is base, xp, rate.
func tokens(name string) (list []string) {
	if known, ok := tokensOf.Load(name); ok {
		return known.([]string)
	}
	defer func() { tokensOf.Store(name, slices.Clip(list)) }()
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

// mentions reports whether the name has one of the words. Chinese has no spaces, so there a part will do.
func mentions(name, list string) bool {
	words := stems(name)
	for word := range strings.SplitSeq(list, " ") {
		if slices.Contains(words, word) || word[0] > unicode.MaxASCII && strings.Contains(name, word) {
			return true
		}
	}
	return false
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

func nameColumns(columns []*column) {
	taken := map[string]bool{}
	for _, c := range columns {
		title, _, _ := strings.Cut(cmp.Or(c.name, c.header), "#") // Luban's options
		c.name = plan.UniqueName(cmp.Or(nameOf(title), "column_"+strings.ToLower(diag.ColumnName(c.col))), taken)
	}
}

var defaultTab = lazy.Regexp(`(?i)^(sheet|tabelle|feuille?|hoja|foglio|planilha|лист|工作表|シート|시트) ?\d*( \(\d+\))?$`)

// fileTitle returns the file's name without its extension, or a mark such as "@s".
func (t *table) fileTitle() string {
	title, _ := t.splitFileName()
	return title
}

func (t *table) splitFileName() (title string, audience preamble.Mark) {
	title = plan.Stem(t.file)
	if at := strings.LastIndexByte(title, '@'); at > 0 && preamble.MarkOf(title[at+1:]) != preamble.NoMark {
		return title[:at], preamble.MarkOf(title[at+1:])
	}
	return title, preamble.NoMark
}

// title returns the tab's name if someone chose it, else the file's.
func (t *table) title() string {
	if t.tab == "" || defaultTab().MatchString(t.tab) {
		return t.fileTitle()
	}
	return t.tab
}

func (t *table) fullTitle() string {
	if t.tab == t.fileTitle() {
		return t.tab
	}
	return t.fileTitle() + " " + t.tab
}

// nameTables gives each table the shortest of its titles that no other has.
// Tables in deeper folders do not count: they take the longer titles.
func (d *draft) nameTables() {
	tables := d.tables
	titles := []func(*table) string{
		(*table).title,
		// A workbook that was copied from another often keeps its tab's name.
		func(t *table) string {
			if len(t.book.Names()) == 1 {
				return t.fileTitle()
			}
			return t.fullTitle()
		},
		(*table).fullTitle,
		func(t *table) string { return path.Base(path.Dir(t.file)) + " " + t.fullTitle() },
	}
	snake := func(text string) string {
		return cmp.Or(strings.Join(slices.Compact(slices.Clone(tokens(text))), "_"), "table")
	}
	depth := func(t *table) int { return strings.Count(t.file, "/") }
	// holders counts, for each title and depth, the tables that have it.
	holders := make([]map[string]map[int]int, len(titles))
	for i, title := range titles {
		holders[i] = map[string]map[int]int{}
		for _, t := range tables {
			name := snake(title(t))
			if holders[i][name] == nil {
				holders[i][name] = map[int]int{}
			}
			holders[i][name][depth(t)]++
		}
	}
	for _, t := range slices.SortedStableFunc(slices.Values(tables), func(a, b *table) int { return depth(a) - depth(b) }) {
		for i, title := range titles {
			t.name = snake(title(t))
			rivals := 0
			for level := range depth(t) + 1 {
				rivals += holders[i][t.name][level]
			}
			if !d.IsTaken(t.name) && rivals == 1 {
				break
			}
		}
		t.name = d.TableName(t.name)
	}
}
