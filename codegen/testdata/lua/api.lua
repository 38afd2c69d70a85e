-- What a game can do with the sample's tables, and cannot, that the conformance suite does not ask.

local function read(path)
  return assert(io.open(path, "rb")):read("a")
end

local data, other = read("gamedata/tables.bytes"), read("event.snapshot")
local new_time = os.time
for _, name in ipairs({ "load", "loadfile", "dofile", "io", "os", "debug", "coroutine" }) do
  _G[name] = nil
end

local M = require("gamedata")
local t = M.load(data)

local function is(got, want)
  assert(got == want and math.type(got) == math.type(want), ("got %s, want %s"):format(got, want))
end

local function fails(words, call, ...)
  local ok, cause = pcall(call, ...)
  assert(not ok and cause:find(words, 1, true), ("got %s, want an error with: %s"):format(cause, words))
end

local function keys(of)
  local all = {}
  for key in pairs(of) do
    all[#all + 1] = tostring(key)
  end
  return table.concat(all, " ")
end

local sword, compound, high = t.items:must_get(1001), t.compounds:row(1), t.scalars:get("high")

-- Nothing can be changed, whether it has the key or not.
for _, case in ipairs({
  { t, "items" }, { t.items, "get" }, { sword, "name" }, { sword, "new" }, { sword, 1 }, { t.config, "max_level" },
  { compound.ids, 1 }, { compound.ids, 4 }, { compound.stock, 1002 }, { compound.price, "count" }, { compound.effect, "case" },
  { compound.resists, 1 }, { high.crit, "num" }, { high.huge, "bits" }, { t.moments:row(1).wait, "seconds" },
  { M.Rarity, "epic" },
  { t.drops:pool("chest"), "open" }, { t.forge:chain(), "run" }, { t.banners:pity(t.banners:row(1).id), "hard" },
}) do
  fails("read-only", function() case[1][case[2]] = 0 end)
  fails("protected metatable", setmetatable, case[1], nil)
end
fails("read-only", table.insert, compound.ids, 4)
fails("read-only", table.sort, compound.gear)

local copy = M.copy(compound)
copy.recipe[1].count = 9
is(compound.recipe[1].count, 1)
is(rawget(copy.effect, "case"), "cost")
is(rawget(copy.stock, 1002), 7)
is(rawget(rawget(M.copy(t.items), 1), "name"), "Sword")
is(rawget(rawget(M.copy(t), "config"), "max_level"), 60)

-- Collections work with the standard library.
is(#t.items, 3)
is(keys(t.items), "1 2 3")
is(keys(t.items:get(1002)), "id name rarity")
is(keys(M.Kind), "item box gold")
is(keys(t):sub(1, 13), "items scalars")
is(table.concat(compound.ids, "+"), "1+2+3")
is(select("#", table.unpack(compound.ids)), 3)
for _, outside in ipairs({ 0, -1, 4, 1.5, 0 / 0, math.maxinteger, "has" }) do
  is(compound.ids[outside], nil)
end
is(compound.ids[2.0], 2)
is(t.compounds:row(2).ids[1], nil)
is(#compound.bonus, 2)
is(compound.bonus[M.Element.wind], nil)
is(compound.resists:has(M.Element.wind), true)
is(compound.resists:has(M.Element.ice), false)
is(sword:upgrade_row(), t.items:row(2))

-- A mistaken call is an error, where a nil would pass for "no such row".
is(t.items:get(7), nil)
is(t.items:get(nil), nil)
is(t.items:get(1001.0), sword)
fails("items.id has the type int, and cannot be the string 1001", t.items.get, t.items, "1001")
fails("cannot be the string epic", t.items.by_rarity, t.items, "epic")
fails("compounds.bonus has the type enum, and cannot be the string fire", function() return compound.bonus.fire end)
fails("compounds.stock has the type int, and cannot be the string 1002", function() return compound.stock["1002"] end)
is(compound.stock[1002.0], 7)
fails("not the string wind", compound.resists.has, compound.resists, "wind")
fails("not the nil", compound.resists.has, compound.resists, M.Element.wnid)
fails("main.lua", function() return compound.resists.wind end)
fails("flags have no field wind", function() return compound.resists.wind end)
fails("below 2^53 if floats", M.pcg, 1, 2.0 ^ 53)
is(M.pcg(1, 2.0 ^ 53 - 1):next(), M.pcg(1, (1 << 53) - 1):next())
fails("call get with a colon", t.items.get, 1001)
fails("has no method 1001", function() return t.items[1001] end)
fails("the table items has no row with the key 7", t.items.must_get, t.items, 7)
fails("has 3 rows, and none at 0", t.items.row, t.items, 0)
fails("has 3 rows, and none at 4", t.items.row, t.items, 4)
fails("moments.at is missing", t.moments.get, t.moments, 0)
fails("it is argument 2", t.levels.at, t.levels, 100)
fails("cannot compare", t.ranks.at, t.ranks, "1")
fails("not a nil", M.load, nil)
fails("whole numbers", M.pcg, 1.5, 2)
fails("whole numbers", M.pcg, 1)
fails("from 0 to 2^64 - 1", M.uint64, "18446744073709551616")
fails("from 0 to 1", M.chance, 3, 2)
fails("above 0", M.decimal, 1, 0)
fails("64 bits", M.duration, 1 << 40)

-- Exact values compare with each other and with plain numbers.
is(t.scalars:get("low").mult, M.decimal(-25, 10))
is(high.huge, M.uint64(-1))
assert(high.huge > math.maxinteger and 0 < high.huge and high.huge < 2.0 ^ 64 and M.uint64("9223372036854775808") <= 2.0 ^ 63)
assert(high.huge > M.uint64("9223372036854775808") and high.huge >= high.huge)
fails("arithmetic", function() return high.huge + 1 end)
assert(high.crit > 0.33 and 1 > high.crit and high.crit <= M.decimal(1, 3))
is(t.ranks:at(0.1).name, "middle")
is(t.ranks:at(3).name, "high")
local moment = t.moments:row(2)
is(t.moments:get(-86400, -1), moment)
is(moment.wait.seconds, 1.5)
is(t.moments:row(1).wait.seconds, 5400)
is(moment.wait, M.duration(1.5))
is(tostring(moment.wait), "1.5s")
assert(moment.at < new_time() and moment.at >= -1 and moment.at < -0.5 and moment.wait > 1 and moment.at < math.huge)
fails("cannot compare", function() return moment.wait < moment.at end)

local source = M.pcg(1, 2)
source:next()
is(M.pcg(source:state()):next(), source:next())

-- Each load has its own rows.
local later = M.load(other)
assert(later:digest() ~= t:digest())
is(later.items:get(1001):upgrade_row(), later.items:get(1002))
assert(later.items:get(1002) ~= t.items:get(1002))

-- A lazy load meets a damaged table only when that is asked for. The constants are last in the file.
local damaged = data:sub(1, -2) .. "?"
fails("damaged snapshot: the checksum of the table config is wrong", M.load, damaged)
local lazy = M.load_lazy(damaged)
is(lazy:digest(), t:digest())
is(lazy.compounds:row(1).price:item_row().name, "Sword")
for _ = 1, 2 do
  fails("the checksum of the table config is wrong", function() return lazy.config end)
end
