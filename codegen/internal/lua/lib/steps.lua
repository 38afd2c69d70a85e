-- The numbered steps of a ladder or a chain.

local here = (...):match("^.*%.")
local refuse = require(here .. "refuse") ---@type rulesheet.refuse

---Sorts a group's positions by their steps, and returns the place among them of each step's number.
---@alias rulesheet.steps fun(group: integer[], numbers: rulesheet.Column, place: string): table<any, integer>

---@type rulesheet.steps
return function(group, numbers, place)
  table.sort(group, function(a, b)
    return numbers[a] < numbers[b]
  end)
  local places = {}
  for i, at in ipairs(group) do
    if places[numbers[at]] then
      refuse.damaged("a step is repeated", place)
    end
    places[numbers[at]] = i
  end
  return places
end
