package adopt

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/realpath"
	"github.com/rulesheet/rulesheet/schema/project"
	"github.com/rulesheet/rulesheet/schema/projectfile"
)

// schemaFile is written beside the project file, for editors.
const schemaFile = "rulesheet.schema.json"

type newFile struct{ path, text string }

// Init writes a project file for the sheets at or under the paths, by default
// those in the project's folder. where is that folder, the file, or "" for here.
// It never replaces a file.
func Init(where string, paths []string) (*Result, error) {
	file := filepath.Join(where, project.FileName)
	if ext := filepath.Ext(where); ext == ".yaml" || ext == ".yml" {
		file = where
	}
	if _, err := os.Lstat(file); err == nil {
		return nil, message.Error(
			"{file} already exists, and init never replaces it. To draft another, name it: rulesheet init -p draft.yaml", file)
	}
	folder := filepath.Dir(file)
	dir, err := realpath.Abs(folder)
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
