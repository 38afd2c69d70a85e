// Package luban carries a Luban project's schema over to a project file. It follows Luban 4.
package luban

import (
	"cmp"
	"encoding/json"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/command/adopt/plan"
)

const confName = "luban.conf"

// conf is a luban.conf.
type conf struct {
	Groups []struct {
		Names   []string
		Default bool
	}
	SchemaFiles []schemaFile
	DataDir     string
	Targets     []target
	Xargs       []string
}

type target struct {
	Name   string
	Groups []string
}

type schemaFile struct{ FileName, Type string }

// project is one Luban project, as its definitions have it.
type project struct {
	conf
	definitions
	folder *plan.Folder
	plan   *plan.Project
	// dir is the folder of luban.conf.
	dir string
}

// Migrate adds the tables of each luban.conf in the folder, and then those of any other sheets in Luban's style.
func Migrate(folder *plan.Folder, p *plan.Project) {
	for _, file := range folder.Others {
		if path.Base(file) != confName {
			continue
		}
		l := newProject(folder, p, path.Dir(file))
		if err := l.readConf(file); err != nil {
			p.Leave(plan.Area{File: file}, "Luban's settings cannot be read, so its sheets are guessed at: {reason}.", err)
			continue
		}
		p.Cover(l.dataDir())
		l.readSchemaFiles()
		l.importNamedSheets()
		l.migrate()
	}
	migrateLoose(folder, p)
}

func newProject(folder *plan.Folder, p *plan.Project, dir string) *project {
	return &project{folder: folder, plan: p, dir: dir, definitions: definitions{
		enums: map[string]*enum{}, beans: map[string]*bean{}, refGroups: map[string]string{}, constants: map[string]string{},
	}}
}

// Luban's JSON may have comments, and commas before a closing bracket. Each pattern passes over strings.
var (
	jsonComment = lazy.Regexp(`("(?:\\.|[^"\\])*")|//.*|/\*(?s:.*?)\*/|^\x{feff}`)
	lastComma   = lazy.Regexp(`("(?:\\.|[^"\\])*")|,(\s*[\]}])`)
)

func (l *project) readConf(file string) error {
	data, err := os.ReadFile(l.folder.Abs(file))
	if err != nil {
		return err
	}
	data = jsonComment().ReplaceAll(data, []byte("$1"))
	return json.Unmarshal(lastComma().ReplaceAll(data, []byte("$1$2")), &l.conf)
}

func (l *project) dataDir() string { return join(l.dir, l.DataDir) }

func join(dir, file string) string { return path.Join(dir, strings.ReplaceAll(file, `\`, "/")) }

// option returns one of the conf's xargs.
func (l *project) option(name string) string {
	for _, arg := range l.Xargs {
		if key, value, _ := strings.Cut(arg, "="); strings.TrimSpace(key) == name {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

// splitTab takes the tab out of "dir/tab@file.xlsx" or "tab@dir/file.xlsx".
func splitTab(input string) (file, tab string) {
	before, after, found := strings.Cut(strings.ReplaceAll(input, `\`, "/"), "@")
	if !found {
		return before, ""
	}
	dir, tab := path.Split(before)
	return dir + after, tab
}

// filesAt returns a file; or those under a folder, but for the ones that Luban passes over.
func (l *project) filesAt(name string) (files []string, isFolder bool) {
	if info, err := os.Stat(l.folder.Abs(name)); err != nil || !info.IsDir() {
		return []string{name}, false
	}
	// A folder that cannot be listed was reported when init looked for sheets.
	_ = fs.WalkDir(os.DirFS(l.folder.Abs(name)), ".", func(file string, entry fs.DirEntry, err error) error {
		isIgnored := func(part string) bool { return strings.ContainsAny(part[:1], "._~") }
		isFile := err == nil && entry.Type().IsRegular() && path.Ext(file) != ".meta"
		if isFile && !slices.ContainsFunc(strings.Split(file, "/"), isIgnored) {
			files = append(files, path.Join(name, file))
		}
		return nil
	})
	return files, true
}

func isSheetFile(file string) bool {
	return slices.Contains([]string{".xlsx", ".xlsm", ".xls", ".csv"}, strings.ToLower(path.Ext(file)))
}

func (l *project) readSchemaFiles() {
	for _, given := range l.SchemaFiles {
		name, tab := splitTab(given.FileName)
		files, _ := l.filesAt(join(l.dir, name))
		for _, file := range files {
			l.plan.Cover(file)
			if isSheetFile(file) {
				l.readDefinitionSheets(file, tab, given.Type)
			} else if err := l.readXML(file); err != nil {
				l.plan.Leave(plan.Area{File: file}, "Luban's definitions in it cannot be read: {reason}.", err)
			}
		}
	}
}

// importNamedSheets adds a table for each file with a name such as "#item-notes.xlsx".
func (l *project) importNamedSheets() {
	pattern, err := regexp.Compile(cmp.Or(l.option("tableImporter.filePattern"), `#([a-zA-Z0-9-._]+)(-.*)?$`))
	if err != nil || l.option("tableImporter.name") == "none" {
		return
	}
	format := func(option, fallback, name string) string {
		return strings.ReplaceAll(cmp.Or(l.option("tableImporter."+option), fallback), "{0}", name)
	}
	files, _ := l.filesAt(l.dataDir())
	for _, file := range files {
		found := pattern.FindStringSubmatch(plan.Stem(file))
		if len(found) < 2 || !isSheetFile(file) {
			continue
		}
		input := strings.TrimPrefix(file, l.dataDir()+"/")
		module, name := splitName(found[1])
		dir, _ := path.Split(input)
		module = fullName(strings.ReplaceAll(strings.TrimSuffix(dir, "/"), "/", "."), format("tableNamespaceFormat", "{0}", module))
		l.tables = append(l.tables, &table{
			Module: module, Name: format("tableNameFormat", "Tb{0}", name), Value: format("valueTypeNameFormat", "{0}", name),
			Input: input, FromHeader: "1", Comment: strings.TrimLeft(strings.Join(found[2:], ""), "- "), file: file,
		})
	}
}
