-- Arithmetic that takes Lua's integers as unsigned, and pairs of them as the halves of 128 bits.

local ult = math.ult

---@class rulesheet.unsigned
local unsigned = {}

---Returns the upper half of a product. The lower is `a * b`.
---@param a integer
---@param b integer
---@return integer
function unsigned.high(a, b)
  local a1, a0, b1, b0 = a >> 32, a & 0xffffffff, b >> 32, b & 0xffffffff
  local middle = a1 * b0 + (a0 * b0 >> 32)
  return a1 * b1 + (middle >> 32) + (a0 * b1 + (middle & 0xffffffff) >> 32)
end

---@param a integer
---@param b integer
---@return integer high
---@return integer low
function unsigned.product(a, b)
  return unsigned.high(a, b), a * b
end

---@param high integer
---@param low integer
---@param n integer
---@return integer high
---@return integer low
function unsigned.plus(high, low, n)
  return ult(low + n, low) and high + 1 or high, low + n
end

---@param high integer
---@param low integer
---@param other_high integer
---@param other_low integer
---@return integer order It is -1, 0 or 1.
function unsigned.compare(high, low, other_high, other_low)
  if high ~= other_high then
    return ult(high, other_high) and -1 or 1
  end
  return ult(low, other_low) and -1 or low == other_low and 0 or 1
end

---@param high integer It is below the divisor, so that the quotient fits.
---@param low integer
---@param divisor integer
---@return integer quotient
---@return integer remainder
function unsigned.divide(high, low, divisor)
  if high == 0 and low >= 0 and divisor > 0 then
    return low // divisor, low % divisor
  end
  for _ = 1, 64 do
    local carried = high < 0
    high, low = high << 1 | low >> 63, low << 1
    if carried or not ult(high, divisor) then
      high, low = high - divisor, low | 1
    end
  end
  return low, high
end

---Divides 128 bits, whose quotient may need them all.
---@param high integer
---@param low integer
---@param divisor integer
---@return integer high
---@return integer low
---@return integer remainder
function unsigned.divide_wide(high, low, divisor)
  local upper, carried = unsigned.divide(0, high, divisor)
  return upper, unsigned.divide(carried, low, divisor)
end

---Writes a number in decimal.
---@param high integer
---@param low integer
---@return string
function unsigned.digits(high, low)
  if high == 0 and low >= 0 then
    return ("%d"):format(low)
  end
  local upper, lower, last = unsigned.divide_wide(high, low, 1000000000000000000)
  return ("%s%018d"):format(unsigned.digits(upper, lower), last)
end

---Returns the greatest common divisor of a number of either sign and one that is not negative.
---@param a integer
---@param b integer
---@return integer
function unsigned.gcd(a, b)
  while b ~= 0 do
    a, b = b, a % b
  end
  return a
end

return unsigned
