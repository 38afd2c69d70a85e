-- Exact numbers: decimals and chances.

local here = (...):match("^.*%.")
local frozen = require(here .. "frozen") ---@type rulesheet.frozen
local random = require(here .. "random") ---@type rulesheet.random
local unsigned = require(here .. "unsigned") ---@type rulesheet.unsigned

local CONTENT, abs = frozen.CONTENT, math.abs
local DECIMAL, CHANCE = "rulesheet.Decimal", "rulesheet.Chance"

---An exact number. Equal ones of a class are `==`, and `<` and `<=` take plain numbers too.
---@class rulesheet.Decimal
---@field num integer The numerator, in lowest terms.
---@field den integer The denominator, above 0.
local Decimal = {}

---Returns the nearest float.
---@return number
function Decimal:float()
  local num, den = self.num, self.den
  if abs(num) >> 53 == 0 and den >> 53 == 0 then
    return num / den
  end
  -- Divide to more bits than a float has, and let the last say whether any were left, so that it is rounded once.
  local bits, left = unsigned.divide(0, abs(num), den)
  local scale = num < 0 and -1.0 or 1.0
  while bits >> 61 == 0 do
    local bit = math.ult(left << 1, den) and 0 or 1
    bits, left, scale = bits << 1 | bit, (left << 1) - bit * den, scale / 2
  end
  return abs((bits | (left ~= 0 and 1 or 0)) + 0.0) * scale
end

---Returns this times n, rounded down; or nil if that passes 64 bits.
---@param n integer
---@return integer?
function Decimal:times(n)
  local whole = math.type(n) and math.tointeger(n) or error(("%s is not a whole number"):format(tostring(n)), 2)
  local num, den = self.num, self.den
  local negative = (num < 0) ~= (whole < 0)
  local high, low = unsigned.product(abs(num), abs(whole))
  if negative then
    high, low = unsigned.plus(high, low, den - 1)
  end
  if not math.ult(high, den) then
    return nil
  end
  local size = unsigned.divide(high, low, den)
  if size < 0 and not (negative and size == math.mininteger) then
    return nil
  end
  return negative and -size or size
end

---An exact probability, from 0 to 1.
---@class rulesheet.Chance: rulesheet.Decimal
local Chance = { float = Decimal.float, times = Decimal.times }

---Returns true with exactly this chance. A chance of 0 or 1 takes no number from the source.
---@param source rulesheet.Source
---@return boolean
function Chance:roll(source)
  local fields = self[CONTENT]
  return random.below(source, fields.den) < fields.num
end

---Returns nothing for a value that is not exact.
local function terms(value)
  local name = getmetatable(value)
  if name == DECIMAL or name == CHANCE then
    return value[CONTENT].num, value[CONTENT].den
  elseif math.type(value) == "integer" then
    return value, 1
  end
end

local function compare(a, b)
  local a_num, a_den = terms(a)
  local b_num, b_den = terms(b)
  -- The float 0.1 is meant as the decimal 0.1, which it is nearest to.
  if math.type(a) == "float" then
    return frozen.compare(a, b:float())
  elseif math.type(b) == "float" then
    return frozen.compare(a:float(), b)
  elseif not a_num or not b_num then
    frozen.incomparable(a, b)
  elseif (a_num < 0) ~= (b_num < 0) then
    return frozen.compare(a_num, b_num)
  end
  local high, low = unsigned.product(abs(a_num), b_den)
  local order = unsigned.compare(high, low, unsigned.product(abs(b_num), a_den))
  return a_num < 0 and -order or order
end

local function as_fraction(self)
  return self.den == 1 and ("%d"):format(self.num) or ("%d/%d"):format(self.num, self.den)
end

---Writes all the digits, or a fraction if they never end.
local function as_digits(self)
  local den = self.den
  local odd = den // (den & -den)
  while odd % 5 == 0 do
    odd = odd // 5
  end
  if odd > 1 or den == 1 then
    return as_fraction(self)
  end
  local digit, left = unsigned.divide(0, abs(self.num), den)
  local pieces = { self.num < 0 and "-" or "", digit, "." }
  while left ~= 0 do
    digit, left = unsigned.divide(unsigned.high(left, 10), left * 10, den)
    pieces[#pieces + 1] = digit
  end
  return table.concat(pieces)
end

local function maker(name, methods, spell)
  local intern = frozen.interned(frozen.class(name, methods, frozen.ordered({ __tostring = spell }, compare)))
  return function(num, den)
    local divisor = unsigned.gcd(num, den)
    num, den = num // divisor, den // divisor
    return intern(("jj"):pack(num, den), { num = num, den = den })
  end
end

local new_decimal, new_chance = maker(DECIMAL, Decimal, as_digits), maker(CHANCE, Chance, as_fraction)

local function are_terms(num, den)
  return math.type(num) == "integer" and math.type(den) == "integer" and den > 0
end

---@class rulesheet.fraction
local fraction = {}

---Returns num/den: `decimal(25, 10)` is 2.5.
---@param num integer
---@param den integer Above 0.
---@return rulesheet.Decimal
function fraction.decimal(num, den)
  if not are_terms(num, den) then
    error("a decimal needs two integers, the second above 0", 2)
  end
  return new_decimal(num, den)
end

---Returns the chance num/den.
---@param num integer From 0 to den.
---@param den integer Above 0.
---@return rulesheet.Chance
function fraction.chance(num, den)
  if not are_terms(num, den) or num < 0 or num > den then
    error("a chance needs two integers that make a fraction from 0 to 1", 2)
  end
  return new_chance(num, den)
end

return fraction
