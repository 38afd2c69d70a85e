-- Durations, dates and times. Each is exact, and compares with a plain number of seconds.

local here = (...):match("^.*%.")
local fraction = require(here .. "fraction") ---@type rulesheet.fraction
local frozen = require(here .. "frozen") ---@type rulesheet.frozen

local SECOND, DAY = 1000000000, 86400
local DURATION, TIME = "rulesheet.Duration", "rulesheet.Time"

---A length of time. Equal ones are `==`, and `<` and `<=` take plain seconds too.
---@class rulesheet.Duration
---@field seconds number An integer if it is whole, and else the nearest float.
---@field nanoseconds integer The whole length, exactly.

---A date or a time, in UTC. Equal ones are `==`, and `<` and `<=` take what `os.time` gives too.
---@class rulesheet.Time
---@field seconds integer Unix time, rounded down. A date is its midnight.
---@field nanoseconds integer What is to be added, below 10^9.

---Parts a number into whole seconds and the nearest nanoseconds.
local function split(seconds)
  local whole = math.floor(seconds)
  local nanoseconds = math.abs(seconds) < math.huge and math.floor((seconds - whole) * SECOND + 0.5) or 0
  return whole + nanoseconds // SECOND, nanoseconds % SECOND
end

---Returns the order of a class, given what parts its values as `split` does.
local function order_of(name, split_own)
  local function parts(value)
    if getmetatable(value) == name then
      return split_own(value)
    elseif math.type(value) then
      return split(value)
    end
  end
  return function(a, b)
    local a_seconds, a_rest = parts(a)
    local b_seconds, b_rest = parts(b)
    if not a_seconds or not b_seconds then
      frozen.incomparable(a, b)
    end
    return a_seconds == b_seconds and frozen.compare(a_rest, b_rest) or frozen.compare(a_seconds, b_seconds)
  end
end

local duration_meta = frozen.ordered({}, order_of(DURATION, function(self)
  return self.nanoseconds // SECOND, self.nanoseconds % SECOND
end))

function duration_meta.__tostring(self)
  return tostring(fraction.decimal(self.nanoseconds, SECOND)) .. "s"
end

local time_meta = frozen.ordered({}, order_of(TIME, function(self)
  return self.seconds, self.nanoseconds
end))

---Returns the year, month and day of a day since 1970. Years that start in March have their leap day last.
local function calendar(days)
  local since_year_0 = days + 719468
  local century = (4 * since_year_0 + 3) // 146097
  local in_century = since_year_0 - century * 146097 // 4
  local year = (4 * in_century + 3) // 1461
  local in_year = in_century - year * 1461 // 4
  local month = (5 * in_year + 2) // 153
  return century * 100 + year + month // 10, (month + 2) % 12 + 1, in_year - (153 * month + 2) // 5 + 1
end

function time_meta.__tostring(self)
  local year, month, day = calendar(self.seconds // DAY)
  local clock = self.seconds % DAY
  local rest = (".%09d"):format(self.nanoseconds):gsub("%.?0*$", "")
  return ("%04d-%02d-%02dT%02d:%02d:%02d%sZ"):format(year, month, day, clock // 3600, clock // 60 % 60, clock % 60, rest)
end

local intern_duration = frozen.interned(frozen.class(DURATION, {}, duration_meta))
local intern_time = frozen.interned(frozen.class(TIME, {}, time_meta))

---@class rulesheet.time
local time = {}

---@param nanoseconds integer
---@return rulesheet.Duration
function time.of_nanoseconds(nanoseconds)
  local seconds = nanoseconds % SECOND == 0 and nanoseconds // SECOND or fraction.decimal(nanoseconds, SECOND):float()
  return intern_duration(nanoseconds, { seconds = seconds, nanoseconds = nanoseconds })
end

---Returns the length of so many seconds, and nanoseconds more.
---@param seconds number
---@param nanoseconds? integer
---@return rulesheet.Duration
function time.duration(seconds, nanoseconds)
  local whole, rest = split(seconds)
  rest = rest + (nanoseconds or 0)
  local length = whole * SECOND + rest
  if math.type(length) ~= "integer" or length // SECOND ~= whole + rest // SECOND then
    error("a duration is a whole number of nanoseconds that fits in 64 bits", 2)
  end
  return time.of_nanoseconds(length)
end

---Returns the moment of a Unix time, and nanoseconds more.
---@param seconds number
---@param nanoseconds? integer
---@return rulesheet.Time
function time.time(seconds, nanoseconds)
  local whole, rest = split(seconds)
  rest = rest + (nanoseconds or 0)
  whole, rest = whole + rest // SECOND, rest % SECOND
  if math.type(whole) ~= "integer" then
    error("a time is a number of seconds that fits in 64 bits, and whole nanoseconds", 2)
  end
  return intern_time(("jj"):pack(whole, rest), { seconds = whole, nanoseconds = rest })
end

---Returns the midnight that ends a date.
---@param date rulesheet.Time
---@return rulesheet.Time
function time.day_after(date)
  return time.time(date.seconds + DAY, date.nanoseconds)
end

return time
