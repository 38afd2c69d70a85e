// Package tabtoy carries over the schema of tabtoy 2, from its @Types tabs, and of tabtoy 3, from its index and type sheets.
package tabtoy

import (
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/parallel"
	"github.com/rulesheet/rulesheet/internal/command/adopt/carry"
	"github.com/rulesheet/rulesheet/internal/command/adopt/plan"
)

type migration struct {
	*plan.Project
	folder *plan.Folder
	types  carry.Types
	tables []*table
	// enums are declared after the tables have their names, whether a column uses them or not.
	enums []*carry.Scalar
}

// table is one of tabtoy's, which may be split over several sheets.
type table struct {
	name   string
	fields []*field
	parts  []*part
	// firstRow is where the data starts, if not under the header.
	firstRow int
	// constants holds the headers of the names and the values, in a table of keys and values.
	constants []string
	// hasComments says that # in the first column makes a row no data.
	hasComments bool
	// only lists the targets that get it, if not all do, and barred those that its tags keep it from.
	only, barred []string
}

// part is a sheet of a table.
type part struct {
	*carry.Sheet
	// cols gives the columns of each field that the sheet has, and row the one row of each constant.
	cols map[*field][]int
	row  map[*field]ingest.Row
}

// field is a column, or a constant.
type field struct {
	name, alias, doc string
	// typeName is as tabtoy spells it. A built-in type or an enum has scalar, and a struct has fields.
	typeName string
	scalar   *carry.Scalar
	fields   []*field
	isList   bool
	// sep parts the entries in a cell, and fallback is the default.
	sep, fallback string
	// padsBlanks says that a blank cell of a list across columns is an entry.
	padsBlanks, isVersion2        bool
	isIndex, isUnique, isRequired bool
	// isRepeated marks a constant that is set in several rows.
	isRepeated bool
	barred     []string
	// at is where it is declared.
	at plan.Area
}

var builtIn = map[string]*carry.Scalar{
	"int": {Name: "int32", Zero: "0"}, "int16": {Name: "int32", Zero: "0"}, "int32": {Name: "int32", Zero: "0"},
	"uint": {Name: "uint32", Zero: "0"}, "uint16": {Name: "uint32", Zero: "0"}, "uint32": {Name: "uint32", Zero: "0"},
	"int64": {Name: "int", Zero: "0"}, "uint64": {Name: "uint64", Zero: "0"},
	"float": {Name: "float", Zero: "0", IsFloat32: true}, "float32": {Name: "float", Zero: "0", IsFloat32: true},
	"double": {Name: "float", Zero: "0"}, "float64": {Name: "float", Zero: "0"},
	"bool": {Name: "bool", Zero: "false"}, "string": {Name: "string"},
}

// Migrate adds the tables that tabtoy would export from the folder.
func Migrate(folder *plan.Folder, p *plan.Project) {
	m := &migration{Project: p, folder: folder, types: carry.Types{Project: p}}
	files := lists.Filter(folder.Sheets, func(file string) bool { return !p.Covers(file) })
	roles := parallel.Map(files, m.roleOf)
	with := func(wanted role) (found []string) {
		for i, file := range files {
			if roles[i] == wanted && !p.Covers(file) {
				found = append(found, file)
			}
		}
		return found
	}
	m.readVersion2(with(version2Book))
	for _, file := range with(indexSheet) {
		m.readIndex(file)
	}
	m.readUnindexed(with(typeSheet), with(constantsSheet))
	m.addTagTargets()

	for _, t := range m.tables {
		t.name = p.TableName(carry.Name(t.name))
	}
	for _, enum := range m.enums {
		m.types.Declare(enum)
	}
	for _, t := range m.tables {
		m.add(t)
	}
}

// role is what a file is to tabtoy, by its own look.
type role int

const (
	noRole role = iota
	version2Book
	indexSheet
	typeSheet
	constantsSheet
)

func (m *migration) roleOf(file string) role {
	book, err := m.folder.Open(file)
	if err != nil || book.IsGuess && namesSheets(carry.Read(file, book, "")) {
		book = m.asGBK(file)
	}
	if book == nil || len(book.Names()) == 0 {
		return noRole
	}
	if slices.ContainsFunc(book.Names(), isTypesTab) {
		return version2Book
	}
	first := carry.Read(file, book, book.Names()[0])
	switch {
	case first == nil:
	case hasHeaders(first, "模式", "表文件名"):
		return indexSheet
	case hasHeaders(first, "种类", "对象类型", "字段名", "字段类型"):
		return typeSheet
	case hasHeaders(first, "字段名", "字段类型", "标识名", "值"):
		return constantsSheet
	}
	return noRole
}

// namesSheets is a test for an index that holds in any encoding.
func namesSheets(s *carry.Sheet) bool {
	return s != nil && slices.ContainsFunc(slices.Concat(s.Texts(2), s.Texts(3)), ingest.IsSheetFile)
}

func hasHeaders(s *carry.Sheet, names ...string) bool {
	headers := s.Texts(1)
	return lists.All(names, func(name string) bool { return slices.Contains(headers, name) })
}

// asGBK reads a text that is not UTF-8 as tabtoy does, or returns nil.
func (m *migration) asGBK(file string) *plan.Book {
	const encoding = "gb18030"
	book, err := ingest.Open(m.folder.Abs(file), ingest.Options{Encoding: encoding})
	if err != nil || !book.IsText() {
		return nil
	}
	return &plan.Book{Book: book, Encoding: encoding}
}

// sheetsOf returns the sheets that can be read of a file that is tabtoy's.
func (m *migration) sheetsOf(file string) (sheets []*carry.Sheet) {
	book, err := m.folder.Open(file)
	if err != nil || book.IsGuess {
		book = m.asGBK(file)
		if book == nil {
			return nil
		}
		m.folder.Replace(file, book)
	}
	for _, tab := range book.Names() {
		if s := carry.Read(file, book, tab); s != nil {
			sheets = append(sheets, s)
		}
	}
	return sheets
}

// headersOf returns a row of names, which ends at its first blank.
func headersOf(s *carry.Sheet, number int) []string {
	texts := s.Texts(number)
	if end := slices.Index(texts, ""); end >= 0 {
		return texts[:end]
	}
	return texts
}

// findData sorts the rows from the first on. The data ends at a row that is blank under the headers.
func (m *migration) findData(s *carry.Sheet, first, width int) {
	next, lines := first, sync.OnceValue(func() []string { return m.linesOf(s) })
	// tabtoy's reader of CSV does not see a line with nothing on it, not even commas.
	followsEmptyLines := func(row ingest.Row) bool {
		above := row.Line() - 1
		start := above - (row.Number() - next)
		return s.Unused == nil && start >= 0 && above < len(lines()) && strings.Trim(strings.Join(lines()[start:above], ""), "\r") == ""
	}
	for row := range s.Rows(first) {
		isFilled := false
		for col := 1; col <= width && !isFilled; col++ {
			isFilled = carry.Text(row, col) != ""
		}
		if isFilled && (row.Number() == next || followsEmptyLines(row)) {
			s.Data = append(s.Data, row)
			next = row.Number() + 1
		} else if isFilled {
			s.Unused = append(s.Unused, row)
		}
	}
}

// linesOf returns the lines of a text file, and none for a tab.
func (m *migration) linesOf(s *carry.Sheet) []string {
	if s.Whole.Sheet != "" {
		return nil
	}
	text, _ := os.ReadFile(m.folder.Abs(s.Whole.File)) // it has just been read
	return strings.Split(string(text), "\n")
}

// tableNamed returns the table of that name among some, or adds it to them.
func tableNamed(tables *[]*table, name string) *table {
	t := lists.Find(*tables, func(t *table) bool { return t.name == name })
	if t == nil {
		t = &table{name: name}
		*tables = append(*tables, t)
	}
	return t
}

func (t *table) addPart(s *carry.Sheet) *part {
	added := &part{Sheet: s, cols: map[*field][]int{}, row: map[*field]ingest.Row{}}
	t.parts = append(t.parts, added)
	return added
}

// addConstant adds a field whose value is one cell.
func (m *migration) addConstant(t *table, p *part, f *field, row ingest.Row, col int) {
	if earlier := lists.Find(t.fields, func(other *field) bool { return other.name == f.name }); earlier != nil {
		earlier.isRepeated = true
		m.Leave(p.At(row.Number(), 0), "{name} is set in several rows, and a constant has one.", f.name)
		return
	}
	t.fields = append(t.fields, f)
	p.cols[f], p.row[f] = []int{col}, row
}
