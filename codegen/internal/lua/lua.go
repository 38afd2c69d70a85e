// Package lua prints a program as a module for Lua 5.3 and 5.4.
//
// The library in lib makes all the objects, from the description in schema.lua. So generated files are only data and
// annotations, which no number of tables or columns takes past Lua's limits on locals and upvalues.
package lua

import (
	"embed"

	"github.com/rulesheet/rulesheet/codegen/internal/emit"
	"github.com/rulesheet/rulesheet/codegen/internal/ir"
	"github.com/rulesheet/rulesheet/codegen/internal/wire"
)

//go:embed lib/*.lua
var library embed.FS

// header allows long lines, since the sheets choose the names.
const header = "-- " + emit.Mark + "\n-- luacheck: no max line length\n"

// Generate returns the module's files, but for its data.
func Generate(p *ir.Program, opts emit.Options) ([]ir.File, error) {
	described, err := wire.Schema(p)
	if err != nil {
		return nil, err
	}
	m := newModel(p, opts)
	files := []ir.File{
		{Name: "init.lua", Data: m.writeInit()},
		{Name: "schema.lua", Data: m.writeSchema(described)},
		{Name: "types.lua", Data: m.writeTypes()},
	}
	return append(files, emit.Library(library, "lib/*.lua", "lib", header+"\n")...), m.err
}
