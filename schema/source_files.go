package schema

import (
	"io/fs"
	"os"
)

// Files is where a project is read from: the disk, a git revision, or the disk
// with an upload laid over it. Paths are the operating system's, and absolute.
type Files interface {
	ReadFile(path string) ([]byte, error)
	// ReadDir lists a folder in name order.
	ReadDir(path string) ([]fs.DirEntry, error)
}

// Disk is the operating system's files.
type Disk struct{}

// ReadFile returns a file's bytes.
func (Disk) ReadFile(path string) ([]byte, error) { return os.ReadFile(path) }

// ReadDir lists a folder in name order.
func (Disk) ReadDir(path string) ([]fs.DirEntry, error) { return os.ReadDir(path) }
