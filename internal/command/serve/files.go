package serve

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"path/filepath"
	"sync"

	"github.com/rulesheet/rulesheet/schema"
)

// filesPart names the part from which a page learns what changed between two versions, even across a restart.
const filesPart = "files"

// stampedFiles notes a checksum of each file that is read, by its path from the project's folder.
type stampedFiles struct {
	schema.Files
	dir string

	mu     sync.Mutex
	stamps map[string]string
}

// ReadFile returns a file's bytes.
func (f *stampedFiles) ReadFile(path string) ([]byte, error) {
	data, err := f.Files.ReadFile(path)
	stamp := fmt.Sprintf("%x", crc32.ChecksumIEEE(data))
	if errors.Is(err, fs.ErrNotExist) {
		stamp = "missing"
	} else if err != nil {
		stamp = "unreadable"
	}
	if relative, err := filepath.Rel(f.dir, path); err == nil {
		path = relative
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.stamps[filepath.ToSlash(path)] = stamp
	return data, err
}
