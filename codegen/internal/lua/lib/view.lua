-- Rows, structs, lists and maps. The values stay in their columns, and each of these is only a position in them,
-- made when it is first asked for.

local here = (...):match("^.*%.")
local frozen = require(here .. "frozen") ---@type rulesheet.frozen

local AT, setmetatable, math_type = frozen.CONTENT, setmetatable, math.type

---All the values of a part, by position from 1. A null is nil, so `#` and `ipairs` do not apply.
---@alias rulesheet.Column table<integer, any>

---@class rulesheet.view
local view = {}

---Returns a column whose values are made on first use, and kept.
---@param make fun(at: integer): any
---@return rulesheet.Column
function view.lazy(make)
  return setmetatable({}, {
    __index = function(column, at)
      local value = make(at)
      column[at] = value
      return value
    end,
  })
end

local function views(name, meta)
  frozen.meta(name, meta)
  return view.lazy(function(at)
    return setmetatable({ [AT] = at }, meta)
  end)
end

---Returns a column of rows or structs.
---@param names string[] Those of the fields, in order.
---@param columns table<string, rulesheet.Column>
---@param methods table<string, function>
---@return rulesheet.Column
function view.records(names, columns, methods)
  return views("rulesheet.Record", {
    __pairs = frozen.pairs_of(names),
    __index = function(record, name)
      local column = columns[name]
      if column then
        return column[record[AT]]
      end
      return methods[name]
    end,
  })
end

---The methods of flags. `tags.fire` and `tags:has("fire")` are errors, as they would pass for "not set".
local flags = setmetatable({}, {
  __index = function(_, name)
    error(("flags have no field %s; call `has` with an enum's member"):format(tostring(name)), 3)
  end,
})

function flags:has(value)
  if not math_type(value) then
    error(("`has` takes an enum's member, which is a number, and not the %s %s"):format(type(value), value), 2)
  end
  for i = 1, #self do
    if self[i] == value then
      return true
    end
  end
  return false
end

local function next_element(list, i)
  if i < #list then
    return i + 1, list[i + 1]
  end
end

local function length_by(starts)
  return function(collection)
    return starts[collection[AT] + 1] - starts[collection[AT]]
  end
end

---Returns a column of lists or flags.
---@param starts integer[] How many elements come before each list, and then how many there are.
---@param elements rulesheet.Column
---@param are_flags boolean
---@return rulesheet.Column
function view.lists(starts, elements, are_flags)
  return views("rulesheet.List", {
    __len = length_by(starts),
    __pairs = function(list)
      return next_element, list, 0
    end,
    __index = function(list, i)
      if not math_type(i) then
        return are_flags and flags[i] or nil
      end
      local at = list[AT]
      if i >= 1 and i <= starts[at + 1] - starts[at] and i % 1 == 0 then
        return elements[starts[at] + i // 1 | 0]
      end
    end,
  })
end

---Returns a column of maps.
---@param starts integer[] As for lists.
---@param keys rulesheet.Column
---@param values rulesheet.Column
---@param as_key fun(key: any): any Returns a caller's key as the map would hold it, or raises an error.
---@return rulesheet.Column
function view.maps(starts, keys, values, as_key)
  local places = view.lazy(function(at)
    local found = {}
    for place = starts[at + 1], starts[at] + 1, -1 do
      found[keys[place]] = place
    end
    return found
  end)
  return views("rulesheet.Map", {
    __len = length_by(starts),
    __pairs = function(map)
      local place, last = starts[map[AT]], starts[map[AT] + 1]
      return function()
        if place < last then
          place = place + 1
          return keys[place], values[place]
        end
      end
    end,
    __index = function(map, key)
      local found = places[map[AT]]
      local place = math_type(key) ~= "float" and found[key] or found[as_key(key)]
      return place and values[place]
    end,
  })
end

local COPIED = {
  ["rulesheet.Tables"] = true,
  ["rulesheet.Table"] = true,
  ["rulesheet.Record"] = true,
  ["rulesheet.List"] = true,
  ["rulesheet.Map"] = true,
}

---Returns the tables, one of them, a row, a struct, a list or a map as plain tables that can be changed, to any depth.
---@param value any
---@return any
function view.copy(value)
  if not COPIED[getmetatable(value)] then
    return value
  end
  local copy = {}
  for key, inner in pairs(value) do
    copy[key] = view.copy(inner)
  end
  return copy
end

return view
