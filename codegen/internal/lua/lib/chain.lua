-- Upgrades that are tried in turn.

local here = (...):match("^.*%.")
local frozen = require(here .. "frozen") ---@type rulesheet.frozen
local refuse = require(here .. "refuse") ---@type rulesheet.refuse
local scalar = require(here .. "scalar") ---@type rulesheet.scalar
local steps = require(here .. "steps") ---@type rulesheet.steps

local CONTENT = frozen.CONTENT

local function reachable(links, from)
  local seen, waiting = { [from] = true }, { from }
  while #waiting > 0 do
    for _, to in ipairs(links[table.remove(waiting)]) do
      if not seen[to] then
        seen[to] = true
        table.insert(waiting, to)
      end
    end
  end
  return seen
end

---Reports whether a run can come to a step from which there is no end.
local function stuck(chain)
  local over, forward, backward = #chain.chances + 1, {}, {}
  for place = 1, over do
    forward[place], backward[place] = {}, {}
  end
  local function link(from, to)
    table.insert(forward[from], to)
    table.insert(backward[to], from)
  end
  for place, chance in ipairs(chain.chances) do
    if chance.num > 0 then
      link(place, place + 1)
    end
    if chance.num < chance.den then
      link(place, chain.fallbacks[place] or over)
    end
  end
  local ends = reachable(backward, over)
  for place in pairs(reachable(forward, 1)) do
    if not ends[place] then
      return true
    end
  end
  return false
end

local function row_at(chain, place)
  local at = chain.positions[place]
  return at and chain.rows[at]
end

---Returns an attempt at the step in a place, and the place of the next.
local function attempt(chain, source, place)
  local passed = chain.chances[place]:roll(source)
  local after = passed and place + 1 or chain.fallbacks[place]
  return { row = row_at(chain, place), passed = passed, next = row_at(chain, after) }, after
end

local Chain = {}
local meta = frozen.meta("rulesheet.Chain", { __index = Chain })

function Chain:first()
  return row_at(self[CONTENT], 1)
end

function Chain:step(number)
  local chain = self[CONTENT]
  return row_at(chain, chain.places[scalar.coerce(chain.step_part, number)])
end

function Chain:try(source, number)
  local chain = self[CONTENT]
  local place = chain.places[scalar.coerce(chain.step_part, number)]
  return place and (attempt(chain, source, place))
end

function Chain:run(source)
  local chain, place = self[CONTENT], 1
  return function()
    local made
    if chain.positions[place] then
      made, place = attempt(chain, source, place)
    end
    return made
  end
end

---@type rulesheet.Meaning
return function(t, methods)
  local numbers, chances, fallbacks = t:role("chain.step"), t:role("chain.chance"), t:role("chain.fallback") or {}
  methods.chain = t:by_group("chain", function(group)
    local chain = { rows = t.rows, positions = group, places = steps(group, numbers, t.name), chances = {}, fallbacks = {} }
    chain.step_part = t.part.rule["chain.step"].parts[1]
    for place, at in ipairs(group) do
      chain.chances[place], chain.fallbacks[place] = chances[at], chain.places[fallbacks[at]]
      if fallbacks[at] and not chain.fallbacks[place] then
        refuse.damaged("a chain falls back to a step that it lacks", t.name)
      end
    end
    if stuck(chain) then
      refuse.damaged("a chain can never end", t.name)
    end
    return setmetatable({ [CONTENT] = chain }, meta)
  end)
end
