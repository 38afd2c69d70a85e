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
	"strconv"
	"strings"
)

// Pending is a file's new contents, on the disk but not yet in their place.
// Preparing several files before committing any keeps a full disk from leaving
// some old and some new.
type Pending struct {
	path string
	// temp is empty once there is nothing to commit.
	temp, target string
}

// Contents writes what a file is to hold.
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
	p := &Pending{path: path}
	if err := p.prepare(contents); err != nil {
		return nil, p.fail(err)
	}
	return p, nil
}

// Commit puts the new contents in place.
func (p *Pending) Commit() error {
	if p.temp == "" {
		return nil
	}
	if err := rename(p.temp, p.target); err != nil {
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

func (p *Pending) prepare(contents Contents) error {
	old, err := os.Stat(p.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case !old.Mode().IsRegular():
		return writeThrough(p.path, contents)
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
	return fill(file, contents, old)
}

// writeThrough writes to a device or a pipe, which cannot be replaced.
func writeThrough(path string, contents Contents) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return cmp.Or(contents(file), file.Close())
}
