-- Banners whose chance of a hit rises with each miss. Replays depend on every detail here.

local here = (...):match("^.*%.")
local fraction = require(here .. "fraction") ---@type rulesheet.fraction
local frozen = require(here .. "frozen") ---@type rulesheet.frozen
local random = require(here .. "random") ---@type rulesheet.random
local unsigned = require(here .. "unsigned") ---@type rulesheet.unsigned
local view = require(here .. "view") ---@type rulesheet.view

local CONTENT, NEVER = frozen.CONTENT, fraction.chance(0, 1)

local function whole(number)
  return math.type(number) and math.tointeger(number) or error(("%s is not a whole number"):format(tostring(number)), 0)
end

local function one_more(count)
  return math.min(math.max(whole(count), 0), math.maxinteger - 1) + 1
end

---Returns the two halves of a * b + c * d.
local function cross_sum(a, b, c, d)
  return unsigned.plus(unsigned.high(a, b) + unsigned.high(c, d), a * b, c * d)
end

---A banner. Pulls count from 1, since the last hit. The game keeps each player's number of misses.
---@class rulesheet.Pity
---@field base rulesheet.Chance The chance of a pull before `soft_from`.
---@field soft_from integer From this pull on, each adds `soft_step`. 0 means never.
---@field soft_step rulesheet.Chance
---@field hard integer The pull that always hits.
local Pity = {}

---Returns what is added to the base, over the step's denominator; or nil if that makes the pull certain.
local function raise_of(pity, pull)
  if pull >= pity.hard then
    return nil
  elseif pity.soft_from <= 0 or pull < pity.soft_from then
    return 0
  end
  local high, raise = unsigned.product(pull - pity.soft_from + 1, pity.soft_step.num)
  return high == 0 and math.ult(raise, pity.soft_step.den) and raise or nil
end

local function hits(pity, source, pull)
  local raise, base, den = raise_of(pity, pull), pity.base, pity.soft_step.den
  if not raise then
    return true
  elseif raise == 0 then
    return base:roll(source)
  end
  -- Over the product of the two denominators, which may need 128 bits.
  local first = random.below(source, base.den)
  local high, low = cross_sum(first, den, random.below(source, den), 1)
  return unsigned.compare(high, low, cross_sum(base.num, den, raise, base.den)) < 0
end

---Makes the pull that follows that many misses.
---@param source rulesheet.Source
---@param misses integer
---@return boolean hit
---@return integer misses The number to keep for the next pull.
function Pity:pull(source, misses)
  local pull = one_more(misses)
  if hits(self[CONTENT], source, pull) then
    return true, 0
  end
  return false, pull
end

---Returns the chance that a pull hits.
---@param pull integer
---@return number rate
---@return string exactly The fraction in lowest terms, as "33/500". Its terms may pass 64 bits.
function Pity:rate(pull)
  local raise, base = raise_of(self[CONTENT], whole(pull)), self.base
  local added = raise and fraction.chance(raise, self.soft_step.den)
  if not added or added >= fraction.chance(base.den - base.num, base.den) then
    return 1.0, "1/1"
  end
  -- Only what the two denominators share can cancel in the sum.
  local shared = unsigned.gcd(base.den, added.den)
  local high, low = cross_sum(base.num, added.den // shared, added.num, base.den // shared)
  local divisor = unsigned.gcd(select(3, unsigned.divide_wide(high, low, shared)), shared)
  high, low = unsigned.divide_wide(high, low, divisor)
  local num, den = unsigned.digits(high, low), unsigned.digits(unsigned.product(base.den // shared, added.den // divisor))
  return tonumber(num) / tonumber(den), num .. "/" .. den
end

---Decides which of a banner's hits are its featured prize. The game keeps each player's losses: the hits since the last such.
---@class rulesheet.Featured
---@field share rulesheet.Chance The chance that a hit is the featured prize.
---@field guarantee integer How many hits are sure to include it. 0 means never.
local Featured = {}

---Decides the hit that follows that many losses.
---@param source rulesheet.Source
---@param losses integer
---@return boolean featured
---@return integer losses The number to keep for the next hit.
function Featured:roll(source, losses)
  local hit = one_more(losses)
  if self.guarantee > 0 and hit >= self.guarantee or self.share:roll(source) then
    return true, 0
  end
  return false, hit
end

local pity_meta, featured_meta = frozen.class("rulesheet.Pity", Pity, {}), frozen.class("rulesheet.Featured", Featured, {})

---@type rulesheet.Meaning
return function(t, methods)
  local function value(role, at, blank)
    local column = t:role("pity." .. role)
    return column and column[at] or blank
  end

  ---Makes the method that gives the row with a key as an object.
  local function by_key(meta, fields_at)
    local objects = view.lazy(function(at)
      return setmetatable({ [CONTENT] = fields_at(at) }, meta)
    end)
    return function(...)
      local at = t.position(...)
      return at and objects[at]
    end
  end

  methods.pity = by_key(pity_meta, function(at)
    return {
      base = value("base", at, NEVER),
      soft_from = value("softFrom", at, 0),
      soft_step = value("softStep", at, NEVER),
      hard = value("hard", at, 0),
    }
  end)
  if t:role("pity.featured") then
    methods.featured = by_key(featured_meta, function(at)
      return { share = value("featured", at, NEVER), guarantee = value("guarantee", at, 0) }
    end)
  end
end
