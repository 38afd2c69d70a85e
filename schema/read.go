package schema

import (
	"io/fs"
	"maps"
	"slices"
	"sync"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/parallel"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// Data is a project's sheets, read and typed once for all its editions.
type Data struct {
	library *library
	tables  []*sheetRows
}

// Read reads every table's sheets. It calls done, one call at a time, as each table is finished.
func Read(spec *Spec, files Files, done func(*Table)) *Data {
	l := &library{
		spec: spec, files: files,
		books: map[bookID]func() (*ingest.Book, error){}, folders: map[string]func() ([]fs.DirEntry, error){},
	}
	l.uses = sync.OnceValue(l.listUses)
	var finishing sync.Mutex
	return &Data{library: l, tables: parallel.Map(spec.Tables, func(table *Table) *sheetRows {
		read := l.readTable(table)
		finishing.Lock()
		defer finishing.Unlock()
		done(table)
		return read
	})}
}

// Build returns the tables as an edition has them (nil is the plain build), and
// all that kept a sheet or a cell of them from being read.
func (d *Data) Build(edition *Edition) (*Build, []diag.Diagnostic) {
	spec := d.library.spec
	build := &Build{Spec: spec, Edition: edition, Files: d.library.files}
	found := slices.Clone(spec.Warnings)
	for _, read := range d.tables {
		rows, more := read.inEdition(edition)
		found = append(found, more...)
		if sources := edition.patchOf(read.Table); sources != nil {
			rows, more = d.library.patch(edition, rows, sources)
			found = append(found, more...)
		}
		build.Tables = append(build.Tables, rows)
	}
	claims := spec.Claims
	if edition != nil && edition.Claims != nil {
		claims = edition.Claims
	}
	if len(claims) > 0 {
		var more []diag.Diagnostic
		build.Claims, more = d.library.readTable(ClaimsTable(spec, claims)).inEdition(nil)
		found = append(found, more...)
	}
	return build, found
}

func (e *Edition) patchOf(table *Table) (sources []Source) {
	if e == nil {
		return nil
	}
	for _, patch := range e.Patches {
		if patch.Table == table {
			sources = slices.Concat(sources, patch.Sources)
		}
	}
	return sources
}

// Touched lists, as absolute paths, the files read or looked for so far, and the folders listed for globs.
func (d *Data) Touched() (files, folders []string) {
	l := d.library
	l.mu.Lock()
	defer l.mu.Unlock()
	for id := range l.books {
		files = append(files, id.path)
	}
	slices.Sort(files)
	return slices.Compact(files), slices.Sorted(maps.Keys(l.folders))
}
