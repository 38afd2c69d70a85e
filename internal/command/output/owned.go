package output

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/rulesheet/rulesheet/codegen"
)

// owned is why a file is ours.
type owned uint8

const (
	byMark owned = iota + 1
	byListing
)

// findOwned finds our files in a folder: those among the patterns that have the
// mark, and those that they list.
func findOwned(dir string, patterns []string) (map[string]owned, error) {
	ours := map[string]owned{}
	for _, pattern := range patterns {
		names, _ := fs.Glob(os.DirFS(dir), pattern) // the patterns are well formed
		for _, name := range names {
			if !isFile(dir, name) {
				continue
			}
			switch data, err := os.ReadFile(filepath.Join(dir, name)); {
			case err != nil && !errors.Is(err, fs.ErrPermission) && !errors.Is(err, fs.ErrNotExist):
				return nil, err
			case codegen.IsEmbedded(data):
				ours[name] = byMark
			case hasMark(data):
				ours[name] = byMark
				for _, other := range listedIn(data) {
					other = path.Join(path.Dir(name), other)
					if isFile(dir, other) && ours[other] != byMark {
						ours[other] = byListing
					}
				}
			}
		}
	}
	return ours, nil
}

// isFile is false for a link, which we never write, so it is a user's.
func isFile(dir, name string) bool {
	info, err := os.Lstat(filepath.Join(dir, name))
	return err == nil && info.Mode().IsRegular()
}

func hasMark(data []byte) bool {
	_, marked := cutComment(bytes.TrimPrefix(data, []byte("\ufeff")), codegen.Mark)
	return marked
}

// cutComment cuts a comment's start off a line, in which it may have Lua's dashes for its slashes.
func cutComment(line []byte, start string) (rest []byte, found bool) {
	if bytes.HasPrefix(line, []byte("--")) {
		start = "--" + strings.TrimPrefix(start, "//")
	}
	return bytes.CutPrefix(line, []byte(start))
}

// listedIn returns the files that a marked file lists. Each is beside it.
func listedIn(data []byte) (names []string) {
	for line := range bytes.Lines(data) {
		if rest, ok := cutComment(line, codegen.Listing); ok {
			if name := strings.TrimSpace(string(rest)); filepath.IsLocal(name) && !strings.ContainsAny(name, `/\`) {
				names = append(names, name)
			}
		}
	}
	return names
}

// listing returns a marked file that lists files which can carry no mark.
func listing(name string, files []codegen.File) codegen.File {
	text := codegen.Mark + "\n// The next export to this folder replaces or removes these files, and no others.\n"
	for _, file := range files {
		text += codegen.Listing + file.Name + "\n"
	}
	return codegen.File{Name: name, Data: []byte(text)}
}
