-- Tests the library against the vectors of docs/draws.md, which are in the folder that the argument names.

local M = require("gamedata")
local function lib(name) return require("gamedata.lib." .. name) end

local word

local function int() return math.tointeger(tonumber(word())) end
local function bits() return lib("uint64").bits(M.uint64(word())) end
local function chance() return M.chance(int(), int()) end
local function unsigned(n) return tostring(M.uint64(n)) end
local function flag(set) return set and 1 or 0 end

local function counted(write, iterator)
  local parts = {}
  for value in iterator do
    parts[#parts + 1] = " " .. write(value)
  end
  return #parts .. table.concat(parts)
end

---Returns the first plan, and its sampler. A win is its text.
local function pool()
  local reader = { int = int, count = int }
  function reader:list(read)
    local list = {}
    for i = 1, int() do
      list[i] = read(self)
    end
    return list
  end
  local plans, prizes = lib("plan").read(reader)
  return plans[1], lib("sampler")(plans, prizes, function(prize, count) return prizes.row[prize] - 1 .. " " .. count end)
end

---Returns the methods that a meaning gives a table of one group, whose rows are their own positions.
local function methods(meaning, count, roles)
  local rows, made = {}, {}
  for i = 1, count do
    rows[i] = i
  end
  lib(meaning)({
    rows = rows,
    part = { rule = { ["chain.step"] = { parts = {} } } },
    position = function() return 1 end,
    role = function(_, name) return roles[name:match("%.(.*)")] end,
    by_group = function(_, _, build) return build(table.move(rows, 1, count, 1, {})) end,
  }, made)
  return made
end

local function counting(object, method)
  local count = int()
  return function(source)
    local hit
    hit, count = object[method](object, source, count)
    return flag(hit) .. " " .. count
  end
end

---Each reads a case's inputs, and returns what makes one call.
local calls = {}

function calls.pcg()
  return function(source) return unsigned(source:next()) end
end

function calls.below()
  local n = bits()
  return function(source) return unsigned(lib("random").below(source, n)) end
end

function calls.chance()
  local of = chance()
  return function(source) return flag(of:roll(source)) end
end

function calls.open()
  local plan, sampler = pool()
  return function(source) return counted(tostring, sampler.open(plan, source)) end
end

function calls.pick()
  local plan, sampler = pool()
  return function(source)
    local win = sampler.pick(plan, source)
    return win and "1 " .. win or "0"
  end
end

function calls.chain()
  local count, roles = int(), { step = {}, chance = {}, fallback = {} }
  for i = 1, count do
    roles.step[i], roles.chance[i] = int(), chance()
    local fallback = int()
    roles.fallback[i] = fallback ~= 0 and fallback or nil
  end
  local chain = methods("chain", count, roles).chain
  return function(source)
    return counted(function(attempt) return roles.step[attempt.row] .. " " .. flag(attempt.passed) end, chain:run(source))
  end
end

function calls.pity()
  local roles = { base = { chance() }, softFrom = { int() }, softStep = { chance() }, hard = { int() } }
  return counting(methods("pity", 1, roles).pity(), "pull")
end

function calls.featured()
  return counting(methods("pity", 1, { featured = { chance() }, guarantee = { int() } }).featured(), "roll")
end

for name, prepare in pairs(calls) do
  local cases = 0
  for line in io.lines(arg[1] .. "/" .. name .. ".txt") do
    local seeds, inputs, want = line:match("^(%d.-) | (.-) | (.*)$")
    if seeds then
      word = (seeds .. " " .. inputs):gmatch("%S+")
      local source, times, results = M.pcg(M.uint64(word()), M.uint64(word())), int(), {}
      local call = prepare()
      for i = 1, times do
        results[i] = call(source)
      end
      local got = table.concat(results, " ") .. " | " .. unsigned(source:next())
      assert(got == want, ("%s.txt: %s\ngives %s"):format(name, line, got))
      cases = cases + 1
    end
  end
  assert(cases > 0, name)
end
