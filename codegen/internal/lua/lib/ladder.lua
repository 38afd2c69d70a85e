-- Steps whose thresholds rise with them.

local here = (...):match("^.*%.")
local lookup = require(here .. "lookup") ---@type rulesheet.lookup
local refuse = require(here .. "refuse") ---@type rulesheet.refuse
local scalar = require(here .. "scalar") ---@type rulesheet.scalar
local steps = require(here .. "steps") ---@type rulesheet.steps

---@type rulesheet.Meaning
return function(t, methods)
  local rows, numbers, thresholds = t.rows, t:role("ladder.step"), t:role("ladder.threshold")
  local step_part = t.part.rule["ladder.step"].parts[1]
  local find = t:by_group("ladder", function(group)
    local ladder = { positions = group, places = steps(group, numbers, t.name), thresholds = {} }
    for i, at in ipairs(group) do
      ladder.thresholds[i] = thresholds[at]
      if i > 1 and thresholds[at] < ladder.thresholds[i - 1] then
        refuse.damaged("a ladder's threshold falls", t.name)
      end
    end
    return ladder
  end)

  ---Makes a method of a function that gives a step's place in a ladder.
  local function search(place_of)
    return t:in_group("ladder", find, function(ladder, value)
      local at = ladder and ladder.positions[place_of(ladder, value)]
      return at and rows[at]
    end)
  end

  methods.at = search(function(ladder, value)
    return lookup.reached(ladder.thresholds, value)
  end)
  methods.next = search(function(ladder, value)
    return lookup.reached(ladder.thresholds, value) + 1
  end)
  methods.step = search(function(ladder, number)
    return ladder.places[scalar.coerce(step_part, number)]
  end)
end
