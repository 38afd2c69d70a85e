package luban

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/parallel"
	"github.com/rulesheet/rulesheet/internal/command/adopt/plan"
)

// definitionSheets gives the type of each file that Luban's own template has for definitions.
var definitionSheets = map[string]string{"__tables__": "table", "__beans__": "bean", "__enums__": "enum"}

// migrateLoose takes Luban's sheets that no luban.conf accounts for, with the groups of Luban's template.
// A file that needs a definition which is not there is left to be guessed at.
func migrateLoose(folder *plan.Folder, p *plan.Project) {
	files := lists.Filter(folder.Sheets, func(file string) bool { return isSheetFile(file) && !p.Covers(file) })
	l := newProject(folder, p, ".")
	opened := parallel.Map(files, func(file string) []*sheet {
		sheets, _ := l.openSheets(file, "") // what cannot be read is reported when it is guessed at
		return sheets
	})
	hasRows := false
	for i, file := range files {
		hasRows = hasRows || opened[i] != nil && definitionSheets[plan.Stem(file)] == ""
	}
	if !hasRows {
		return
	}
	for i, file := range files {
		if kind := definitionSheets[plan.Stem(file)]; kind != "" && opened[i] != nil {
			p.Cover(file)
			l.readDefinitionSheets(file, "", kind)
			if kind == "table" {
				l.DataDir = path.Dir(file)
			}
		}
	}
	listed := map[string]bool{}
	for _, t := range l.tables {
		for _, input := range split(t.Input, ",") {
			name, _ := splitTab(input)
			inputs, _ := l.filesAt(join(l.DataDir, name))
			for _, file := range inputs {
				listed[file] = true
			}
		}
	}
	for i, file := range files {
		if opened[i] != nil && !p.Covers(file) && !listed[file] {
			l.addLooseTable(file, opened[i])
		}
	}
	l.addLooseTargets()
	l.migrate()
}

func (l *project) addLooseTable(file string, sheets []*sheet) {
	b := sheets[0].headerBean("", "")
	isUnknown := func(field member) bool {
		_, err := l.parseType(field.Type, "", 0)
		return err != nil
	}
	isOther := func(s *sheet) bool {
		own := s.headerBean("", "")
		isSame := func(x, y member) bool { return x.Name == y.Name && x.Type == y.Type }
		return own == nil || !slices.EqualFunc(own.Fields, b.Fields, isSame)
	}
	input, err := filepath.Rel(cmp.Or(l.DataDir, "."), file)
	if b == nil || b.Fields == nil || slices.ContainsFunc(b.Fields, isUnknown) || slices.ContainsFunc(sheets, isOther) ||
		err != nil || strings.ContainsAny(input, ",@") {
		return
	}
	name := strings.TrimPrefix(plan.Stem(file), "#")
	t := &table{Name: name, Value: name, Input: input, FromHeader: "1", file: file}
	first, _ := l.parseType(b.Fields[0].Type, "", 0)
	if name == plan.Stem(file) && (!first.canBeKey() || repeats(sheets, b.Fields[0].Name)) {
		t.Mode = "list"
	}
	if name == plan.Stem(file) && sheets[0].isTurned && len(sheets) == 1 && len(sheets[0].data) == 1 {
		t.Mode = "one"
	}
	l.tables = append(l.tables, t)
	l.beanList = append(l.beanList, b)
}

// addLooseTargets makes a target of each group that is in use, and of both c and s if any is.
func (l *project) addLooseTargets() {
	var groups []string
	for _, t := range l.tables {
		groups = append(groups, t.Group)
	}
	for _, b := range l.beanList {
		groups = append(groups, lists.Map(b.Fields, func(field member) string { return field.Group })...)
	}
	groups = split(strings.Join(groups, ","), ",;")
	if groups == nil {
		return
	}
	names := map[string]string{"c": "client", "s": "server", "e": "editor"}
	for _, group := range lists.Distinct(append([]string{"c", "s"}, groups...)) {
		l.Targets = append(l.Targets, target{cmp.Or(names[group], group), []string{group}})
	}
}
