package tabtoy

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/command/adopt/carry"
	"github.com/rulesheet/rulesheet/internal/command/adopt/plan"
)

// record is a row of an index, a type sheet or a sheet of keys and values.
type record struct {
	sheet   *carry.Sheet
	headers []string
	row     ingest.Row
}

func (r record) col(header string) int     { return slices.Index(r.headers, header) + 1 }
func (r record) text(header string) string { return carry.Text(r.row, r.col(header)) }
func (r record) at(header string) plan.Area {
	return r.sheet.At(r.row.Number(), r.col(header))
}

// recordsOf returns the rows under a header, but for the comments.
func (m *migration) recordsOf(s *carry.Sheet, headerRow, first int) (records []record) {
	headers := headersOf(s, headerRow)
	m.findData(s, first, len(headers))
	for _, row := range s.Data {
		if !strings.HasPrefix(carry.Text(row, 1), "#") {
			records = append(records, record{s, headers, row})
		}
	}
	return records
}

// definitions returns the records of a file that holds no data.
func (m *migration) definitions(file string) (records []record) {
	m.Cover(file)
	for _, s := range m.sheetsOf(file) {
		m.Explained = append(m.Explained, s.Whole)
		records = append(records, m.recordsOf(s, 1, 2)...)
		m.leaveUnused(s)
	}
	return records
}

// index is what one index sheet declares.
type index struct {
	enums  map[string]*carry.Scalar
	fields map[string][]*field
	tables []*table
}

func (m *migration) readIndex(indexFile string) {
	x := &index{enums: map[string]*carry.Scalar{}, fields: map[string][]*field{}}
	var entries []record
	for _, entry := range m.definitions(indexFile) {
		switch file := m.locate(indexFile, entry.text("表文件名")); {
		case file == "":
			m.Leave(entry.at("表文件名"), "The index names {file:quoted}, which is not among the sheets.", entry.text("表文件名"))
		case slices.Contains([]string{"类型表", "Type"}, entry.text("模式")):
			m.readTypes(x, m.definitions(file))
		default:
			entries = append(entries, entry)
		}
	}
	// tabtoy joins the sheets of a table in the order of their files' names.
	slices.SortStableFunc(entries, func(a, b record) int { return strings.Compare(a.text("表文件名"), b.text("表文件名")) })
	for _, entry := range entries {
		m.readEntry(x, entry, m.locate(indexFile, entry.text("表文件名")))
	}
	for _, t := range x.tables {
		for _, f := range t.fields {
			f.scalar = cmp.Or(builtIn[f.typeName], x.enums[f.typeName])
		}
		// A project may have an index for each side, and both name the shared tables.
		isSame := func(other *table) bool {
			return other.name == t.name && slices.EqualFunc(other.parts, t.parts, func(a, b *part) bool { return a.Whole == b.Whole })
		}
		if !slices.ContainsFunc(m.tables, isSame) {
			m.tables = append(m.tables, t)
		}
	}
}

// locate finds a file that an index names. tabtoy starts from where it is run, which is the index's folder or one above.
func (m *migration) locate(indexFile, name string) string {
	for dir := path.Dir(indexFile); ; dir = path.Dir(dir) {
		wanted := path.Join(dir, strings.ReplaceAll(name, `\`, "/"))
		if at := slices.IndexFunc(m.folder.Sheets, func(file string) bool { return strings.EqualFold(file, wanted) }); at >= 0 {
			return m.folder.Sheets[at]
		}
		if dir == path.Dir(dir) {
			return ""
		}
	}
}

func (m *migration) readTypes(x *index, records []record) {
	for _, r := range records {
		owner := r.text("对象类型")
		number, err := strconv.ParseInt(r.text("值"), 10, 64)
		switch kind := r.text("种类"); {
		case kind == "表头" || kind == "HeaderStruct":
			f := m.fieldOf(r)
			f.isIndex = isTrue(r.text("索引"))
			f.isUnique = f.isIndex
			x.fields[owner] = append(x.fields[owner], f)
		case kind != "枚举" && kind != "Enum" || err != nil || r.text("字段名") == "":
			m.Leave(r.sheet.At(r.row.Number(), 0), "The row is neither a field, nor an enum's member with a name and a number.")
		default:
			if x.enums[owner] == nil {
				x.enums[owner] = &carry.Scalar{Name: owner}
				m.enums = append(m.enums, x.enums[owner])
			}
			enum := x.enums[owner]
			enum.Members = append(enum.Members, carry.Member{Name: r.text("字段名"), Alias: r.text("标识名"), Number: number})
			// A blank is the first member with no alias, or else the first of all.
			blank := slices.IndexFunc(enum.Members, func(member carry.Member) bool { return member.Alias == "" })
			enum.Zero = carry.Line(enum.Members[max(blank, 0)].Name)
		}
	}
}

func isTrue(text string) bool {
	value, _ := strconv.ParseBool(text)
	return value || text == "是"
}

func (m *migration) fieldOf(r record) *field {
	f := &field{name: r.text("字段名"), alias: r.text("标识名"), typeName: r.text("字段类型"), sep: r.text("数组切割"), at: r.at("字段名")}
	f.isList, f.padsBlanks = f.sep != "", true
	f.barred = m.barredBy(r)
	if f.alias != f.name {
		f.doc = f.alias
	}
	return f
}

func (m *migration) readEntry(x *index, entry record, file string) {
	mode := entry.text("模式")
	isConstants := mode == "键值表" || mode == "KeyValue"
	if !isConstants && mode != "数据表" && mode != "Data" {
		m.Leave(entry.at("模式"), "tabtoy has no kind of table {kind:quoted}.", mode)
		return
	}
	m.Cover(file)
	t := tableNamed(&x.tables, cmp.Or(entry.text("表类型"), plan.Stem(file)))
	switch barred := m.barredBy(entry); {
	case t.parts == nil:
		t.barred = barred
	case !slices.Equal(t.barred, barred):
		t.barred = lists.Filter(t.barred, func(target string) bool { return slices.Contains(barred, target) })
		m.Leave(entry.at("表文件名"),
			"The sheets of {table} have different tags, and a target gets all of a table or none. One that got any sheet now gets them all.",
			t.name)
	}
	for _, s := range m.sheetsOf(file) {
		switch {
		case len(headersOf(s, 1)) == 0, slices.ContainsFunc(t.parts, func(p *part) bool { return p.Whole == s.Whole }):
		case t.parts != nil && isConstants != (t.constants != nil):
			m.Leave(s.Whole, "{table} has both sheets of rows and sheets of keys and values.", t.name)
		case isConstants:
			m.readConstants(t, s)
		default:
			t.fields = x.fields[t.name]
			m.readRows(t, s)
		}
	}
}

func (m *migration) readRows(t *table, s *carry.Sheet) {
	p, headers := t.addPart(s), headersOf(s, 1)
	for i, text := range headers {
		if f := lists.Find(t.fields, func(f *field) bool { return text == f.name || text == f.alias }); f != nil {
			p.cols[f] = append(p.cols[f], i+1)
		}
	}
	m.findData(s, 2, len(headers))
	t.hasComments = true
}

func (m *migration) readConstants(t *table, s *carry.Sheet) {
	if !hasHeaders(s, "字段名", "字段类型", "值") {
		m.Leave(s.Whole, "A sheet of keys and values needs the headers 字段名, 字段类型 and 值.")
		return
	}
	t.constants, t.hasComments = []string{"字段名", "值"}, true
	p := t.addPart(s)
	for _, r := range m.recordsOf(s, 1, 2) {
		m.addConstant(t, p, m.fieldOf(r), r.row, r.col("值"))
	}
	for i, text := range headersOf(s, 1) {
		if slices.Contains([]string{"字段类型", "标识名", "数组切割", "标记"}, text) {
			m.Explained = append(m.Explained, s.At(0, i+1))
		}
	}
}

// readUnindexed takes the sheets that no index names. One of keys and values has its types in it.
func (m *migration) readUnindexed(typeFiles, constantsFiles []string) {
	for _, file := range typeFiles {
		m.Cover(file)
		m.Leave(plan.Area{File: file}, "It holds tabtoy's types, and no index sheet says which files they are for.")
	}
	for _, file := range constantsFiles {
		m.Cover(file)
		t := &table{name: plan.Stem(file)}
		for _, s := range m.sheetsOf(file) {
			if len(headersOf(s, 1)) > 0 {
				m.readConstants(t, s)
			}
		}
		for _, f := range t.fields {
			f.scalar = builtIn[f.typeName]
		}
		m.tables = append(m.tables, t)
	}
}
