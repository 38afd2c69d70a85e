package adopt

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/realpath"
	"github.com/rulesheet/rulesheet/internal/command/adopt/plan"
)

// otherFolders hold other people's files.
var otherFolders = []string{"node_modules", "vendor", "testdata", "__MACOSX"}

// findFiles lists the files at or under the paths, for a project in dir.
func findFiles(dir string, paths []string) (*plan.Folder, error) {
	folder := &plan.Folder{Dir: dir}
	for _, path := range paths {
		found, err := filesAt(path)
		if err != nil {
			return nil, err
		}
		given, err := realpath.Abs(path)
		if err != nil {
			return nil, err
		}
		root := realpath.Of(given)
		for _, file := range found {
			// A file that is named outright is a sheet, whatever its extension, unless it is a tool's.
			isSheet := ingest.IsSheetFile(file) || file == path && filepath.Ext(file) != ".conf" ||
				strings.EqualFold(filepath.Ext(file), ".txt") && isTabular(file)
			file, err = realpath.Abs(file)
			if err == nil {
				file, err = filepath.Rel(dir, filepath.Join(root, strings.TrimPrefix(file, given)))
			}
			switch {
			case err != nil:
				return nil, message.Error("the sheets must be on the same drive as the project: {reason}", err)
			case isSheet:
				folder.Sheets = append(folder.Sheets, filepath.ToSlash(file))
			default:
				folder.Others = append(folder.Others, filepath.ToSlash(file))
			}
		}
	}
	folder.Sheets = slices.Compact(slices.Sorted(slices.Values(folder.Sheets)))
	folder.Others = slices.Compact(slices.Sorted(slices.Values(folder.Others)))
	return folder, nil
}

func filesAt(root string) (files []string, err error) {
	switch info, err := os.Stat(root); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, message.Error("there is no file or folder {path}", root)
	case err != nil || !info.IsDir():
		return []string{root}, err
	}
	err = fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || path == ".":
			return err
		case entry.Type()&(fs.ModeNamedPipe|fs.ModeDevice|fs.ModeSocket) != 0:
			// Reading one could wait for ever.
		case strings.HasPrefix(entry.Name(), ".") || ingest.IsLockFile(path) || slices.Contains(otherFolders, entry.Name()):
		case !entry.IsDir() || ingest.IsSheetFile(path):
			files = append(files, filepath.Join(root, path))
		default:
			return nil
		}
		if entry.IsDir() {
			return fs.SkipDir
		}
		return nil
	})
	return files, err
}

// isTabular reports whether a .txt file is a sheet: most of its first lines have a tab between two texts.
func isTabular(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	start, _ := io.ReadAll(io.LimitReader(file, 64<<10)) // what cannot be read is no sheet
	lines := bytes.Split(bytes.TrimRight(start, "\r\n\x00"), []byte("\n"))
	lines = lines[:min(len(lines), 12)]
	tabbed := lists.Count(lines, func(line []byte) bool { return bytes.Contains(bytes.TrimLeft(line, "\t "), []byte("\t")) })
	return len(lines) > 1 && 3*tabbed >= 2*len(lines)
}
