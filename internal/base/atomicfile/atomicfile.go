// Package atomicfile replaces a file so that a crash leaves the old contents
// or the new, never a mixture.
package atomicfile

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/message"
)

const (
	tempPrefix = ".rulesheet-"
	tempSuffix = ".tmp"
	maxLinks   = 40
)

// Write makes data the contents of path, whose folder must exist. An existing
// file keeps its mode, and a symbolic link keeps pointing at the file, which is
// what changes. A read-only file is refused, as it is by os.WriteFile. A device
// or pipe, such as /dev/null, cannot be replaced and is written to instead.
func Write(path string, data []byte) error {
	pending, err := Prepare(path, Bytes(data))
	if err != nil {
		return err
	}
	return pending.Commit()
}

// IsTemp reports whether name is that of a temporary file of Write's. One that
// outlives its process was left by a kill, and holds nothing of value.
func IsTemp(name string) bool {
	name = filepath.Base(name)
	return strings.HasPrefix(name, tempPrefix) && strings.HasSuffix(name, tempSuffix)
}

// fill puts the contents on the disk and closes the file.
func fill(file *os.File, contents Contents, old fs.FileInfo) (err error) {
	defer func() {
		if closeErr := file.Close(); err == nil {
			err = closeErr
		}
	}()
	if old != nil {
		// Some network and FAT volumes have no modes to keep.
		_ = file.Chmod(old.Mode().Perm())
	}
	if err := contents(file); err != nil {
		return err
	}
	return file.Sync()
}

// followLinks is the file that path names, even if that does not exist yet.
// Paths are not cleaned, since ".." after a linked folder is not lexical.
func followLinks(path string) (string, error) {
	for range maxLinks {
		info, err := os.Lstat(path)
		if err != nil || info.Mode()&fs.ModeSymlink == 0 {
			return path, nil //nolint:nilerr // a missing file is about to be made
		}
		link, err := os.Readlink(path)
		if err != nil {
			return "", err
		}
		if !filepath.IsAbs(link) {
			dir, _ := filepath.Split(path)
			link = dir + link
		}
		path = link
	}
	return "", message.Error("too many symbolic links")
}
