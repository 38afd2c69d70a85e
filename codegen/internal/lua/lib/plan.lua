-- Reads and checks the plans of a table's pools.

local here = (...):match("^.*%.")
local refuse = require(here .. "refuse") ---@type rulesheet.refuse

---How one pool is opened: by each of its draws in turn.
---@alias rulesheet.Plan rulesheet.Draw[]

---One weighted choice.
---@class rulesheet.Draw
---@field rolls integer
---@field distinct boolean The rolls never pick a prize twice.
---@field miss integer The weight of no drop.
---@field total integer That and the prizes' weights.
---@field before integer How many of the table's prizes come before its own.
---@field size integer How many it has.
---@field pick? fun(source: rulesheet.Source): integer It is made for the first roll.

---All the prizes of a table, by their numbers.
---@class rulesheet.Prizes
---@field row integer[] From 1.
---@field entry integer[] From 1.
---@field weight integer[]
---@field least integer[]
---@field most integer[]
---@field opens integer[] The number of the plan to open in its place, or 0.

---@class rulesheet.plan
local plan = {}

---@param place string
function plan.refuse(place)
  refuse.damaged("a pool does not fit its rows", place)
end

local function read_draw(reader, prizes, plans)
  local rolls, miss, size = reader:int(), reader:int(), reader:count()
  local draw = { rolls = math.abs(rolls), distinct = rolls < 0, miss = miss, total = miss, before = #prizes.row, size = size }
  local sound = miss >= 0 and draw.rolls > 0 and (rolls > 0 or draw.rolls <= size)
  for at = draw.before + 1, draw.before + size do
    prizes.row[at], prizes.entry[at] = reader:int() + 1, reader:int() + 1
    local weight, least, most, opens = reader:int(), reader:int(), reader:int(), reader:int()
    prizes.weight[at], prizes.least[at], prizes.most[at], prizes.opens[at] = weight, least, most, opens
    draw.total = draw.total + weight
    sound = sound and weight > 0 and draw.total > 0 and opens >= 0 and opens <= plans
      and least >= 0 and most >= least and (most > 0 or draw.distinct)
  end
  if not sound or draw.total <= 0 then
    plan.refuse(reader.place)
  end
  return draw
end

---Returns how often the rolls pick a prize with that share of the weight, on average; at least, if they are distinct.
local function picks(draw, share)
  if not draw.distinct then
    return draw.rolls * share
  elseif draw.miss == 0 and draw.rolls == draw.size then
    return 1
  end
  return 1 - (1 - share) ^ draw.rolls
end

---Lists which plan opens which, and how many times on average.
local function openings(plans, prizes)
  local all = {}
  for from, draws in ipairs(plans) do
    for _, draw in ipairs(draws) do
      for at = draw.before + 1, draw.before + draw.size do
        if prizes.opens[at] > 0 then
          local count = prizes.least[at] / 2 + prizes.most[at] / 2
          all[#all + 1] = { from = from, to = prizes.opens[at], mean = picks(draw, prizes.weight[at] / draw.total) * count }
        end
      end
    end
  end
  return all
end

---Looks for proof that openings can multiply without end: a set of plans, each with a share, in which every plan
---opens at least its own share. The compiler has decided this exactly; the search in floats guards against a false file.
local function endless(plans, prizes)
  local ROUNDS, ROUNDING, LEAST = 200, 1e-14, 1e-100
  local nested, shares = openings(plans, prizes), {}
  for _, opening in ipairs(nested) do
    shares[opening.from] = 1
  end
  for round = 0, ROUNDS - 1 do
    local opened, shrunk = {}, false
    for _, opening in ipairs(nested) do
      opened[opening.from] = (opened[opening.from] or 0) + opening.mean * (shares[opening.to] or 0)
    end
    for i, share in pairs(shares) do
      if opened[i] < share * (1 - ROUNDING) then
        shares[i], shrunk = opened[i] >= LEAST and round <= ROUNDS // 2 and opened[i] or nil, true
      end
    end
    if not shrunk then
      return next(shares) ~= nil
    end
  end
  return false
end

---@param reader rulesheet.Reader
---@return rulesheet.Plan[]
---@return rulesheet.Prizes
function plan.read(reader)
  local plans, prizes = {}, { row = {}, entry = {}, weight = {}, least = {}, most = {}, opens = {} }
  local count = reader:count()
  local function read_one()
    return read_draw(reader, prizes, count)
  end
  for i = 1, count do
    plans[i] = reader:list(read_one)
  end
  if endless(plans, prizes) then
    refuse.damaged("a pool opens itself without end", reader.place)
  end
  return plans, prizes
end

return plan
