// Package overlay lets a project be read with one file that is only in memory.
package overlay

import "github.com/rulesheet/rulesheet/schema"

// File is some files, with other contents at one absolute path.
type File struct {
	schema.Files
	Path string
	Data []byte
}

// ReadFile returns a file's bytes.
func (f File) ReadFile(path string) ([]byte, error) {
	if path == f.Path {
		return f.Data, nil
	}
	return f.Files.ReadFile(path)
}
