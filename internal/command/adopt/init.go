package adopt

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema/project"
	"github.com/rulesheet/rulesheet/schema/projectfile"
)

const (
	projectFile = "rulesheet.yaml"
	// schemaFile is written beside the project file, for editors.
	schemaFile = "rulesheet.schema.json"
)

// Result is what Init did.
type Result struct {
	// Written lists the new files, the project file first. It is empty if no sheet could be taken.
	Written []string
	// Notes tells of what was skipped, guessed or left to the user.
	Notes []message.Text
	// Example is set if there were no sheets, so that an example was written.
	Example                   bool
	Tables, Refs, Suggestions int
	// Errors is how many check finds with the new project file.
	Errors int
}

type newFile struct{ path, text string }

// Init writes a project file for the sheets at or under the paths, by default
// those in the project's folder. where is that folder, the file, or "" for here.
// It never replaces a file.
func Init(where string, paths []string) (*Result, error) {
	file := filepath.Join(where, projectFile)
	if ext := filepath.Ext(where); ext == ".yaml" || ext == ".yml" {
		file = where
	}
	if _, err := os.Lstat(file); err == nil {
		return nil, message.Error(
			"{file} already exists, and init never replaces it. To draft another, name it: rulesheet init -p draft.yaml", file)
	}
	folder := filepath.Dir(file)
	dir, err := filepath.Abs(folder)
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(folder); err == nil && len(paths) == 0 {
		paths = []string{folder}
	}
	sheets, err := findSheets(dir, paths)
	if err != nil {
		return nil, err
	}

	result, files := &Result{Example: true}, exampleFiles(file)
	if len(sheets) > 0 {
		d := draftProject(dir, sheets)
		result = d.result()
		if len(d.tables) == 0 {
			return result, nil
		}
		files = []newFile{{file, d.yaml()}}
	}
	if _, err := os.Lstat(filepath.Join(folder, schemaFile)); err != nil {
		files = append(files, newFile{filepath.Join(folder, schemaFile), string(projectfile.Schema())})
	}
	result.Written, err = createAll(files)
	if err != nil {
		return nil, err
	}
	checked, err := project.Load(file, project.Options{})
	if err != nil {
		return nil, message.Error("wrote {file}, but it needs a correction: {reason}", file, err)
	}
	result.Errors = checked.Errors()
	return result, nil
}

func (d *draft) result() *Result {
	result := &Result{Notes: slices.Clone(d.skipped), Tables: len(d.tables)}
	for _, t := range d.tables {
		result.Refs += lists.Count(t.columns, func(c *column) bool { return c.ref != nil })
		result.Suggestions += len(t.suggestions)
		for _, remark := range t.remarks {
			result.Notes = append(result.Notes, message.New("{source}: {remark}", t.source(), remark))
		}
	}
	return result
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
