package codegen

import (
	"bytes"
	"embed"
	"io/fs"
	"strings"
)

//go:embed table/*.go
var library embed.FS

// libraryFiles returns the copy of the run-time library for a standalone package.
func libraryFiles() ([]File, error) {
	names, err := fs.Glob(library, LibraryFolder+"/*.go")
	if err != nil {
		return nil, err
	}
	var files []File
	for _, name := range names {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		source, err := library.ReadFile(name)
		if err != nil {
			return nil, err
		}
		// The copy is the same wherever rulesheet itself was checked out.
		source = bytes.ReplaceAll(source, []byte("\r\n"), []byte("\n"))
		files = append(files, File{name, append([]byte(Mark+"\n\n"), source...)})
	}
	return files, nil
}
