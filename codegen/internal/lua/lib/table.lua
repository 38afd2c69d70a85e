-- A table's rows, and the methods that find them.

local here = (...):match("^.*%.")
local frozen = require(here .. "frozen") ---@type rulesheet.frozen
local lookup = require(here .. "lookup") ---@type rulesheet.lookup
local refuse = require(here .. "refuse") ---@type rulesheet.refuse
local stream = require(here .. "stream") ---@type rulesheet.stream

---Checks a table by a meaning's rules, and adds the meaning's methods. Those take no `self`.
---@alias rulesheet.Meaning fun(t: rulesheet.Table, methods: table<string, function>)

---Each is the name of a rule, and of the module that gives it its meaning.
local MEANINGS = { "pool", "ladder", "bands", "chain", "pity" }

---@type table<string, rulesheet.Meaning>
local meanings = {}
for _, name in ipairs(MEANINGS) do
  meanings[name] = require(here .. name)
end

---The inside of a table.
---@class rulesheet.Table
---@field name string
---@field part rulesheet.Part
---@field count integer
---@field rows rulesheet.Column
---@field columns table<string, rulesheet.Decoded>
---@field reader? rulesheet.Reader While it is loaded, its own stream, which has its pools next.
---@field position fun(...: any): integer? Finds a row by its key, if it has one.
---@field indexes table<string, fun(value: any): integer[]?> Those of one column, by its name.
---@field methods table<string, function>
---@field public object any What the game is given.
local Table = {}

---@param parts rulesheet.Part[]
---@return rulesheet.Decoded[]
function Table:columns_of(parts)
  local columns = {}
  for i, part in ipairs(parts) do
    columns[i] = self.columns[part.name]
  end
  return columns
end

---Returns the column that a rule names, or nil if there is no such rule.
---@param name string
---@return rulesheet.Column
function Table:role(name)
  local rule = self.part.rule[name]
  return rule and self.columns[rule.parts[1].name].column
end

---Makes one thing of each of a meaning's groups, in order, and returns the function that finds it by the group's values.
---@param meaning string
---@param build fun(positions: integer[]): any
---@return fun(...: any): any
function Table:by_group(meaning, build)
  local find, groups = lookup.groups(self:columns_of(self.part.rule[meaning].parts), self.count)
  local built = {}
  for _, group in ipairs(groups) do
    built[group] = build(group)
  end
  return function(...)
    return built[find(...)]
  end
end

---Returns the method that takes a group's values and then one more, with which it searches what `find` gives.
---@param meaning string
---@param find fun(...: any): any
---@param search fun(found: any, value: any): any
---@return fun(...: any): any
function Table:in_group(meaning, find, search)
  local last = #self.part.rule[meaning].parts + 1
  return function(...)
    local value = select(last, ...)
    if value == nil then
      error(("the value to look for in %s is missing: it is argument %d"):format(self.name, last), 0)
    end
    return search(find(...), value)
  end
end

---Returns the index of one column.
---@param name string
---@return fun(value: any): integer[]?
function Table:index(name)
  self.indexes[name] = self.indexes[name] or lookup.index({ self.columns[name] }, self.count)
  return self.indexes[name]
end

local function spell_key(...)
  local texts = {}
  for i = 1, select("#", ...) do
    texts[i] = tostring((select(i, ...)))
  end
  return table.concat(texts, ", ")
end

local function add_rows(t, methods)
  local rows, count = t.rows, t.count

  function methods.row(at)
    if not (at >= 1 and at <= count and at % 1 == 0) then
      error(("the table %s has %d rows, and none at %s"):format(t.name, count, at), 0)
    end
    return rows[at // 1 | 0]
  end

  function methods.all()
    local at = 0
    return function()
      at = at + 1
      return at <= count and rows[at] or nil
    end
  end
end

local function add_key(t, methods)
  local rows, key = t.rows, t:columns_of(t.part.rule.key.parts)
  local position, repeated = lookup.key(key, t.count)
  if not position then
    local values = {}
    for i, decoded in ipairs(key) do
      values[i] = decoded.column[repeated]
    end
    return refuse.damaged("two rows have the key " .. spell_key(table.unpack(values)), t.name)
  end
  t.position = position

  function methods.get(...)
    local at = position(...)
    return at and rows[at]
  end

  function methods.must_get(...)
    return methods.get(...) or error(("the table %s has no row with the key %s"):format(t.name, spell_key(...)), 0)
  end
end

local function add_index(t, methods, index)
  local rows, columns = t.rows, {}
  for i, name in ipairs(index.columns) do
    columns[i] = t.columns[name]
  end
  local find = #columns == 1 and t:index(index.columns[1]) or lookup.index(columns, t.count)
  if index.all then
    methods[index.all] = function(...)
      return lookup.each(rows, find(...))
    end
  end
  if index.one then
    methods[index.one] = function(...)
      local found = find(...)
      return found and rows[found[1]]
    end
  end
end

---Returns the table as the game sees it. `items[1001]` and `items.get(1001)` are errors, as a nil would pass for "no row".
local function publish(t)
  local members = setmetatable({}, {
    __index = function(_, key)
      error(("the table %s has no method %s; `get` finds a row by its key, and `all` gives each"):format(t.name, key), 2)
    end,
  })
  local function next_row(_, at)
    if at < t.count then
      return at + 1, t.rows[at + 1]
    end
  end
  local object = frozen.object("rulesheet.Table", members, {
    __len = function()
      return t.count
    end,
    __pairs = function(self)
      return next_row, self, 0
    end,
  })
  for name, method in pairs(t.methods) do
    members[name] = function(self, ...)
      if self ~= object then
        error(("call %s with a colon, as in t.%s:%s()"):format(name, t.name, name), 2)
      end
      return method(...)
    end
  end
  return object
end

---Decodes and checks a table, but for its refs.
---@alias rulesheet.table fun(decoder: rulesheet.Decoder, part: rulesheet.Part, shape: rulesheet.Shape): rulesheet.Table

---@type rulesheet.table
return function(decoder, part, shape)
  local values, texts = decoder:bytes(decoder.partners[part])
  local reader = stream.reader(values, texts, part.name)
  local t = { name = part.name, part = part, count = reader:count(), columns = {}, reader = reader, indexes = {}, methods = {} }
  setmetatable(t, { __index = Table })
  reader:zeros(t.count)
  if part.kind == "constants" and t.count ~= 1 then
    refuse.out_of_range(t.name)
  end
  t.rows = decoder:records(part, t.count, shape)
  for _, column in ipairs(part.parts) do
    t.columns[column.name] = decoder.decoded[column]
  end
  add_rows(t, t.methods)
  if #part.rule.key.parts > 0 then
    add_key(t, t.methods)
  end
  for _, index in ipairs(shape.indexes or {}) do
    add_index(t, t.methods, index)
  end
  for _, name in ipairs(MEANINGS) do
    if part.rule[name] then
      meanings[name](t, t.methods)
    end
  end
  if shape.translations then
    function t.methods.languages()
      return table.move(shape.translations.languages, 1, #shape.translations.languages, 1, {})
    end
  end
  reader:finish()
  t.reader, t.object = nil, part.kind == "constants" and t.rows[1] or publish(t)
  return t
end
