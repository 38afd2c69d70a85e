// Package tableau carries over the schema of Tableau: its @TABLEAU tabs, its rows of types, and the .proto files that they use.
package tableau

import (
	"bytes"
	"cmp"
	"maps"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/parallel"
	"github.com/rulesheet/rulesheet/internal/base/yamltree"
	"github.com/rulesheet/rulesheet/internal/command/adopt/carry"
	"github.com/rulesheet/rulesheet/internal/command/adopt/plan"
)

type migration struct {
	*plan.Project
	folder *plan.Folder
	types  carry.Types
	books  []*book
	// metasheet is the name of the tab that lists a book's sheets, and defaults holds the project's options for them.
	metasheet, timezone string
	defaults            options
	// kinds holds the types that sheets and .proto files define, by each name that reaches them.
	kinds  map[string]*kind
	enums  []*carry.Scalar
	tables []*table
	// taken holds the sheets that a metasheet names.
	taken map[plan.Area]bool
	// noted holds what has been said of fields, which tables may share.
	noted map[note]bool
	// hasTimes says that some value depends on the time zone.
	hasTimes bool
	// prefixesMembers says that the members of a sheet's enum start with its name.
	prefixesMembers bool
}

// book is a workbook, or the text files that are named Book#Sheet.csv.
type book struct {
	// path is the file's, or has * for the sheets' names.
	path string
	tabs []*tab
}

type tab struct {
	name string
	plan.Area
}

func (b *book) tab(name string) *tab {
	return lists.Find(b.tabs, func(t *tab) bool { return t.name == name })
}

// options are a row of a metasheet, by its headers in lower case.
type options map[string]string

func (o options) number(name string) int {
	n, _ := strconv.Atoi(o[name])
	return max(n, 0)
}

func (o options) isSet(name string) bool {
	value, _ := strconv.ParseBool(strings.TrimSuffix(o[name], ".0"))
	return value
}

// entry is a sheet that a metasheet lists.
type entry struct {
	options
	name string
	book *book
	tab  *tab
	// at is its row in the metasheet.
	at plan.Area
}

// Migrate adds the tables that Tableau would export from the folder.
func Migrate(folder *plan.Folder, p *plan.Project) {
	m := &migration{
		Project: p, folder: folder, types: carry.Types{Project: p}, metasheet: "@TABLEAU",
		defaults: options{"namerow": "1", "typerow": "2", "noterow": "3", "datarow": "4", "sep": ",", "subsep": ":"},
		kinds:    map[string]*kind{}, taken: map[plan.Area]bool{}, noted: map[note]bool{},
	}
	m.findBooks()
	if !slices.ContainsFunc(m.books, func(b *book) bool {
		return slices.ContainsFunc(b.tabs, func(t *tab) bool { return strings.HasPrefix(t.name, "@") })
	}) {
		return
	}
	m.readConfig()
	var entries []*entry
	for _, b := range m.books {
		entries = append(entries, m.readMetasheet(b)...)
	}
	if len(m.taken) == 0 {
		return
	}
	isData := func(e *entry) bool { return e.options["mode"] == "" || e.options["mode"] == "MODE_DEFAULT" }
	m.readProtoFiles()
	m.readTypeSheets(lists.Filter(entries, func(e *entry) bool { return !isData(e) }))
	for _, e := range lists.Filter(entries, isData) {
		m.readTables(e)
	}
	for _, enum := range m.enums {
		m.types.Declare(enum)
	}
	for _, t := range m.tables {
		m.add(t)
	}
	m.leaveTheRest()
	p.Settings.Add(m.hasTimes && m.timezone != "", "timezone", plan.Quote(m.timezone))
	if m.hasTimes && m.timezone == "" {
		p.Doubt("", "",
			"Tableau reads times in its machine's zone unless `locationName` is set, and they are now read in UTC. If that is wrong, set `timezone`.")
	}
}

func (m *migration) findBooks() {
	files := lists.Filter(m.folder.Sheets, func(file string) bool { return !m.Covers(file) })
	byPath := map[string]*book{}
	for i, tabs := range parallel.Map(files, m.tabsOf) {
		name := files[i]
		if len(tabs) == 1 && tabs[0].Sheet == "" {
			name = strings.TrimSuffix(name, tabs[0].name+".csv") + "*.csv"
		}
		if byPath[name] == nil {
			byPath[name] = &book{path: name}
			m.books = append(m.books, byPath[name])
		}
		byPath[name].tabs = append(byPath[name].tabs, tabs...)
	}
}

func (m *migration) tabsOf(file string) []*tab {
	if name, isText := strings.CutSuffix(path.Base(file), ".csv"); isText {
		if _, sheet, isInBook := strings.Cut(name, "#"); isInBook {
			return []*tab{{sheet, plan.Area{File: file}}}
		}
		return nil
	}
	opened, err := m.folder.Open(file)
	if err != nil || opened.IsText() {
		return nil
	}
	return lists.Map(opened.Names(), func(name string) *tab { return &tab{name, plan.Area{File: file, Sheet: name}} })
}

// open returns a tab's cells, or nil. The account lists what cannot be read.
func (m *migration) open(t *tab, isTurned bool) *carry.Sheet {
	m.Cover(t.File)
	m.taken[t.Area] = true
	opened, err := m.folder.Open(t.File)
	if err != nil {
		return nil
	}
	s := carry.Read(t.File, opened, t.Sheet)
	if s != nil && isTurned {
		return s.Turned()
	}
	return s
}

// contents returns the folder's other files that have one of some extensions. One that cannot be read is empty.
func (m *migration) contents(extensions ...string) (files []string, data [][]byte) {
	files = lists.Filter(m.folder.Others, func(file string) bool { return slices.Contains(extensions, path.Ext(file)) })
	return files, lists.Map(files, func(file string) []byte {
		text, _ := os.ReadFile(m.folder.Abs(file))
		return text
	})
}

// readConfig takes the house style from the first YAML file that has tableauc's settings.
func (m *migration) readConfig() {
	_, texts := m.contents(".yaml", ".yml")
	for _, text := range texts {
		if !bytes.Contains(text, []byte("proto:")) && !bytes.Contains(text, []byte("locationName:")) {
			continue
		}
		root, _ := yamltree.Parse(text) // what is no YAML has no settings
		input := root.Get("proto").Get("input")
		output := root.Get("proto").Get("output")
		if input == nil && output == nil && root.Get("locationName") == nil {
			continue
		}
		for _, pair := range input.Get("header").Pairs() {
			if value := pair.Value.String(); value != "" && value != "0" {
				m.defaults[pair.Key] = value
			}
		}
		m.prefixesMembers = output.Get("enumValueWithPrefix").IsTrue()
		m.metasheet = cmp.Or(input.Get("metasheetName").String(), m.metasheet)
		if zone := root.Get("locationName").String(); zone != "Local" {
			m.timezone = zone
		}
		return
	}
}

// readMetasheet returns the sheets that a book lists. With an empty list, they are all of them.
func (m *migration) readMetasheet(b *book) (entries []*entry) {
	meta := b.tab(m.metasheet)
	if meta == nil {
		return nil
	}
	for _, t := range b.tabs {
		m.Cover(t.File)
	}
	s := m.open(meta, false)
	if s == nil {
		return nil
	}
	m.Explained = append(m.Explained, s.Whole)
	shared, headers := maps.Clone(m.defaults), s.Texts(1)
	for row := range s.Rows(2) {
		e := &entry{options: options{}, book: b, at: s.At(row.Number(), 0)}
		for i, name := range headers {
			if text := carry.Text(row, i+1); text != "" && text != "0" {
				e.options[strings.ToLower(name)] = text
			}
		}
		e.tab, e.name = b.tab(e.options["sheet"]), cmp.Or(e.options["alias"], e.options["sheet"])
		switch {
		case e.options["sheet"] == "#":
			for _, name := range strings.Fields("namerow typerow noterow datarow nameline typeline noteline sep subsep") {
				shared[name] = cmp.Or(e.options[name], shared[name])
			}
		case e.options["sheet"] == "":
		case e.tab == nil:
			m.Leave(e.at, "The book has no sheet {name:quoted}.", e.options["sheet"])
		default:
			entries = append(entries, e)
		}
	}
	if entries == nil {
		for _, t := range lists.Filter(b.tabs, func(t *tab) bool { return t != meta }) {
			entries = append(entries, &entry{options: options{}, name: t.name, book: b, tab: t, at: t.Area})
		}
	}
	for _, e := range entries {
		for name, value := range shared {
			e.options[name] = cmp.Or(e.options[name], value)
		}
	}
	return entries
}

// others returns the sheets that a Merger or a Scatter names, as "Book*.xlsx" or "Book.xlsx#Sheet*", with their books.
func (m *migration) others(e *entry, option string) (tabs []*tab, books []*book) {
	for specifier := range strings.FieldsFuncSeq(e.options[option], func(r rune) bool { return r == ',' }) {
		pattern, sheet := strings.TrimSpace(specifier), e.tab.name
		if at := strings.LastIndexByte(pattern, '#'); at >= 0 {
			pattern, sheet = pattern[:at], pattern[at+1:]
		}
		pattern = path.Join(path.Dir(e.book.path), pattern)
		isFound := false
		for _, b := range m.books {
			isNamed := slices.ContainsFunc(b.tabs, func(t *tab) bool { return matches(pattern, t.File) })
			for _, t := range lists.Filter(b.tabs, func(t *tab) bool { return isNamed && matches(sheet, t.name) }) {
				isFound = true
				if t != e.tab && t.name != m.metasheet && !slices.Contains(tabs, t) {
					tabs, books = append(tabs, t), append(books, b)
				}
			}
		}
		if !isFound {
			m.Leave(e.at, "No sheet is found for {specifier:quoted}.", specifier)
		}
	}
	return tabs, books
}

func matches(pattern, name string) bool {
	isMatch, _ := path.Match(pattern, name) // a malformed pattern matches nothing
	return isMatch
}

// leaveTheRest lists the sheets that no metasheet names, and the books that are documents.
func (m *migration) leaveTheRest() {
	for _, b := range lists.Filter(m.books, func(b *book) bool { return b.tab(m.metasheet) != nil }) {
		for _, t := range lists.Filter(b.tabs, func(t *tab) bool { return !m.taken[t.Area] }) {
			if s := m.open(t, false); s != nil && len(slices.Collect(s.Rows(1))) > 0 {
				m.Leave(t.Area, "{metasheet} does not list it, so Tableau does not export it.", m.metasheet)
			}
		}
	}
	files, texts := m.contents(".xml", ".yaml", ".yml")
	for i, file := range files {
		if bytes.Contains(texts[i], []byte(m.metasheet)) && !bytes.Contains(texts[i], []byte("metasheetName")) {
			m.Leave(plan.Area{File: file}, "Tableau reads tables from this document, and rulesheet reads only sheets.")
		}
	}
}
