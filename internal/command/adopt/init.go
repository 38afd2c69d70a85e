package adopt

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/realpath"
	lubanadopt "github.com/rulesheet/rulesheet/internal/command/adopt/luban"
	"github.com/rulesheet/rulesheet/internal/command/adopt/plan"
	"github.com/rulesheet/rulesheet/internal/command/adopt/preamble"
	"github.com/rulesheet/rulesheet/internal/command/adopt/tableau"
	"github.com/rulesheet/rulesheet/internal/command/adopt/tabtoy"
	"github.com/rulesheet/rulesheet/internal/command/internal/overlay"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/diag"
	"github.com/rulesheet/rulesheet/schema/project"
	"github.com/rulesheet/rulesheet/schema/projectfile"
)

// schemaFile is written beside the project file, for editors.
const schemaFile = "rulesheet.schema.json"

// outputs has the setting that asks for each language.
var outputs = map[string]string{
	"go":         "{package: gamedata, out: gen/gamedata, standalone: true}",
	"csharp":     "{namespace: GameData, out: gen/csharp/GameData}",
	"typescript": "{out: gen/typescript/gamedata}",
	"lua":        "{out: gen/lua/gamedata}",
}

// firstLines starts a project file that asks for those languages, or for Go if there are none.
func firstLines(languages []string) string {
	text := "# yaml-language-server: $schema=" + schemaFile + "\nversion: 1\nsnapshot: 2\n"
	if message.Spoken() != nil {
		text += "messages: zh\n" // the next command is read by the same person
	}
	if len(languages) == 0 {
		languages = []string{"go"}
	}
	for _, language := range lists.Distinct(languages) {
		text += language + ": " + outputs[language] + "\n"
	}
	return text
}

type newFile struct{ path, text string }

// Options are init's flags.
type Options struct {
	// Project is the project file to write, its folder, or "" for here.
	Project string
	// Style and Encoding hold for every sheet, as far as they are set.
	Style    preamble.Style
	Encoding string
	// Languages lists those to generate, by the names of their settings. None means Go.
	Languages []string
}

// migrations each carry one tool's schema over, if the folder has it.
var migrations = []func(*plan.Folder, *plan.Project){lubanadopt.Migrate, tabtoy.Migrate, tableau.Migrate}

// Init writes a project file for the sheets at or under the paths, by default those in the project's folder.
// It never replaces a file.
func Init(paths []string, opts Options) (*Result, error) {
	if err := opts.check(); err != nil {
		return nil, err
	}
	file := filepath.Join(opts.Project, project.FileName)
	if ext := filepath.Ext(opts.Project); ext == ".yaml" || ext == ".yml" {
		file = opts.Project
	}
	if _, err := os.Lstat(file); err == nil {
		return nil, message.Error(
			"{file} already exists, and init never replaces it. To draft another, name it: rulesheet init -p draft.yaml", file)
	}
	dir := filepath.Dir(file)
	absolute, err := realpath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(dir); err == nil && len(paths) == 0 {
		paths = []string{dir}
	}
	folder, err := findFiles(realpath.Of(absolute), paths)
	if err != nil {
		return nil, err
	}
	folder.Encoding = opts.Encoding

	result, files := &Result{Example: true, Tables: []string{"items", "drops", "levels"}}, exampleFiles(file, opts.Languages)
	var mistake error
	if len(folder.Sheets) > 0 {
		var text string
		result, text, mistake = adopt(folder, filepath.Base(file), opts)
		if len(result.Tables) == 0 {
			return result, nil
		}
		files = []newFile{{file, text}}
	}
	if _, err := os.Lstat(filepath.Join(dir, schemaFile)); err != nil {
		files = append(files, newFile{filepath.Join(dir, schemaFile), string(projectfile.Schema())})
	}
	result.Written, err = createAll(files)
	if err == nil && mistake != nil {
		err = message.Error("wrote {file}, but it needs a correction: {reason}", file, mistake)
	}
	return result, err
}

func (o Options) check() error {
	switch s := o.Style; {
	case o.Encoding != "" && !ingest.KnownEncoding(o.Encoding):
		return message.Error("--encoding takes a name such as gb18030, shift_jis, euc-kr or windows-1252, not {name:quoted}",
			o.Encoding)
	case s.First > 0 && s.First <= max(s.Names, s.Types, 1):
		return message.Error("--first-row is {row}, but the data must start below the header and the types", s.First)
	case s.Types > 0 && s.Types == s.Names:
		return message.Error("--type-row and --header-row are both {row}, but one row cannot hold both", s.Types)
	}
	return nil
}

// adopt returns the text of a project file for the folder, having tried it. The error is a mistake in that text.
func adopt(folder *plan.Folder, name string, opts Options) (*Result, string, error) {
	p := &plan.Project{}
	for _, migrate := range migrations {
		migrate(folder, p)
	}
	guess(folder, opts.Style, p)
	result, text, build := &Result{}, firstLines(opts.Languages)+p.YAML(), &schema.Build{}
	if len(p.Tables) > 0 {
		file := overlay.File{Files: schema.Disk{}, Path: folder.Abs(name), Data: []byte(text)}
		checked, err := project.Load(file.Path, project.Options{Files: file, AllEditions: true})
		if err != nil {
			return &Result{Tables: []string{p.Tables[0].Name}}, text, err
		}
		build = checked.Build
		result.Errors, result.Warnings = checked.Errors(), diag.Count(checked.Diagnostics, diag.Warning)
	}
	account(folder, p, build)
	for i, t := range p.Tables {
		result.Tables = append(result.Tables, t.Name)
		result.Suggestions += len(t.Suggestions)
		result.Refs += countRefs(build.Tables[i].Table.Columns)
	}
	result.LeftOut, result.Doubts = p.LeftOut, p.Doubts
	return result, text + p.LeftOutYAML(), nil
}

func countRefs(columns []*schema.Column) (refs int) {
	for _, c := range columns {
		t := c.Type
		for t.Elem != nil {
			t = t.Elem
		}
		switch t.Kind {
		case schema.KindRef:
			refs++
		case schema.KindStruct:
			refs += countRefs(t.Struct.Fields)
		}
	}
	return refs
}

// createAll writes all of the files, or none.
func createAll(files []newFile) (written []string, err error) {
	for _, file := range files {
		if err := create(file); err != nil {
			for _, path := range written {
				_ = os.Remove(path)
			}
			if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
				err = pathErr.Err
			}
			return nil, message.Error("cannot write {file}: {reason}", file.path, err)
		}
		written = append(written, file.path)
	}
	return written, nil
}

func create(file newFile) error {
	if err := os.MkdirAll(filepath.Dir(file.path), 0o777); err != nil {
		return err
	}
	out, err := os.OpenFile(file.path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = out.WriteString(file.text)
	err = errors.Join(err, out.Close())
	if err != nil {
		_ = os.Remove(file.path)
	}
	return err
}
