-- Weighted draws.

local here = (...):match("^.*%.")
local frozen = require(here .. "frozen") ---@type rulesheet.frozen
local plan = require(here .. "plan") ---@type rulesheet.plan
local sampler = require(here .. "sampler") ---@type rulesheet.sampler

local CONTENT = frozen.CONTENT

local function check_prizes(t, prizes, entries)
  for at, row in ipairs(prizes.row) do
    local sound = row >= 1 and row <= t.count
    if sound and entries then
      local list, entry = entries[row], prizes.entry[at]
      sound = list and entry >= 1 and entry <= #list
    end
    if not sound then
      plan.refuse(t.name)
    end
  end
end

---Returns the function that makes a win of a prize.
local function dropper(rows, prizes, entries)
  local row_of, entry_of = prizes.row, prizes.entry
  if not entries then
    return function(prize, count)
      return { row = rows[row_of[prize]], count = count }
    end
  end
  return function(prize, count)
    return { row = rows[row_of[prize]], entry = entries[row_of[prize]][entry_of[prize]], count = count }
  end
end

---@type rulesheet.Meaning
return function(t, methods)
  local plans, prizes = plan.read(t.reader)
  local entries = t:role("pool.entries")
  check_prizes(t, prizes, entries)
  local draws, Pool = sampler(plans, prizes, dropper(t.rows, prizes, entries)), {}
  local meta = frozen.meta("rulesheet.Pool", { __index = Pool })

  function Pool:open(source)
    return draws.open(self[CONTENT], source)
  end

  function Pool:pick(source)
    return draws.pick(self[CONTENT], source)
  end

  local planned = 0
  methods.pool = t:by_group("pool", function()
    planned = planned + 1
    return setmetatable({ [CONTENT] = plans[planned] or plan.refuse(t.name) }, meta)
  end)
  if planned < #plans then
    plan.refuse(t.name)
  end
  if #t.part.rule.pool.parts > 0 then
    return
  end
  local whole = plans[1] or {}

  function methods.open(source)
    return draws.open(whole, source)
  end

  function methods.pick(source)
    return draws.pick(whole, source)
  end
end
