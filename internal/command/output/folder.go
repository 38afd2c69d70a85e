// Package output puts what codegen makes on the disk. It replaces or removes
// only files that carry the generator's mark, or that such a file lists.
package output

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/rulesheet/rulesheet/codegen"
	"github.com/rulesheet/rulesheet/internal/base/atomicfile"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/parallel"
)

// Changes names the files in which a folder differs from what it should hold.
type Changes struct {
	// Dir is absolute, and the names are relative to it.
	Dir                      string
	Stale, Missing, LeftOver []string
}

// None reports whether the folder is up to date.
func (c *Changes) None() bool { return len(c.Stale)+len(c.Missing)+len(c.LeftOver) == 0 }

// folder is how a directory differs from what it should hold.
type folder struct {
	Changes
	// due holds the files that are stale or missing.
	due []codegen.File
	// marked holds patterns for the files in which the mark is looked for.
	marked []string
	ours   map[string]owned
}

// compareFolder reads a folder. It fails if a file that is not ours is in the way.
func compareFolder(dir string, files []codegen.File, marked ...string) (*folder, error) {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return nil, message.Error("{file} is a file, where a folder is needed. Choose another name", shown(dir))
	}
	ours, err := findOwned(dir, marked)
	if err != nil {
		return nil, err
	}
	f := &folder{Changes: Changes{Dir: dir}, marked: marked, ours: ours}
	left := maps.Clone(ours)
	for _, file := range files {
		delete(left, file.Name)
		if err := f.compareFile(file); err != nil {
			return nil, err
		}
	}
	f.LeftOver = slices.Sorted(maps.Keys(left))
	return f, nil
}

func (f *folder) compareFile(file codegen.File) error {
	name := f.path(file.Name)
	info, err := os.Lstat(name)
	if errors.Is(err, fs.ErrNotExist) {
		f.Missing = append(f.Missing, file.Name)
		f.due = append(f.due, file)
		return nil
	}
	var found []byte
	if err == nil && info.Mode().IsRegular() {
		found, err = os.ReadFile(name)
	}
	if err != nil {
		return err
	}
	if hasMark(file.Data) || path.Ext(file.Name) == ".asmdef" {
		// Git on Windows checks text out with these, and would undo a rewrite.
		found = bytes.ReplaceAll(found, []byte("\r\n"), []byte("\n"))
	}
	if bytes.Equal(found, file.Data) {
		return nil
	}
	if _, ours := f.ours[file.Name]; !ours {
		return message.Error("{file} is in the way: rulesheet did not write it, and so does not replace it. Move it, or choose another folder",
			shown(name))
	}
	f.Stale = append(f.Stale, file.Name)
	f.due = append(f.due, file)
	return nil
}

// write makes the changes that were found. Nothing changes until all the new
// contents are on the disk. After that, the order keeps every file of ours
// marked or listed at each moment, so that the next run can finish the job.
func (f *folder) write() error {
	f.sweep()
	var marked, listed []*atomicfile.Pending
	var failure error
	// Each file waits for the disk, so several are written at once.
	for i, result := range parallel.Map(f.due, f.prepareFile) {
		if result.err != nil {
			failure = cmp.Or(failure, result.err)
			continue
		}
		defer result.pending.Discard()
		if hasMark(f.due[i].Data) {
			marked = append(marked, result.pending)
		} else {
			listed = append(listed, result.pending)
		}
	}
	if failure != nil {
		return failure
	}
	if err := f.remove(byListing); err != nil {
		return err
	}
	for _, pending := range slices.Concat(marked, listed) {
		if err := pending.Commit(); err != nil {
			return err
		}
	}
	return f.remove(byMark)
}

// prepared is a file that awaits its commit, or the reason why it could not be written.
type prepared struct {
	pending *atomicfile.Pending
	err     error
}

func (f *folder) prepareFile(file codegen.File) prepared {
	pending, err := prepare(f.path(file.Name), atomicfile.Bytes(file.Data))
	return prepared{pending, err}
}

func prepare(name string, contents atomicfile.Contents) (*atomicfile.Pending, error) {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return nil, err
	}
	return atomicfile.Prepare(name, contents)
}

// remove removes the left-over files that are ours for that reason, and a folder that this empties.
func (f *folder) remove(why owned) error {
	for _, name := range f.LeftOver {
		if f.ours[name] != why {
			continue
		}
		if err := os.Remove(f.path(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		// os.Remove takes a folder only if it is empty, but a link to one whatever that holds.
		inner := f.path(path.Dir(name))
		if info, err := os.Lstat(inner); err == nil && info.IsDir() && path.Dir(name) != "." {
			_ = os.Remove(inner)
		}
	}
	return nil
}

// sweep removes the temporary files of a run that was killed.
func (f *folder) sweep() {
	for _, pattern := range f.marked {
		dir := f.path(path.Dir(pattern))
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if atomicfile.IsTemp(entry.Name()) {
				_ = os.Remove(filepath.Join(dir, entry.Name()))
			}
		}
	}
}

func (f *folder) path(name string) string { return filepath.Join(f.Dir, filepath.FromSlash(name)) }
