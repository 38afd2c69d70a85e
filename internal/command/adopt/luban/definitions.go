package luban

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/command/adopt/plan"
)

// definitions are what Luban's XML files and its sheets of tables, beans and enums declare. The maps go by full names.
type definitions struct {
	tables    []*table
	enums     map[string]*enum
	beans     map[string]*bean
	refGroups map[string]string
	// constants gives the numbers that a cell may give by name.
	constants map[string]string
	// enumList and beanList keep the order of the definitions.
	enumList []*enum
	beanList []*bean
}

type module struct {
	Name      string   `xml:"name,attr"`
	Modules   []module `xml:"module"`
	Enums     []*enum  `xml:"enum"`
	Beans     []*bean  `xml:"bean"`
	Tables    []*table `xml:"table"`
	RefGroups []struct {
		Name string `xml:"name,attr"`
		Ref  string `xml:"ref,attr"`
	} `xml:"refgroup"`
	Constants []member `xml:"constalias"`
}

type enum struct {
	Name    string     `xml:"name,attr"`
	Flags   string     `xml:"flags,attr"`
	Comment string     `xml:"comment,attr"`
	Members []member   `xml:"var"`
	Mappers []struct{} `xml:"mapper"`
	file    string
}

// member is an enum's member or a bean's field.
type member struct {
	Name    string `xml:"name,attr"`
	Alias   string `xml:"alias,attr"`
	Comment string `xml:"comment,attr"`
	Value   string `xml:"value,attr"`
	Type    string `xml:"type,attr"`
	Group   string `xml:"group,attr"`
	// module is where a field's type is looked for first.
	module string
}

type bean struct {
	Name    string     `xml:"name,attr"`
	Parent  string     `xml:"parent,attr"`
	Alias   string     `xml:"alias,attr"`
	Sep     string     `xml:"sep,attr"`
	Comment string     `xml:"comment,attr"`
	Fields  []member   `xml:"var"`
	Nested  []*bean    `xml:"bean"`
	Mappers []struct{} `xml:"mapper"`

	module, file string
	parent       *bean
	children     []*bean
}

type table struct {
	Name       string `xml:"name,attr"`
	Value      string `xml:"value,attr"`
	Input      string `xml:"input,attr"`
	Index      string `xml:"index,attr"`
	Mode       string `xml:"mode,attr"`
	Group      string `xml:"group,attr"`
	Comment    string `xml:"comment,attr"`
	Output     string `xml:"output,attr"`
	FromHeader string `xml:"readSchemaFromFile,attr"`
	Module     string `xml:"-"`
	file       string

	// What follows is found from the sheets. The bean is nil if the table cannot be carried over.
	bean   *bean
	sheets []*sheet
	// isPartial says that some of the rows are left out.
	isPartial bool
}

func isTrue(text string) bool {
	return slices.Contains([]string{"1", "true", "y", "yes"}, strings.ToLower(strings.TrimSpace(text)))
}

func fullName(module, name string) string {
	return strings.Trim(module+"."+strings.TrimSpace(name), ".")
}

func splitName(full string) (module, name string) {
	dot := strings.LastIndexByte(full, '.')
	return full[:max(dot, 0)], full[dot+1:]
}

// split returns the trimmed parts of a list, which any of the separators may part.
func split(text, separators string) []string {
	parts := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(separators, r) })
	return lists.Filter(lists.Map(parts, strings.TrimSpace), func(part string) bool { return part != "" })
}

// lookUp finds a name in a module, or else takes it for a full name.
func lookUp[T any](named map[string]*T, module, name string) *T {
	return cmp.Or(named[fullName(module, name)], named[name])
}

func (l *project) readXML(file string) error {
	data, err := os.ReadFile(l.folder.Abs(file))
	if err != nil {
		return err
	}
	var root module
	decoder := xml.NewDecoder(bytes.NewReader(data))
	decoder.CharsetReader = func(label string, input io.Reader) (io.Reader, error) {
		encoding, err := htmlindex.Get(label)
		if err != nil {
			return nil, err
		}
		return encoding.NewDecoder().Reader(input), nil
	}
	if err := decoder.Decode(&root); err != nil {
		return err
	}
	l.addModule(root, "", file)
	return nil
}

func (d *definitions) addModule(m module, outer, file string) {
	name := fullName(outer, m.Name)
	for _, e := range m.Enums {
		d.addEnum(e, name, file)
	}
	for _, b := range m.Beans {
		d.addBean(b, name, file)
	}
	for _, t := range m.Tables {
		t.Module, t.file = name, file
		d.tables = append(d.tables, t)
	}
	for _, group := range m.RefGroups {
		d.refGroups[group.Name] = group.Ref
	}
	for _, constant := range m.Constants {
		if _, err := strconv.ParseFloat(constant.Value, 64); err == nil {
			d.constants[constant.Name] = constant.Value
		}
	}
	for _, inner := range m.Modules {
		d.addModule(inner, name, file)
	}
}

func (d *definitions) addEnum(e *enum, module, file string) {
	e.file = file
	d.enums[fullName(module, e.Name)] = e
	d.enumList = append(d.enumList, e)
}

func (d *definitions) addBean(b *bean, module, file string) {
	b.module, b.file = module, file
	for i := range b.Fields {
		b.Fields[i].module = module
	}
	d.beans[fullName(module, b.Name)] = b
	d.beanList = append(d.beanList, b)
	for _, nested := range b.Nested {
		nested.Parent = b.Name
		d.addBean(nested, module, file)
	}
}

// linkBeans gives each bean its parent, unless that is unknown or would make it its own ancestor.
func (d *definitions) linkBeans() {
	for _, b := range d.beanList {
		parent := lookUp(d.beans, b.module, b.Parent)
		ancestor := parent
		for ancestor != nil && ancestor != b {
			ancestor = ancestor.parent
		}
		if b.Parent != "" && parent != nil && ancestor == nil {
			b.parent, parent.children = parent, append(parent.children, b)
		}
	}
}

// allFields returns the fields of a bean's ancestors, and then its own.
func (b *bean) allFields() []member {
	if b.parent == nil {
		return b.Fields
	}
	return slices.Concat(b.parent.allFields(), b.Fields)
}

// cases returns the beans that a value of this one can be.
func (b *bean) cases() []*bean {
	if b.children == nil {
		return []*bean{b}
	}
	return slices.Concat(lists.Map(b.children, (*bean).cases)...)
}

// readDefinitionSheets reads __tables__, __beans__ or __enums__.
func (l *project) readDefinitionSheets(file, tab, kind string) {
	sheets, err := l.openSheets(file, tab)
	switch {
	case err != nil:
		l.plan.LeaveUnreadable(plan.Area{File: file}, err)
		return
	case kind != "table" && kind != "bean" && kind != "enum":
		l.plan.Leave(plan.Area{File: file}, "Its type in luban.conf is {type:quoted}, and not table, bean or enum.", kind)
		return
	}
	for _, s := range sheets {
		l.plan.Explained = append(l.plan.Explained, s.Area)
		for _, record := range s.records("full_name") {
			l.addDefinition(s, kind, record)
		}
	}
}

func (l *project) addDefinition(s *sheet, kind string, record []ingest.Row) {
	text := func(name string) string { return s.root.sub(name).textIn(record[0]) }
	module, name := splitName(text("full_name"))
	switch kind {
	case "table":
		l.tables = append(l.tables, &table{
			Module: module, Name: name, Value: text("value_type"), Input: text("input"), Index: text("index"), Mode: text("mode"),
			Group: text("group"), Comment: text("comment"), Output: text("output"), file: s.File,
			FromHeader: cmp.Or(text("read_schema_from_file"), text("define_from_file"), text("define_from_excel")),
		})
	case "bean":
		l.addBean(&bean{
			Name: name, Parent: text("parent"), Alias: text("alias"), Sep: text("sep"), Comment: text("comment"),
			Fields: members(s.root.sub("fields"), record),
		}, module, s.File)
	default:
		l.addEnum(&enum{Name: name, Flags: text("flags"), Comment: text("comment"), Members: members(s.root.sub("items"), record)},
			module, s.File)
	}
}

func members(under *title, record []ingest.Row) (found []member) {
	for _, row := range record {
		text := func(name string) string { return under.sub(name).textIn(row) }
		if text("name") != "" {
			found = append(found, member{
				Name: text("name"), Alias: text("alias"), Comment: text("comment"),
				Value: text("value"), Type: text("type"), Group: text("group"),
			})
		}
	}
	return found
}
