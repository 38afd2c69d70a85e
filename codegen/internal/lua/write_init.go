package lua

import (
	"fmt"

	"github.com/rulesheet/rulesheet/codegen/internal/emit"
	"github.com/rulesheet/rulesheet/codegen/internal/ir"
	"github.com/rulesheet/rulesheet/internal/base/lists"
)

// entry has only syntax that Lua 5.1 knows, so that an older host gets to the error.
const entry = `
-- A game's rule tables. Start from load. types.lua lists all that they have.

if not string.packsize or string.packsize("j") ~= 8 or string.packsize("n") ~= 8 then
  error("these tables need Lua 5.3 or later, built with 64-bit integers and floats", 0)
end

-- The module may be required by any name, as "data.tables", "data/tables" or "data.tables.init".
local name, file = ...
assert(type(name) == "string", "these tables must be loaded with require, which tells them where their other files are")
local here = name .. "."
local is_folder_init = tostring(file):find("init[/\\]init%%.lua$") and not here:find("init[./]init%%.$")
if not is_folder_init then
  here = here:gsub("%%f[^\0./]init%%.$", ""):gsub("/$", ".")
end

local fraction = require(here .. "lib.fraction") ---@type rulesheet.fraction
local loader = require(here .. "lib.loader") ---@type rulesheet.loader
local random = require(here .. "lib.random") ---@type rulesheet.random
local schema = require(here .. "schema") ---@type rulesheet.Schema
local time = require(here .. "lib.time") ---@type rulesheet.time
local uint64 = require(here .. "lib.uint64") ---@type rulesheet.uint64
local view = require(here .. "lib.view") ---@type rulesheet.view

local M = {
  pcg = random.pcg,
  decimal = fraction.decimal,
  chance = fraction.chance,
  duration = time.duration,
  time = time.time,
  uint64 = uint64.new,
  copy = view.copy,
}

---Decodes and checks all the tables. Data that is damaged, or does not fit this code, raises an error.
---@param data string The bytes of %[2]s, or of a later snapshot.
---@return %[1]sTables
function M.load(data)
  return loader.load(schema, data, false)
end

---Is like load, but decodes and checks each table when it is first used, and does not check refs.
---@param data string
---@return %[1]sTables
function M.load_lazy(data)
  return loader.load(schema, data, true)
end`

// writeInit writes the module's entry, with its enums and named keys.
func (m *model) writeInit() []byte {
	s := newSource()
	s.line("--%s%s", emit.Listing, emit.DataName)
	s.line(entry, m.prefix, emit.DataName)
	for _, e := range m.Enums {
		members := lists.Map(e.Members, func(v ir.Member) string { return inline(quote(v.Name), integer(v.Number)) })
		s.line("")
		s.doc("The enum "+e.Name+".", e.Doc)
		s.line("---@type %s", m.membersClass(e))
		s.line("M%s = loader.enum(%s)", member(m.types.Enums[e]), block(members...))
	}
	for _, t := range m.Tables {
		if t.Names != nil {
			m.writeNamedKeys(s, t)
		}
	}
	s.line("\nreturn M")
	return s.text
}

// membersClass cannot clash, since no claimed name has a dot.
func (m *model) membersClass(e *ir.Enum) string { return m.prefix + m.types.Enums[e] + ".Members" }

// writeNamedKeys claims its names after all the types have theirs, so that no edit of a cell renames a type.
func (m *model) writeNamedKeys(s *source, t *ir.Table) {
	s.line("\n-- The named keys of the table %s.", quote(t.Name))
	kind := t.Key[0].Type.Kind
	for _, named := range t.Names {
		value := literal(kind, named.Key)
		if kind == ir.KindUint64 {
			value = fmt.Sprintf(`uint64.new("%d")`, named.Key.Uint())
		}
		name := m.names.Claim(m.types.Tables[t].Stem + emit.Words(named.Name))
		s.line("M%s = %s --[[@as %s]]", member(name), value, m.fieldType(t.Key[0]))
	}
}
