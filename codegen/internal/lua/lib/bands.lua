-- Ranges of values. A band's missing end is open.

local here = (...):match("^.*%.")
local lookup = require(here .. "lookup") ---@type rulesheet.lookup
local refuse = require(here .. "refuse") ---@type rulesheet.refuse
local time = require(here .. "time") ---@type rulesheet.time
local view = require(here .. "view") ---@type rulesheet.view

---Returns the function that reports whether a value is not past the end of the band at a position.
local function reach(t)
  local written, exclusive = t:role("bands.to"), t.part.rule["bands.exclusive"]
  local ends = written
  if not exclusive and t.part.rule["bands.to"].parts[1].kind == "date" then
    -- Any time of the last day is in the band.
    exclusive = true
    ends = view.lazy(function(at)
      return written[at] and time.day_after(written[at])
    end)
  end
  return function(at, value)
    local to = ends[at]
    return not to or value < to or not exclusive and value <= to
  end
end

---Returns a group's bands in order, with their starts. One that has no start is kept apart, as `open`.
local function sorted(t, group, starts, reaches)
  local bands = { positions = {}, starts = {} }
  for _, at in ipairs(group) do
    if starts[at] then
      table.insert(bands.positions, at)
    elseif bands.open then
      refuse.damaged("two bands overlap", t.name)
    else
      bands.open = at
    end
  end
  table.sort(bands.positions, function(a, b)
    return starts[a] < starts[b]
  end)
  for i, at in ipairs(bands.positions) do
    local before = bands.positions[i - 1] or bands.open
    if before and reaches(before, starts[at]) then
      refuse.damaged("two bands overlap", t.name)
    end
    bands.starts[i] = starts[at]
  end
  return bands
end

---@type rulesheet.Meaning
return function(t, methods)
  local rows, starts, reaches = t.rows, t:role("bands.from"), reach(t)
  local overlaps = t.part.rule["bands.overlaps"]
  local find = t:by_group("bands", function(group)
    for _, at in ipairs(group) do
      if starts[at] and not reaches(at, starts[at]) then
        refuse.damaged("a band holds nothing", t.name)
      end
    end
    return overlaps and group or sorted(t, group, starts, reaches)
  end)

  if overlaps then
    methods.all_at = t:in_group("bands", find, function(group, value)
      local holding = {}
      for _, at in ipairs(group or {}) do
        if (not starts[at] or starts[at] <= value) and reaches(at, value) then
          holding[#holding + 1] = at
        end
      end
      return lookup.each(rows, holding)
    end)
    return
  end
  methods[t.part.rule.ladder and "band_at" or "at"] = t:in_group("bands", find, function(bands, value)
    local at = bands and (bands.positions[lookup.reached(bands.starts, value)] or bands.open)
    return at and reaches(at, value) and rows[at] or nil
  end)
end
