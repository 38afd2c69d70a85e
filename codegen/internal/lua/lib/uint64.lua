local here = (...):match("^.*%.")
local frozen = require(here .. "frozen") ---@type rulesheet.frozen
local unsigned = require(here .. "unsigned") ---@type rulesheet.unsigned

---A `uint64` of 2^63 or more, which Lua's own integers would show as negative. It has `==`, `<`, `<=` and `tostring`.
---@class rulesheet.Uint64
---@field bits integer The same 64 bits, for `math.ult`, `string.pack` and the bitwise operators.

---@class rulesheet.uint64
local uint64 = {}

local NAME = "rulesheet.Uint64"

---Orders a Uint64 and any value.
local function compare_large(large, other)
  if getmetatable(other) == NAME then
    return frozen.compare(large.bits, other.bits)
  elseif other < 2.0 ^ 63 then
    return 1
  end
  -- A float of this size is whole, and the difference is exact.
  return frozen.compare(large.bits, other - 2.0 ^ 64)
end

local meta = frozen.ordered({}, function(a, b)
  if getmetatable(a) == NAME then
    return compare_large(a, b)
  end
  return a ~= a and 1 or -compare_large(b, a)
end)

function meta.__tostring(self)
  return unsigned.digits(0, self.bits)
end

local intern = frozen.interned(frozen.class(NAME, {}, meta))

---@param bits integer
---@return integer|rulesheet.Uint64
function uint64.of_bits(bits)
  return bits >= 0 and bits or intern(bits, { bits = bits })
end

---Reports whether a number is a float of 2^53 or more, as a JSON library makes of a long id or seed.
---@param number number
---@return boolean
function uint64.may_be_rounded(number)
  return math.type(number) == "float" and math.abs(number) >= 2.0 ^ 53
end

---Returns nil for a value that is neither an exact whole number nor a Uint64.
---@param value any
---@return integer?
function uint64.bits(value)
  if getmetatable(value) == NAME then
    return value.bits
  end
  return math.type(value) and not uint64.may_be_rounded(value) and math.tointeger(value) or nil
end

---Returns the value that a `uint64` column has for those decimal digits, or for an integer's 64 bits.
---@param value string|integer
---@return integer|rulesheet.Uint64
function uint64.new(value)
  local bits = uint64.bits(value)
  local digits = type(value) == "string" and value:match("^0*(%d+)$")
  if digits and (#digits < 20 or #digits == 20 and digits <= "18446744073709551615") then
    bits = 0
    for digit in digits:gmatch(".") do
      bits = bits * 10 + tonumber(digit)
    end
  end
  if not bits then
    error(("%s is neither an integer nor the digits of a number from 0 to 2^64 - 1"):format(tostring(value)), 2)
  end
  return uint64.of_bits(bits)
end

return uint64
