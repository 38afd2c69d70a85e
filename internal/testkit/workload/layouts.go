package workload

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// ItemsFile returns the name of the first table's file in rulesheet's layout.
func (w Workload) ItemsFile() string { return tableName(0) + w.extension() }

const itemsDeclaration = `  %[1]s:
    source: %[1]s%[2]s
    key: id
    columns:
      id: int
      name: string
      about: string
      rarity: rarity
      level: {type: int, minimum: 1, maximum: 100}
      price: {type: int, minimum: 0, maximum: 99999}
      attack: int
      stack: int
      rate: float
      tradable: bool
      skills: list<int>
      category: ref<categories>
`

// WriteProject lays the tables out in a folder as a rulesheet project.
func (w Workload) WriteProject(dir string) error {
	var file strings.Builder
	fmt.Fprintf(&file, "version: 1\nenums:\n  rarity: [%s]\ntables:\n", strings.Join(rarities, ", "))
	fmt.Fprintf(&file, "  categories: {source: categories%s, key: id, columns: {id: int, name: string}}\n", w.extension())
	err := w.write(dir, sheet{"categories", [][]string{header[:2]}, categoryRows()})
	for n := range w.Tables {
		fmt.Fprintf(&file, itemsDeclaration, tableName(n), w.extension())
		err = errors.Join(err, w.write(dir, sheet{tableName(n), [][]string{header}, w.items(n)}))
	}
	return errors.Join(err, os.WriteFile(filepath.Join(dir, "rulesheet.yaml"), []byte(file.String()), 0o644))
}

// WriteTableau lays the tables out for Tableau, with the same ranges and reference.
func (w Workload) WriteTableau(dir string) error {
	enum := sheet{name: "Rarity", head: [][]string{{"Name", "Alias"}}}
	for _, name := range rarities {
		enum.head = append(enum.head, []string{"RARITY_" + strings.ToUpper(name), name})
	}
	err := w.writeTableauBook(dir, enum, "MODE_ENUM_TYPE")
	names := [][]string{{"ID", "Name"}, {"map<int64, Category>", "string"}, header[:2]}
	err = errors.Join(err, w.writeTableauBook(dir, sheet{"Categories", names, categoryRows()}, ""))
	types := []string{
		"map<int64, Item>|{unique:true}", "string", "string", "enum<.Rarity>", `int64|{range:"1,100"}`, `int64|{range:"0,99999"}`,
		"int64", "int64", "double", "bool", `[]int64|{sep:"|"}`, `int64|{refer:"Categories.ID"}`,
	}
	for n := range w.Tables {
		err = errors.Join(err, w.writeTableauBook(dir, sheet{tableName(n), [][]string{header, types, header}, w.items(n)}, ""))
	}
	return err
}

func (w Workload) writeTableauBook(dir string, s sheet, mode string) error {
	meta := sheet{name: "@TABLEAU", head: [][]string{{"Sheet", "Mode"}, {s.name, mode}}}
	book := filepath.Join(dir, s.name+"Book")
	if w.XLSX {
		return writeWorkbook(book+".xlsx", s, meta)
	}
	return errors.Join(writeCSV(book+"#"+s.name+".csv", s), writeCSV(book+"#"+meta.name+".csv", meta))
}

// WriteTabtoy lays the tables out for tabtoy, which has no ranges or references. Index.csv lists them.
func (w Workload) WriteTabtoy(dir string) error {
	index := [][]string{{"模式", "表类型", "表文件名"}, {"类型表", "", "Type.csv"}}
	types := [][]string{{"种类", "对象类型", "标识名", "字段名", "字段类型", "数组切割", "值", "索引"}}
	for value, name := range rarities {
		types = append(types, []string{"枚举", "Rarity", name, strings.ToUpper(name), "int", "", strconv.Itoa(value), ""})
	}
	var err error
	add := func(s sheet, fieldTypes ...string) {
		index = append(index, []string{"数据表", s.name, s.name + w.extension()})
		for i, name := range s.head[0] {
			fieldType, separator, _ := strings.Cut(fieldTypes[i], " ")
			types = append(types, []string{"表头", s.name, name, name, fieldType, separator, "", map[bool]string{true: "是"}[i == 0]})
		}
		err = errors.Join(err, w.write(dir, s))
	}
	add(sheet{"Categories", [][]string{header[:2]}, categoryRows()}, "int64", "string")
	for n := range w.Tables {
		add(sheet{tableName(n), [][]string{header}, w.items(n)},
			"int64", "string", "string", "Rarity", "int64", "int64", "int64", "int64", "double", "bool", "int64 |", "int64")
	}
	return errors.Join(err,
		writeCSV(filepath.Join(dir, "Index.csv"), sheet{rows: index}),
		writeCSV(filepath.Join(dir, "Type.csv"), sheet{rows: types}))
}

const (
	lubanSettings = `{
  "groups": [{"names": ["all"], "default": true}],
  "schemaFiles": [{"fileName": "tables.xml", "type": ""}],
  "dataDir": ".",
  "targets": [{"name": "all", "manager": "Tables", "groups": ["all"], "topModule": "game"}]
}
`
	lubanCategories = `<bean name="Category"><var name="id" type="long"/><var name="name" type="string"/></bean>
<table name="Categories" value="Category" input="Categories%s"/>
`
	lubanItems = `<bean name="%[1]sRow">
  <var name="id" type="long"/>
  <var name="name" type="string"/>
  <var name="about" type="string"/>
  <var name="rarity" type="Rarity"/>
  <var name="level" type="long#range=[1,100]"/>
  <var name="price" type="long#range=[0,99999]"/>
  <var name="attack" type="long"/>
  <var name="stack" type="long"/>
  <var name="rate" type="double"/>
  <var name="tradable" type="bool"/>
  <var name="skills" type="(list#sep=|),long"/>
  <var name="category" type="long#ref=Categories"/>
</bean>
<table name="%[1]s" value="%[1]sRow" input="%[1]s%[2]s"/>
`
)

// WriteLuban lays the tables out for Luban, with the same ranges and reference. Its settings are luban.conf.
func (w Workload) WriteLuban(dir string) error {
	var file strings.Builder
	file.WriteString("<module name=\"\">\n<enum name=\"Rarity\">\n")
	for value, name := range rarities {
		fmt.Fprintf(&file, "  <var name=%q value=\"%d\"/>\n", name, value)
	}
	fmt.Fprintf(&file, "</enum>\n"+lubanCategories, w.extension())
	err := w.write(dir, withLubanMarks(sheet{"Categories", [][]string{header[:2]}, categoryRows()}))
	for n := range w.Tables {
		fmt.Fprintf(&file, lubanItems, tableName(n), w.extension())
		err = errors.Join(err, w.write(dir, withLubanMarks(sheet{tableName(n), [][]string{header}, w.items(n)})))
	}
	file.WriteString("</module>\n")
	return errors.Join(err,
		os.WriteFile(filepath.Join(dir, "tables.xml"), []byte(file.String()), 0o644),
		os.WriteFile(filepath.Join(dir, "luban.conf"), []byte(lubanSettings), 0o644))
}

// withLubanMarks adds the first column, which tells Luban what each row is.
func withLubanMarks(s sheet) sheet {
	marked := sheet{name: s.name, head: [][]string{append([]string{"##var"}, s.head[0]...)}}
	for _, row := range s.rows {
		marked.rows = append(marked.rows, append([]string{""}, row...))
	}
	return marked
}
