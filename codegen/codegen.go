// Package codegen turns checked tables into Go, C#, TypeScript, Lua, JSON, JSON Schema or
// a snapshot, in memory. It knows nothing of targets: give it the build that
// [schema.Build.ForTarget] returns.
package codegen

import (
	"cmp"
	"crypto/sha256"
	"embed"
	"path"
	"strings"

	"github.com/rulesheet/rulesheet/codegen/internal/emit"
	"github.com/rulesheet/rulesheet/codegen/internal/golang"
	"github.com/rulesheet/rulesheet/codegen/internal/ir"
	"github.com/rulesheet/rulesheet/codegen/internal/wire"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/schema"
)

const (
	// Mark is the first line of every generated text file. In Lua it has "--" for its "//", as Listing does.
	Mark = "// " + emit.Mark
	// Listing starts a line in which a marked file names a file that can carry no mark.
	Listing = "//" + emit.Listing
	// LibraryFolder is where a standalone package has its run-time library.
	LibraryFolder = "table"
	// EmbeddedName is the file of the tables that are not literals.
	EmbeddedName = "data.snapshot"

	// mostLiterals keeps a package quick to compile.
	mostLiterals = 60_000
	libraryPath  = "github.com/rulesheet/rulesheet/codegen/table"
)

// File is one file of output.
type File struct {
	// Name is relative to the output's folder, with forward slashes.
	Name string
	Data []byte
}

// GoOptions says how a Go package is generated.
type GoOptions struct {
	Package string
	// Standalone is the package's own import path, if it is to have its own copy
	// of the run-time library.
	Standalone string
	// MostLiterals is how many plain values may be written as Go source, beyond which
	// the largest tables are embedded as a snapshot. Zero means the default.
	MostLiterals int
}

// Go returns the files of the Go package for a build that has no errors.
func Go(b *schema.Build, opts GoOptions) ([]File, error) {
	library := libraryPath
	if opts.Standalone != "" {
		library = path.Join(opts.Standalone, LibraryFolder)
	}
	p := ir.New(b)
	p.Digest = valuesDigest(b)
	generated, err := golang.Generate(p, golang.Options{
		Package: opts.Package, Library: library, MostLiterals: cmp.Or(opts.MostLiterals, mostLiterals),
		Mark: Mark, Listing: Listing, EmbeddedName: EmbeddedName,
	})
	files := exported(generated)
	if err != nil || opts.Standalone == "" {
		return files, err
	}
	return append(files, libraryFiles()...), nil
}

//go:embed table/*.go
var librarySource embed.FS

// libraryFiles returns the copy of the run-time library for a standalone package.
func libraryFiles() []File {
	files := emit.Library(librarySource, "table/*.go", LibraryFolder, Mark+"\n\n")
	return exported(lists.Filter(files, func(file ir.File) bool { return !strings.HasSuffix(file.Name, "_test.go") }))
}

func exported(files []ir.File) []File {
	return lists.Map(files, func(file ir.File) File { return File(file) })
}

// Snapshot returns the file that a generated package's Load reads, in the project's format.
func Snapshot(b *schema.Build) ([]byte, error) {
	values := make(chan wire.Digest, 1)
	go func() { values <- valuesDigest(b) }()
	p := ir.New(b)
	var body interface{ Snapshot(wire.Digest) []byte }
	var err error
	if p.Format == 1 {
		body, err = wire.Encode(p, p.Tables)
	} else {
		body, err = wire.EncodeDescribed(p)
	}
	if err != nil {
		return nil, err
	}
	return body.Snapshot(<-values), nil
}

// IsEmbedded reports whether a file is a package's own snapshot, and not an exported one.
func IsEmbedded(data []byte) bool { return wire.IsEmbedded(data) }

// valuesDigest is what a generated Digest method returns: the SHA-256 of the JSON export.
func valuesDigest(b *schema.Build) wire.Digest {
	hash := sha256.New()
	_ = WriteJSON(hash, b) // a hash takes every write
	return wire.Digest(hash.Sum(nil))
}
