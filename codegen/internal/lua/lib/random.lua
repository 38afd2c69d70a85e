-- Sources of random numbers. Replays depend on every detail here.

local here = (...):match("^.*%.")
local uint64 = require(here .. "uint64") ---@type rulesheet.uint64
local unsigned = require(here .. "unsigned") ---@type rulesheet.unsigned

local ult, high_of = math.ult, unsigned.high

---What draws take their numbers from.
---@class rulesheet.Source
---@field next fun(self: rulesheet.Source): integer Returns 64 random bits.

---Go's `rand.PCG`.
---@class rulesheet.Pcg: rulesheet.Source
---@field package high integer
---@field package low integer
local Pcg = {}
local pcg_meta = { __name = "rulesheet.Pcg", __index = Pcg }

---Returns the next 64 bits. Half of the time they make a negative integer.
---@return integer
function Pcg:next()
  local was = self.low
  local product = was * 0x4385df649fccf645
  local low = product + 0x14057b7ef767814f
  local high = high_of(was, 0x4385df649fccf645) + self.high * 0x4385df649fccf645 + was * 0x2360ed051fc65da4 + 0x5851f42d4c957f2d
  if ult(low, product) then
    high = high + 1
  end
  self.high, self.low = high, low
  high = (high ~ high >> 32) * 0xda942042e4dd58b5
  return (high ~ high >> 48) * (low | 1)
end

---Returns the seeds of a source that goes on from here, for a saved game.
---@return integer seed1
---@return integer seed2
function Pcg:state()
  return self.high, self.low
end

---@class rulesheet.random
local random = {}

---Returns the source that Go's `rand.NewPCG` gives. A negative seed stands for its 64 bits.
---@param seed1 integer|rulesheet.Uint64
---@param seed2 integer|rulesheet.Uint64
---@return rulesheet.Pcg
function random.pcg(seed1, seed2)
  local high, low = uint64.bits(seed1), uint64.bits(seed2)
  if not high or not low then
    error(("the seeds must be two whole numbers, below 2^53 if floats; %s and %s are not"):format(tostring(seed1), tostring(seed2)), 2)
  end
  return setmetatable({ high = high, low = low }, pcg_meta)
end

---Returns 2^64 mod n: how many of a source's numbers a pick below n draws again.
---@param n integer
---@return integer
function random.surplus(n)
  local _, remainder = unsigned.divide(0, -n, n)
  return remainder
end

---Returns one of 0 to n - 1, each exactly as likely. Both are unsigned.
---@param source rulesheet.Source
---@param n integer
---@return integer
function random.below(source, n)
  if n == 1 then
    return 0
  end
  local number = source:next()
  while ult(number * n, n) and ult(number * n, random.surplus(n)) do
    number = source:next()
  end
  return high_of(number, n)
end

return random
