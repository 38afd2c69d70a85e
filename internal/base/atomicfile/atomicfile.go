// Package atomicfile replaces a file so that a crash leaves the old contents
// or the new, never a mixture.
package atomicfile

import (
	"cmp"
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/rulesheet/rulesheet/internal/base/message"
)

const (
	tempPrefix = ".rulesheet-"
	tempSuffix = ".tmp"
	maxLinks   = 40
	maxRivals  = 100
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

// Pending is a file's new contents, on the disk but not yet in their place.
// Preparing several files before committing any keeps a full disk from leaving
// some old and some new.
type Pending struct {
	path     string
	contents Contents
	// temp is empty once there is nothing to commit.
	temp, target string
}

// Contents writes what a file is to hold. It may be called more than once.
type Contents func(io.Writer) error

// Bytes returns contents that are all in memory.
func Bytes(data []byte) Contents {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

// Prepare does all of Write but the last step.
func Prepare(path string, contents Contents) (*Pending, error) {
	p := &Pending{path: path, contents: contents}
	if err := p.prepare(); err != nil {
		return nil, p.fail(err)
	}
	return p, nil
}

// Commit puts the new contents in place.
func (p *Pending) Commit() error {
	if p.temp == "" {
		return nil
	}
	err := rename(p.temp, p.target)
	// Another run, as it starts, takes the temporary file for a killed one's and sweeps it away.
	for tries := 0; errors.Is(err, fs.ErrNotExist) && tries < maxRivals; tries++ {
		err = p.prepare()
		if err == nil {
			err = rename(p.temp, p.target)
		}
	}
	if err != nil {
		return p.fail(err)
	}
	p.temp = ""
	return nil
}

// Discard drops the new contents, unless they have been committed.
func (p *Pending) Discard() {
	if p.temp != "" {
		_ = os.Remove(p.temp)
		p.temp = ""
	}
}

// Sweep removes the temporary files that killed writes of path have left.
func Sweep(path string) {
	target, err := followLinks(path)
	if err != nil {
		return
	}
	dir, name := filepath.Split(target)
	entries, _ := os.ReadDir(dir + ".")
	for _, entry := range entries {
		if IsTemp(entry.Name()) && strings.HasPrefix(entry.Name(), tempStem(name)) {
			_ = os.Remove(dir + entry.Name())
		}
	}
}

// tempStem tells one file's temporary files from its neighbours', and is short whatever the name.
func tempStem(name string) string {
	return tempPrefix + strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(name))), 36) + "-"
}

func (p *Pending) fail(err error) error {
	p.Discard()
	// Unwrapping drops the temporary file's name, which means nothing to the user.
	return &fs.PathError{Op: "write", Path: p.path, Err: cmp.Or(errors.Unwrap(err), err)}
}

func (p *Pending) prepare() error {
	old, err := os.Stat(p.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case !old.Mode().IsRegular():
		return writeThrough(p.path, p.contents)
	case old.Mode().Perm()&0o222 == 0:
		return fs.ErrPermission
	}
	p.target, err = followLinks(p.path)
	if err != nil {
		return err
	}
	dir, name := filepath.Split(p.target)
	temp := dir + tempStem(name) + strconv.FormatUint(rand.Uint64(), 36) + tempSuffix
	// Unlike os.CreateTemp, this leaves a new file's mode to the umask.
	file, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	p.temp = temp
	if old != nil {
		// Some network and FAT volumes have no modes to keep.
		_ = file.Chmod(old.Mode().Perm())
	}
	return cmp.Or(p.contents(file), file.Sync(), file.Close())
}

// writeThrough writes to a device or a pipe, which cannot be replaced.
func writeThrough(path string, contents Contents) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return cmp.Or(contents(file), file.Close())
}

// rename retries for about a second, because Windows refuses to replace a file
// that a virus scanner or an indexer has open for a moment.
func rename(from, to string) error {
	const accessDenied, sharingViolation syscall.Errno = 5, 32
	for wait := time.Millisecond; ; wait *= 2 {
		err := os.Rename(from, to)
		busy := runtime.GOOS == "windows" && (errors.Is(err, accessDenied) || errors.Is(err, sharingViolation))
		if !busy || wait > 600*time.Millisecond {
			return err
		}
		time.Sleep(wait)
	}
}
