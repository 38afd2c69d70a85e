// Package golang writes a program as a Go package, on the library in codegen/table.
package golang

import (
	"bytes"
	"fmt"
	"go/format"

	"github.com/dave/jennifer/jen"

	"github.com/rulesheet/rulesheet/codegen/internal/ir"
	"github.com/rulesheet/rulesheet/codegen/internal/wire"
	"github.com/rulesheet/rulesheet/internal/base/message"
)

// Options says how a package is generated.
type Options struct {
	// Library is the import path of the run-time library.
	Package, Library string
	// MostLiterals is what the literals may cost, by literalCost. One table may take half of that.
	MostLiterals int
	// Mark is each source file's first line. A line that starts with Listing names
	// EmbeddedName, the file of the tables that are not literals.
	Mark, Listing, EmbeddedName string
}

// Generate returns the package's files, without the library's.
func Generate(p *ir.Program, opts Options) (files []ir.File, err error) {
	m, err := newModel(p, opts)
	if err != nil {
		return nil, err
	}
	embedded := m.chooseEmbedded()
	body, err := wire.Encode(p, embedded)
	if err != nil {
		return nil, err
	}
	snapshot, id := body.Embedded()
	schema, err := wire.Schema(p)
	if err != nil {
		return nil, err
	}
	for _, source := range []struct {
		name  string
		write func(*jen.File)
		gofmt func([]byte) ([]byte, error)
	}{
		{"tables.gen.go", m.writeTables, formatDocs},
		{"types.gen.go", m.writeTypes, formatDocs},
		{"load.gen.go", func(f *jen.File) { m.writeLoad(f, body.Schema, schema) }, format.Source},
		{"data.gen.go", func(f *jen.File) { m.writeData(f, embedded != nil, id) }, format.Source},
	} {
		data, err := m.render(source.write, source.gofmt)
		if err != nil {
			return nil, message.Error("generating {file}: {cause}", source.name, err)
		}
		files = append(files, ir.File{Name: source.name, Data: data})
	}
	if embedded != nil {
		files = append(files, ir.File{Name: m.EmbeddedName, Data: snapshot})
	}
	return files, nil
}

func (m *model) render(write func(*jen.File), gofmt func([]byte) ([]byte, error)) ([]byte, error) {
	f := jen.NewFile(m.Package)
	f.NoFormat = true
	f.HeaderComment(m.Mark)
	f.ImportNames(map[string]string{m.Library: "table", randPath: "rand", "iter": "iter", "cmp": "cmp"})
	write(f)
	var source bytes.Buffer
	if err := f.Render(&source); err != nil {
		return nil, err
	}
	return gofmt(groupImports(source.Bytes(), m.Library))
}

// groupImports sets the library's import apart from those of the standard library.
func groupImports(source []byte, library string) []byte {
	before, rest, grouped := bytes.Cut(source, []byte("\nimport (\n"))
	imports, after, _ := bytes.Cut(rest, []byte(")\n"))
	line := fmt.Appendf(nil, "%q\n", library)
	if !grouped || !bytes.Contains(imports, line) {
		return source
	}
	others := bytes.Replace(imports, line, nil, 1)
	return fmt.Appendf(nil, "%s\nimport (\n%s\n%s)\n%s", before, others, line, after)
}

// formatDocs runs gofmt until it changes nothing. It rewrites doc comments, and
// on a user's odd text may not be done after one pass.
func formatDocs(source []byte) ([]byte, error) {
	const passes = 5
	for range passes {
		next, err := format.Source(source)
		if err != nil || bytes.Equal(next, source) {
			return next, err
		}
		source = next
	}
	return source, nil
}
