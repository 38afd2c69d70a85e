package tabtoy

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/command/adopt/carry"
	"github.com/rulesheet/rulesheet/internal/command/adopt/plan"
)

// The rows of a data tab, which in a vertical one are columns.
const nameRow, typeRow, optionsRow, commentRow, firstDataRow = 1, 2, 3, 4, 5

func isTypesTab(name string) bool { return strings.TrimSpace(name) == "@Types" }

// options are a cell such as `MakeIndex: true Default: "5"`. A value may be a list in brackets.
type options map[string][]string

var (
	option      = lazy.Regexp(`([\pL\pN_]+)\s*:\s*(\[[^\]]*\]|"(?:[^"\\]|\\.)*"|'[^']*'|\S+)`)
	optionValue = lazy.Regexp(`"((?:[^"\\]|\\.)*)"|'([^']*)'|([^\s,\[\]]+)`)
)

func parseOptions(text string) options {
	found := options{}
	for _, pair := range option().FindAllStringSubmatch(text, -1) {
		for _, value := range optionValue().FindAllStringSubmatch(pair[2], -1) {
			if plain, err := strconv.Unquote(`"` + value[1] + `"`); err == nil {
				value[1] = plain
			}
			found[pair[1]] = append(found[pair[1]], value[1]+value[2]+value[3])
		}
	}
	return found
}

func (o options) text(name string) string { return cmp.Or(o[name]...) }

// scope holds the types of one @Types tab, each as a field of that type would have it.
type scope map[string]*field

// resolve finds a field's type in the first scope that has it.
func (f *field) resolve(scopes []scope) {
	f.scalar = builtIn[f.typeName]
	for _, types := range scopes {
		if found := types[f.typeName]; found != nil && f.scalar == nil && f.fields == nil {
			f.scalar, f.fields = found.scalar, found.fields
		}
	}
}

// workbook is one file of tabtoy 2.
type workbook struct {
	options options
	types   scope
	tabs    []*carry.Sheet
}

func (m *migration) readVersion2(files []string) {
	var books []*workbook
	global := scope{}
	for _, file := range files {
		book := m.readWorkbook(file)
		books = append(books, book)
		for name, defined := range book.types {
			global[name] = cmp.Or(global[name], defined)
		}
	}
	// The command line joins files with +, and they have one TableName.
	var tables []*table
	for _, book := range books {
		for _, defined := range book.types {
			for _, f := range defined.fields {
				f.resolve([]scope{book.types, global})
			}
		}
		for _, s := range book.tabs {
			t := tableNamed(&tables, cmp.Or(book.options.text("TableName"), plan.Stem(s.Whole.File)))
			m.readTab(t, s, book, []scope{book.types, global})
		}
	}
	m.tables = append(m.tables, tables...)
}

func (m *migration) readWorkbook(file string) *workbook {
	m.Cover(file)
	book := &workbook{types: scope{}}
	for _, s := range m.sheetsOf(file) {
		first := carry.Nth(s.Texts(1), 1)
		switch {
		case isTypesTab(s.Whole.Sheet):
			m.Explained = append(m.Explained, s.Whole)
			book.options = parseOptions(first)
			m.readTypesTab(s, book.types)
		case first != "" && !strings.HasPrefix(strings.TrimSpace(s.Whole.Sheet), "#"):
			book.tabs = append(book.tabs, s)
		}
	}
	return book
}

func (m *migration) readTypesTab(s *carry.Sheet, types scope) {
	// Here tabtoy reads on after one blank row, and stops at a second.
	headers, next, blanks := headersOf(s, 2), 4, 0
	for row := range s.Rows(next) {
		r := record{s, headers, row}
		blanks, next = blanks+row.Number()-next, row.Number()+1
		switch name := r.text("ObjectType"); {
		case name == "":
		case blanks > 1 || r.text("FieldName") == "":
			m.Leave(s.At(row.Number(), 0), "tabtoy takes no type from a row that has no FieldName, or is below a second blank row.")
		default:
			types[name] = cmp.Or(types[name], &field{})
			m.readMember(types[name], name, r)
		}
	}
}

// readMember adds a row to its type. With a number it is an enum's member, and with none a struct's field.
func (m *migration) readMember(defined *field, typeName string, r record) {
	given, name := parseOptions(r.text("Meta")), r.text("FieldName")
	alias := cmp.Or(r.text("Alias"), given.text("Alias"))
	number, err := strconv.ParseInt(r.text("Value"), 10, 64)
	if err != nil {
		defined.fields = append(defined.fields, &field{
			name: name, alias: alias, doc: r.text("Comment"), typeName: r.text("FieldType"),
			fallback: cmp.Or(r.text("Default"), given.text("Default")),
		})
		return
	}
	if defined.scalar == nil {
		defined.scalar = &carry.Scalar{Name: typeName, Zero: carry.Line(name)}
		m.enums = append(m.enums, defined.scalar)
	}
	member := carry.Member{Name: name, Alias: alias, Doc: r.text("Comment"), Number: number}
	defined.scalar.Members = append(defined.scalar.Members, member)
}

func (m *migration) readTab(t *table, s *carry.Sheet, book *workbook, scopes []scope) {
	isVertical := isTrue(book.options.text("Vertical"))
	headers := []string{carry.Nth(s.Texts(1), nameRow), carry.Nth(s.Texts(1), firstDataRow)}
	isMisfit := headers[1] == "" || t.parts != nil && !slices.Equal(t.constants, headers)
	if isVertical && isMisfit || !isVertical && t.constants != nil {
		m.Leave(s.Whole, "The vertical tabs of {table} need the same headers over their names and values, in A1 and E1.", t.name)
		return
	}
	p := t.addPart(s)
	for _, output := range book.options["OutputTag"] {
		t.only = lists.Distinct(append(t.only, carry.Name(output)))
		m.AddTarget(carry.Name(output))
	}
	if !isVertical {
		m.readColumns(t, p, scopes)
		return
	}
	t.constants = headers
	m.Explained = append(m.Explained, s.Area(0, typeRow, 0, commentRow))
	m.findData(s, 2, 1)
	for _, row := range s.Data {
		if texts := s.Texts(row.Number()); !strings.HasPrefix(texts[0], "#") {
			f := declared(func(line int) string { return carry.Nth(texts, line) }, scopes)
			f.at = s.At(row.Number(), nameRow)
			m.addConstant(t, p, f, row, firstDataRow)
		}
	}
}

func (m *migration) readColumns(t *table, p *part, scopes []scope) {
	t.firstRow = firstDataRow
	names := headersOf(p.Sheet, nameRow)
	top := [][]string{names, p.Texts(typeRow), p.Texts(optionsRow), p.Texts(commentRow)}
	m.Explained = append(m.Explained, p.Area(typeRow, 0, commentRow, 0))
	for i, name := range names {
		if strings.HasPrefix(name, "#") {
			continue
		}
		f := lists.Find(t.fields, func(f *field) bool { return f.name == name })
		if f == nil {
			f = declared(func(line int) string { return carry.Nth(top[line-1], i+1) }, scopes)
			f.at = p.At(optionsRow, i+1)
			t.fields = append(t.fields, f)
		}
		p.cols[f] = append(p.cols[f], i+1)
	}
	m.findData(p.Sheet, firstDataRow, len(names))
}

// declared reads the four cells that declare a field.
func declared(cell func(line int) string, scopes []scope) *field {
	given := parseOptions(cell(optionsRow))
	f := &field{
		name: cell(nameRow), doc: cell(commentRow), sep: given.text("ListSpliter"), fallback: given.text("Default"),
		isIndex: isTrue(given.text("MakeIndex")), isUnique: isTrue(given.text("RepeatCheck")),
		isRequired: isTrue(given.text("MustFill")), isVersion2: true,
	}
	f.typeName = strings.TrimSpace(strings.TrimPrefix(strings.TrimPrefix(cell(typeRow), "repeated "), "[]"))
	f.isList, f.padsBlanks = f.typeName != cell(typeRow), f.sep == ""
	f.resolve(scopes)
	return f
}
