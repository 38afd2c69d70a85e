-- Loads a snapshot for the program that schema.lua describes.

local here = (...):match("^.*%.")
local decoder = require(here .. "decoder") ---@type rulesheet.decoder
local directory = require(here .. "directory") ---@type rulesheet.directory
local frozen = require(here .. "frozen") ---@type rulesheet.frozen
local match = require(here .. "match") ---@type rulesheet.match
local read_table = require(here .. "table") ---@type rulesheet.table
local refs = require(here .. "refs") ---@type rulesheet.refs

---@class rulesheet.Schema
---@field file string[] The pieces of a snapshot that has no rows. It gives the types, keys, refs, meanings and defaults.
---@field digest string The name of the method that gives the digest.
---@field tables table<string, rulesheet.Shape>
---@field structs table<string, rulesheet.Shape>

---What a snapshot does not say of a table or a struct: chiefly, the names of its methods.
---@class rulesheet.Shape
---@field holds? table<string, string|rulesheet.Union> The struct or the union that a field is, or has inside.
---@field followers? rulesheet.Follower[]
---@field tagged? rulesheet.Tagged[]
---@field indexes? { columns: string[], all?: string, one?: string }[]
---@field translations? { method: string, languages: string[] } The source is first.

---@class rulesheet.Union
---@field field string The field that gives a value's case.
---@field cases table<string, string> The struct of each.

---A method that follows a ref.
---@class rulesheet.Follower
---@field method string
---@field field string
---@field table string
---@field column string
---@field gives "row"|"rows"|"pool"
---@field each? boolean The field is a list of refs.

---A field whose refs point where the field `by`, of that kind, says.
---@class rulesheet.Tagged
---@field field string
---@field by string
---@field kind string
---@field cases { tag: any, table: string, column: string }[]

local function translator(languages)
  local known = {}
  for _, language in ipairs(languages) do
    known[language] = true
  end
  return function(row, language)
    local text = known[language] and row[language]
    return text ~= "" and text or row[languages[1]] or ""
  end
end

---Returns the methods of a row or a struct.
---@param shape rulesheet.Shape
---@param tables table<string, rulesheet.Table>
local function methods_of(shape, tables)
  local methods, tagged = {}, {}
  for _, each in ipairs(shape.tagged or {}) do
    tagged[each.field] = each
  end
  for _, follower in ipairs(shape.followers or {}) do
    methods[follower.method] = refs.follow(follower, tagged[follower.field], tables)
  end
  if shape.translations then
    methods[shape.translations.method] = translator(shape.translations.languages)
  end
  return methods
end

---Returns the tables by name, each of which is read on first use.
local function open(schema, program, snapshot, verify)
  local tables, parts, partners = {}, {}, match(program, snapshot)
  for _, part in ipairs(program.tables) do
    parts[part.name] = part
  end
  local reading = decoder.new(program, snapshot, partners, schema.structs, function(shape)
    return methods_of(shape, tables)
  end)
  return setmetatable(tables, {
    __index = function(_, name)
      local part = parts[name]
      if not part then
        return nil
      elseif verify then
        directory.verify(snapshot, partners[part])
      end
      tables[name] = read_table(reading, part, schema.tables[name])
      return tables[name]
    end,
  }), reading.decoded
end

---Returns the tables as the game sees them.
local function publish(schema, program, tables, digest)
  local names, members = {}, {}
  for i, part in ipairs(program.tables) do
    names[i] = part.name
  end
  members[schema.digest] = function()
    return digest
  end
  setmetatable(members, {
    __index = function(_, name)
      local t = tables[name]
      if t then
        members[name] = t.object
        return t.object
      end
    end,
  })
  return frozen.object("rulesheet.Tables", members, { __pairs = frozen.pairs_of(names) })
end

---@class rulesheet.loader
local loader = {}

---@type table<rulesheet.Schema, rulesheet.Directory>
local programs = {}

---@param schema rulesheet.Schema
---@param data string
---@param lazy boolean Leaves each table until it is first used, and does not verify refs.
---@return any
function loader.load(schema, data, lazy)
  if type(data) ~= "string" then
    error(("the data must be the bytes of tables.bytes in a string, not a %s"):format(type(data)), 2)
  end
  programs[schema] = programs[schema] or directory.read(table.concat(schema.file))
  local program, snapshot = programs[schema], directory.read(data)
  for _, part in ipairs(lazy and {} or snapshot.tables) do
    directory.verify(snapshot, part)
  end
  local tables, decoded = open(schema, program, snapshot, lazy)
  if not lazy then
    for _, part in ipairs(program.tables) do
      local _ = tables[part.name]
    end
    refs.check(program, decoded, tables)
    -- That lets go of the snapshot's bytes.
    setmetatable(tables, nil)
  end
  return publish(schema, program, tables, snapshot.digest)
end

---Returns an enum: the number of each name, and the name of each number. `pairs` gives the first, in order.
---@param members { [1]: string, [2]: integer }[]
---@return any
function loader.enum(members)
  local names, both = {}, {}
  for i, member in ipairs(members) do
    local name, number = member[1], member[2]
    names[i], both[name], both[number] = name, number, name
  end
  return frozen.object("rulesheet.Enum", both, { __pairs = frozen.pairs_of(names) })
end

return loader
