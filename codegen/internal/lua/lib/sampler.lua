-- Opens a table's pools. Replays depend on every detail here.

local here = (...):match("^.*%.")
local alias = require(here .. "alias") ---@type rulesheet.alias
local random = require(here .. "random") ---@type rulesheet.random

local below = random.below

---What is left to do of a plan that is being opened. Nesting is kept in these, so no depth overflows Lua's stack.
---@class rulesheet.Frame
---@field plan rulesheet.Plan
---@field openings integer
---@field due integer The position of the draw to make next.
---@field rolled integer How many of its rolls are made.
---@field outer? rulesheet.Frame
---@field picked? table<integer, boolean> The prizes that those rolls have used up, if they are distinct.
---@field left? integer The weight that remains.

---@class rulesheet.Sampler
---@field open fun(plan: rulesheet.Plan, source: rulesheet.Source): fun(): table?
---@field pick fun(plan: rulesheet.Plan, source: rulesheet.Source): table?

local function push(outer, plan, openings)
  return plan[1] and { plan = plan, openings = openings, due = 1, rolled = 0, outer = outer } or outer
end

---Moves on from a roll, and returns the frame that has the next one.
local function advance(frame)
  frame.rolled = frame.rolled + 1
  if frame.rolled == frame.plan[frame.due].rolls then
    frame.rolled, frame.due = 0, frame.due + 1
    if not frame.plan[frame.due] then
      frame.due, frame.openings = 1, frame.openings - 1
    end
  end
  -- A frame is gone before its last roll nests, so a loop takes no room.
  if frame.openings == 0 then
    return frame.outer
  end
  return frame
end

---@alias rulesheet.MakeDrop fun(prize: integer, count: integer): table
---@alias rulesheet.sampler fun(plans: rulesheet.Plan[], prizes: rulesheet.Prizes, drop: rulesheet.MakeDrop): rulesheet.Sampler

---@type rulesheet.sampler
return function(plans, prizes, drop)
  local weights, least, most, opens = prizes.weight, prizes.least, prizes.most, prizes.opens

  ---Returns a prize's number, or nil for no drop.
  local function roll(draw, source)
    if not draw.pick then
      local own = table.move(weights, draw.before + 1, draw.before + draw.size, 1, {})
      own[draw.size + 1] = draw.miss > 0 and draw.miss or nil
      draw.pick = alias(own)
    end
    local at = draw.pick(source)
    return at <= draw.size and draw.before + at or nil
  end

  local function roll_distinct(draw, source, frame)
    if frame.rolled == 0 then
      frame.picked, frame.left = {}, draw.total
    end
    local point, picked = below(source, frame.left), frame.picked
    for prize = draw.before + 1, draw.before + draw.size do
      if not picked[prize] then
        if point < weights[prize] then
          picked[prize], frame.left = true, frame.left - weights[prize]
          return prize
        end
        point = point - weights[prize]
      end
    end
  end

  local function count_of(prize, source)
    if not prize then
      return 0
    end
    local count, spread = least[prize], most[prize] - least[prize]
    return spread == 0 and count or count + below(source, spread + 1)
  end

  ---Rolls until something is won. Returns that, and the frame to go on with.
  local function run(frame, source)
    while frame do
      local draw = frame.plan[frame.due]
      local prize = (draw.distinct and roll_distinct or roll)(draw, source, frame)
      local count = count_of(prize, source)
      frame = advance(frame)
      if count > 0 and opens[prize] == 0 then
        return drop(prize, count), frame
      elseif count > 0 then
        frame = push(frame, plans[opens[prize]], count)
      end
    end
  end

  local function open(plan, source)
    local frame = push(nil, plan, 1)
    return function()
      local won
      won, frame = run(frame, source)
      return won
    end
  end

  local function pick(plan, source)
    local draw = plan[1]
    -- Most pools are one roll of one draw, which needs no frame.
    if not draw or plan[2] or draw.rolls > 1 or draw.distinct then
      return (run(push(nil, plan, 1), source))
    end
    local prize = roll(draw, source)
    local count = count_of(prize, source)
    if count == 0 then
      return nil
    elseif opens[prize] == 0 then
      return drop(prize, count)
    end
    return (run(push(nil, plans[opens[prize]], count), source))
  end

  return { open = open, pick = pick }
end
