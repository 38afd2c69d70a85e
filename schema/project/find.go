package project

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/realpath"
	"github.com/rulesheet/rulesheet/schema"
)

// FileName is what a project file is called.
const FileName = "rulesheet.yaml"

// Find returns the absolute path of a project file, given that file or its
// folder; or, given "", of the nearest one from the working folder upward.
func Find(path string) (file string, err error) { return find(path, schema.Disk{}) }

func find(path string, files schema.Files) (string, error) {
	absolute, err := realpath.Abs(path)
	if err != nil {
		return "", message.Error("cannot tell the working folder: {cause}", err)
	}
	if path == "" {
		return nearest(absolute)
	}
	file := absolute
	if entries, err := files.ReadDir(absolute); err == nil && (len(entries) > 0 || filepath.Ext(absolute) == "") {
		file = filepath.Join(absolute, FileName)
	}
	if _, err := files.ReadFile(file); errors.Is(err, fs.ErrNotExist) {
		return "", message.Error(
			"there is no project at {path}; name a rulesheet.yaml or its folder, or make one with `rulesheet init`", path)
	}
	if _, onDisk := files.(schema.Disk); onDisk {
		// A source may start with "..", which must lead to one file by whichever link the project was reached.
		file = realpath.Of(file)
	}
	return file, nil
}

func nearest(start string) (string, error) {
	for dir := start; ; dir = filepath.Dir(dir) {
		file := filepath.Join(dir, FileName)
		if _, err := os.Stat(file); err == nil {
			return realpath.Of(file), nil
		}
		if dir == filepath.Dir(dir) {
			return "", message.Error(
				"there is no rulesheet.yaml in this folder or above it; name one with -p, or make one with `rulesheet init`")
		}
	}
}
