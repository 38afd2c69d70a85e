-- Picks one of n weights in constant time, by Walker's alias method in whole numbers. There are n columns, each
-- `total` high. A column belongs to its own weight below its cut, and to one other weight from there up.
-- Replays depend on every detail here.

local here = (...):match("^.*%.")
local random = require(here .. "random") ---@type rulesheet.random
local unsigned = require(here .. "unsigned") ---@type rulesheet.unsigned

local ult, high_of = math.ult, unsigned.high

---Returns the columns' height, their cuts, and the weights above the cuts.
local function fill(weights)
  local n, divisor, total = #weights, 0, 0
  for _, weight in ipairs(weights) do
    divisor, total = unsigned.gcd(divisor, weight), total + weight
  end
  total = total // divisor
  -- The cells that each weight has left may need 128 bits.
  local cuts, others, highs, lows, short, tall = {}, {}, {}, {}, {}, {}
  local function is_short(i)
    return highs[i] == 0 and ult(lows[i], total)
  end
  for i, weight in ipairs(weights) do
    cuts[i], others[i] = total, i
    highs[i], lows[i] = unsigned.product(weight // divisor, n)
    table.insert(is_short(i) and short or tall, i)
  end
  while #short > 0 do
    local s, t = table.remove(short), tall[#tall]
    local given = total - lows[s]
    cuts[s], others[s] = lows[s], t
    highs[t], lows[t] = highs[t] - (ult(lows[t], given) and 1 or 0), lows[t] - given
    if is_short(t) then
      table.insert(short, table.remove(tall))
    end
  end
  return total, cuts, others
end

local function only_one()
  return 1
end

---Takes positive weights whose sum is below 2^63, and returns the function that picks one's position.
---@alias rulesheet.alias fun(weights: integer[]): fun(source: rulesheet.Source): integer

---@type rulesheet.alias
return function(weights)
  local n = #weights
  if n == 1 then
    return only_one
  end
  local total, cuts, others = fill(weights)
  if high_of(n, total) ~= 0 then
    return function(source)
      local column = random.below(source, n) + 1
      return random.below(source, total) < cuts[column] and column or others[column]
    end
  end
  local cells = n * total
  local surplus = random.surplus(cells)
  return function(source)
    local number = source:next()
    while ult(number * cells, surplus) do
      number = source:next()
    end
    -- The column and the height are the two digits of one number below `cells`.
    local column = high_of(number, n) + 1
    return high_of(number * n, total) < cuts[column] and column or others[column]
  end
end
