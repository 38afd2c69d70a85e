-- Times the loader that the first argument names, in CPU time. A second argument has it read each row's price too.

local function read(path)
  local file = assert(io.open(path, "rb"))
  local data = file:read("a")
  file:close()
  return data
end

---Each reads its files. It returns what makes tables of them, and what adds up their prices.
local loaders = {}

function loaders.rulesheet()
  local items, data = require("items"), read("items/tables.bytes")
  return function()
    return items.load(data).Items0
  end, function(t)
    local sum = 0
    for row in t:all() do
      sum = sum + t:get(row.id).price
    end
    return sum
  end
end

local function sum_prices(rows)
  local sum = 0
  for id in pairs(rows) do
    sum = sum + rows[id].price
  end
  return sum
end

---Luban's data as Lua source, which the host compiles and runs.
function loaders.tables()
  local items, categories = read("lua-lua-data/items0.lua"), read("lua-lua-data/categories.lua")
  return function()
    assert(load(categories))()
    return assert(load(items))()
  end, sum_prices
end

---Luban generates no JSON loader for Lua. This is the least that one would do, with a parser written in C.
function loaders.json()
  local cjson, items, categories = require("cjson"), read("lua-bin-data/items0.json"), read("lua-bin-data/categories.json")
  local function by_id(text)
    local rows = {}
    for _, row in ipairs(cjson.decode(text)) do
      rows[row.id] = row
    end
    return rows
  end
  return function()
    by_id(categories)
    return by_id(items)
  end, sum_prices
end

local make, prices = loaders[arg[1]]()

local function time_one()
  collectgarbage()
  local start = os.clock()
  local tables = make()
  local loaded = os.clock()
  local sum = prices(tables)
  return (arg[2] and os.clock() or loaded) - start, sum
end

local first, sum = time_one()
local later = { (time_one()), (time_one()), (time_one()) }
table.sort(later)
print(('{"first": %f, "median": %f, "prices": %d}'):format(first, later[2], sum))
