-- Follows refs, and verifies that each leads somewhere.

local here = (...):match("^.*%.")
local directory = require(here .. "directory") ---@type rulesheet.directory
local lookup = require(here .. "lookup") ---@type rulesheet.lookup
local refuse = require(here .. "refuse") ---@type rulesheet.refuse
local scalar = require(here .. "scalar") ---@type rulesheet.scalar

---@class rulesheet.refs
local refs = {}

---Returns the target for each value of a tagged ref's `by` field.
---@param tagged rulesheet.Tagged
local function targets_by_tag(tagged)
  local make, targets = scalar.kinds[tagged.kind].make, {}
  for _, case in ipairs(tagged.cases) do
    targets[make and make(table.unpack(case.tag)) or case.tag] = case
  end
  return targets
end

---Returns the function that tells whether a column has a value. If it is the key, it gives the row's position.
---@param t rulesheet.Table
---@param column string
local function finder(t, column)
  local key = t.part.rule.key.parts
  return #key == 1 and key[1].name == column and t.position or t:index(column)
end

---For each thing that a ref can lead to, what gives it for a value.
local GIVES = {
  row = function(t, column, value)
    local found = finder(t, column)(value)
    return found and t.rows[math.type(found) and found or found[1]]
  end,
  rows = function(t, column, value)
    return lookup.each(t.rows, t:index(column)(value))
  end,
  pool = function(t, _, value)
    return t.methods.pool(value)
  end,
}

---Returns the method of a row or a struct that follows one of its refs.
---@param follower rulesheet.Follower
---@param tagged? rulesheet.Tagged
---@param tables table<string, rulesheet.Table>
---@return function
function refs.follow(follower, tagged, tables)
  local field, name, column, give = follower.field, follower.table, follower.column, GIVES[follower.gives]
  if follower.each then
    return function(record)
      local list, at = record[field] or {}, 0
      return function()
        local found
        while not found and at < #list do
          at = at + 1
          found = give(tables[name], column, list[at])
        end
        return found
      end
    end
  end
  local targets = tagged and targets_by_tag(tagged) or {}
  return function(record)
    local value = record[field]
    local target = tagged and targets[record[tagged.by]]
    if tagged and not (target and target.table == name and target.column == column) then
      value = nil
    end
    return give(tables[name], column, value)
  end
end

local function refuse_value(part, value)
  refuse.damaged(("the value %s refers to nothing"):format(tostring(value)), part.path)
end

local function check_plain(decoded, targets, tables)
  local finders = {}
  for i, target in ipairs(targets) do
    if target.parent.kind == "constants" then
      return
    end
    finders[i] = finder(tables[target.parent.name], target.name)
  end
  local values, first = decoded.present, finders[1]
  for at = 1, decoded.count do
    local found = first(values[at])
    for i = 2, #finders do
      found = found or finders[i](values[at])
    end
    if not found then
      refuse_value(decoded.part, values[at])
    end
  end
end

---Checks the tagged refs in a value, which may be a list or a map of them.
local function check_within(part, value, find)
  if value ~= nil and directory.HOLDS[part.kind] then
    for key, inner in pairs(value) do
      check_within(part.parts[#part.parts], inner, find)
      if part.kind == "map" then
        check_within(part.parts[1], key, find)
      end
    end
  elseif value ~= nil and part.kind ~= "union" and part.rule.by and not find(value) then
    refuse_value(part, value)
  end
end

local function check_tagged(count, field, by, tagged, tables)
  local finders = {}
  for tag, target in pairs(targets_by_tag(tagged)) do
    finders[tag] = finder(tables[target.table], target.column)
  end
  for at = 1, count do
    local find = finders[by.column[at]]
    if find then
      check_within(field.part, field.column[at], find)
    end
  end
end

local function field_named(record, name)
  for _, field in ipairs(record.parts) do
    if field.name == name then
      return field
    end
  end
end

---Refuses a snapshot in which a ref leads nowhere. One into constants is not looked at.
---@param program rulesheet.Directory
---@param all table<rulesheet.Part, rulesheet.Decoded>
---@param tables table<string, rulesheet.Table>
function refs.check(program, all, tables)
  for _, part in ipairs(program.parts) do
    local decoded = all[part]
    if decoded and part.rule.ref then
      check_plain(decoded, part.rule.ref.parts, tables)
    end
    for _, tagged in ipairs(decoded and decoded.shape and decoded.shape.tagged or {}) do
      check_tagged(decoded.count, all[field_named(part, tagged.field)], all[field_named(part, tagged.by)], tagged, tables)
    end
  end
end

return refs
