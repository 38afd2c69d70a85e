-- Values that cannot be changed. Lua guards only the keys that a table lacks, so each such
-- value has one key, which no caller can spell, and gives all else through its metatable.

---@class rulesheet.frozen
local frozen = {}

---The key under which a frozen value has its content.
local CONTENT = {}
frozen.CONTENT = CONTENT

local function refuse_change(_, key)
  error(("cannot set %s: the tables are read-only"):format(tostring(key)), 2)
end

---Makes a metatable refuse changes, to its values and to itself.
---@param name string What `getmetatable` gives in its place, and what errors call its values.
---@param meta table
---@return table meta
function frozen.meta(name, meta)
  meta.__name, meta.__metatable, meta.__newindex = name, name, refuse_change
  return meta
end

---Returns the metatable of values whose content is a table of fields.
---@param name string
---@param methods table<string, function>
---@param meta table The other metamethods.
---@return table meta
function frozen.class(name, methods, meta)
  function meta.__index(self, key)
    return self[CONTENT][key] or methods[key]
  end
  return frozen.meta(name, meta)
end

---Returns a function that gives the one value of a class with that key, so that `==` compares
---such values, and they can be the keys of a table.
---@param meta table
---@return fun(key: string|integer, fields: table): any
function frozen.interned(meta)
  local values = setmetatable({}, { __mode = "v" })
  return function(key, fields)
    local value = values[key]
    if not value then
      value = setmetatable({ [CONTENT] = fields }, meta)
      values[key] = value
    end
    return value
  end
end

---Gives a metatable `<` and `<=`.
---@param meta table
---@param compare fun(a: any, b: any): integer Gives -1, 0 or 1.
---@return table meta
function frozen.ordered(meta, compare)
  function meta.__lt(a, b)
    return compare(a, b) < 0
  end
  function meta.__le(a, b)
    return compare(a, b) <= 0
  end
  return meta
end

---Orders two numbers. Nothing is below or equal to a NaN, and nor is it to them.
---@param a number
---@param b number
---@return integer
function frozen.compare(a, b)
  return a < b and -1 or a == b and 0 or 1
end

---Raises the error for two values that have no order.
---@param a any
---@param b any
function frozen.incomparable(a, b)
  error(("cannot compare %s with %s"):format(tostring(a), tostring(b)), 4)
end

---Returns a function for `__pairs`, which gives the names in order, each with its value. It leaves out nulls.
---@param names any[]
---@return fun(self: table): fun(): any, any
function frozen.pairs_of(names)
  return function(self)
    local at = 0
    return function()
      while at < #names do
        at = at + 1
        local value = self[names[at]]
        if value ~= nil then
          return names[at], value
        end
      end
    end
  end
end

---Returns an object that has those members.
---@param name string
---@param members table
---@param meta? table The other metamethods.
---@return any
function frozen.object(name, members, meta)
  meta = meta or {}
  meta.__index = members
  return setmetatable({}, frozen.meta(name, meta))
end

return frozen
