// Package typescript writes a program as TypeScript modules, on the library in its folder runtime.
package typescript

import (
	"embed"
	"fmt"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/codegen/internal/emit"
	"github.com/rulesheet/rulesheet/codegen/internal/ir"
	"github.com/rulesheet/rulesheet/codegen/internal/wire"
	"github.com/rulesheet/rulesheet/internal/base/lists"
)

//go:embed runtime/*.ts
var library embed.FS

const header = "// " + emit.Mark + "\n"

// What index.ts passes on from the library. A project's own name comes first, but for those in reservedTypes.
var (
	libraryValues = strings.Fields("Chance DamagedError Decimal Duration Featured Fraction MismatchError Pcg Pity Time")
	libraryTypes  = strings.Fields("Attempt Chain Drop EntryDrop FeaturedRoll Pool Pull Source")
)

// Generate returns the folder's files, without its data.
func Generate(p *ir.Program, _ emit.Options) ([]ir.File, error) {
	schema, err := wire.Schema(p)
	if err != nil {
		return nil, err
	}
	m := newModel(p)
	tables := m.tablesFile()
	if m.err != nil {
		return nil, m.err
	}
	files := []ir.File{
		{Name: "index.ts", Data: m.indexFile()},
		{Name: "tables.ts", Data: tables},
		{Name: "schema.ts", Data: schemaFile(schema)},
	}
	return append(files, emit.Library(library, "runtime/*.ts", "runtime", header+"\n")...), nil
}

func (m *model) indexFile() []byte {
	isFree := func(name string) bool { return !m.names.Has(name) || slices.Contains(reservedTypes, name) }
	w := newWriter()
	w.line("//%s%s", emit.Listing, emit.DataName)
	w.blank()
	w.line(`export * from "./tables.js";`)
	w.line(`export { %s } from "./runtime/index.js";`, strings.Join(lists.Filter(libraryValues, isFree), ", "))
	w.line(`export type { %s } from "./runtime/index.js";`, strings.Join(lists.Filter(libraryTypes, isFree), ", "))
	return w.Bytes()
}

func (m *model) tablesFile() []byte {
	w := newWriter()
	w.blank()
	w.line(`import * as rt from "./runtime/index.js";`)
	w.line(`import { schema } from "./schema.js";`)
	m.writeTables(w)
	m.writeLoad(w)
	m.writeLoadLazy(w)
	for _, e := range m.Enums {
		m.writeEnum(w, e)
	}
	for _, s := range m.Structs {
		m.writeRecord(w, s, nil, "The struct "+s.Name+".")
	}
	for _, u := range m.Unions {
		m.writeUnion(w, u)
	}
	for _, t := range m.Tables {
		m.writeTable(w, t)
	}
	m.writeRefChecks(w)
	return w.Bytes()
}

func schemaFile(schema []byte) []byte {
	w := newWriter()
	w.blank()
	w.line(`import { Schema } from "./runtime/index.js";`)
	w.blank()
	w.doc("What `load` matches a snapshot against.", "")
	w.open("export const schema: Schema = new Schema([")
	var piece []byte
	for i, b := range schema {
		if b < ' ' || b > '~' || b == '"' || b == '\\' || b == '<' {
			piece = fmt.Appendf(piece, `\x%02x`, b)
		} else {
			piece = append(piece, b)
		}
		if len(piece) >= width || i == len(schema)-1 {
			w.line(`"%s",`, piece)
			piece = nil
		}
	}
	w.close("]);")
	return w.Bytes()
}
