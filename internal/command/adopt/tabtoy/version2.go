package tabtoy

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/command/adopt/carry"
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

// scope holds the types of one @Types tab. A struct has a nil entry.
type scope map[string]*carry.Scalar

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
		for name, enum := range book.types {
			if _, isKnown := global[name]; !isKnown {
				global[name] = enum
			}
		}
	}
	// The command line joins files with +, and they have one TableName.
	var tables []*table
	for _, book := range books {
		for _, s := range book.tabs {
			t := tableNamed(&tables, cmp.Or(book.options.text("TableName"), stem(s.Whole.File)))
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
		name := r.text("ObjectType")
		number, err := strconv.ParseInt(r.text("Value"), 10, 64)
		switch {
		case name == "":
		case blanks > 1:
			m.Leave(s.At(row.Number(), 0), "tabtoy reads no type below a second blank row.")
		case err != nil || r.text("FieldName") == "":
			types[name] = cmp.Or(types[name], nil)
		default:
			if types[name] == nil {
				types[name] = &carry.Scalar{Name: name, Zero: carry.Line(r.text("FieldName"))}
				m.enums = append(m.enums, types[name])
			}
			alias := cmp.Or(r.text("Alias"), parseOptions(r.text("Meta")).text("Alias"))
			member := carry.Member{Name: r.text("FieldName"), Alias: alias, Doc: r.text("Comment"), Number: number}
			types[name].Members = append(types[name].Members, member)
		}
	}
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
	findData(s, 2, 1)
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
	findData(p.Sheet, firstDataRow, len(names))
}

// declared reads the four cells that declare a field.
func declared(cell func(line int) string, scopes []scope) *field {
	given := parseOptions(cell(optionsRow))
	f := &field{
		name: cell(nameRow), doc: cell(commentRow), sep: given.text("ListSpliter"), fallback: given.text("Default"),
		isIndex: isTrue(given.text("MakeIndex")), isUnique: isTrue(given.text("RepeatCheck")),
		isRequired: isTrue(given.text("MustFill")), hasEscapes: true,
	}
	f.typeName = strings.TrimSpace(strings.TrimPrefix(strings.TrimPrefix(cell(typeRow), "repeated "), "[]"))
	f.isList, f.padsBlanks = f.typeName != cell(typeRow), f.sep == ""
	f.scalar = builtIn[f.typeName]
	for _, types := range scopes {
		if enum, isKnown := types[f.typeName]; isKnown && f.scalar == nil && !f.isStruct {
			f.scalar, f.isStruct = enum, enum == nil
		}
	}
	return f
}
