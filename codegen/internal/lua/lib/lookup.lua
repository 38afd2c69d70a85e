-- Finds rows by the values of some columns, through a tree that has a level for each.

local here = (...):match("^.*%.")
local scalar = require(here .. "scalar") ---@type rulesheet.scalar

---Stands for a null among a level's keys.
local NULL = {}

local math_type = math.type

---@class rulesheet.lookup
local lookup = {}

---Returns the level that is to hold a row, which it adds if need be, and the row's key there.
local function last_level(root, columns, at)
  local level, key = root, NULL
  for i, decoded in ipairs(columns) do
    if i > 1 then
      level[key] = level[key] or {}
      level = level[key]
    end
    key = decoded.column[at]
    if key == nil then
      key = NULL
    end
  end
  return level, key
end

local function descend(root, columns, coerce, ...)
  local found = root
  for i, decoded in ipairs(columns) do
    local value = select(i, ...)
    if coerce or math_type(value) == "float" then
      value = scalar.coerce(decoded.part, value)
    end
    found = found and found[value == nil and NULL or value]
  end
  return found
end

---Returns the function from the columns' values to what the tree has for them. It passes over further arguments.
local function finder(root, columns)
  if #columns == 0 then
    return function()
      return root[NULL]
    end
  elseif #columns == 1 then
    return function(value)
      return math_type(value) ~= "float" and root[value] or descend(root, columns, true, value)
    end
  end
  return function(...)
    if select("#", ...) < #columns then
      error(("%s is missing among the arguments"):format(columns[select("#", ...) + 1].part.path), 0)
    end
    return descend(root, columns, false, ...) or descend(root, columns, true, ...)
  end
end

---Returns the function from a key to its row's position; or else nil, and the position of a row whose key is repeated.
---@param columns rulesheet.Decoded[] They have no nulls.
---@param count integer
---@return (fun(...: any): integer?)?
---@return integer?
function lookup.key(columns, count)
  local root, only = {}, #columns == 1 and columns[1].column
  for at = 1, count do
    local level, key
    if only then
      level, key = root, only[at]
    else
      level, key = last_level(root, columns, at)
    end
    if level[key] then
      return nil, at
    end
    level[key] = at
  end
  return finder(root, columns)
end

---Parts the rows into groups that are equal in the columns. A group lists its rows' positions.
---@param columns rulesheet.Decoded[]
---@param count integer
---@return fun(...: any): integer[]? find
---@return integer[][] groups In the order of their first rows.
function lookup.groups(columns, count)
  local root, groups = {}, {}
  for at = 1, count do
    local level, key = last_level(root, columns, at)
    local group = level[key]
    if group then
      group[#group + 1] = at
    else
      level[key] = { at }
      groups[#groups + 1] = level[key]
    end
  end
  return finder(root, columns), groups
end

---Returns a function like that of `groups`, which is built on first use. With one column it leaves out nulls.
---@param columns rulesheet.Decoded[]
---@param count integer
---@return fun(...: any): integer[]?
function lookup.index(columns, count)
  local find
  return function(...)
    if #columns == 1 and ... == nil then
      return nil
    end
    find = find or lookup.groups(columns, count)
    return find(...)
  end
end

---Returns an iterator over the rows at some positions.
---@param rows rulesheet.Column
---@param positions? integer[]
---@return fun(): any
function lookup.each(rows, positions)
  local i = 0
  return function()
    i = i + 1
    local at = positions and positions[i]
    return at and rows[at]
  end
end

---Returns how many of the sorted values are at most the given one.
---@param sorted any[]
---@param value any
---@return integer
function lookup.reached(sorted, value)
  local low, high = 0, #sorted
  while low < high do
    local middle = (low + high + 1) // 2
    if sorted[middle] <= value then
      low = middle
    else
      high = middle - 1
    end
  end
  return low
end

return lookup
