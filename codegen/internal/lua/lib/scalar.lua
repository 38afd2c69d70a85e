-- What is particular to each kind of single value.

local here = (...):match("^.*%.")
local fraction = require(here .. "fraction") ---@type rulesheet.fraction
local refuse = require(here .. "refuse") ---@type rulesheet.refuse
local time = require(here .. "time") ---@type rulesheet.time
local uint64 = require(here .. "uint64") ---@type rulesheet.uint64
local view = require(here .. "view") ---@type rulesheet.view

local MOST = math.maxinteger

---@class rulesheet.Scalar
---@field width integer How many numbers a value is written as.
---@field read fun(numbers: number[], place: string, texts: string): rulesheet.Column It may keep and change the numbers.
---@field type string What `type` gives for a value, unless it is an object.
---@field class? string What `getmetatable` gives for one that is.
---@field make? fun(...: integer): any Makes an object of the numbers that the generated code has for it.
---@field of_number? fun(number: number): any Returns the object that a plain number stands for in a lookup, if any does.

local function check_range(numbers, least, most, place)
  for i = 1, #numbers do
    local number = numbers[i]
    if number < least or number > most then
      refuse.out_of_range(place)
    end
  end
  return numbers
end

---Decodes the sign of each number, or with a step of 2 of every other one.
local function signed(numbers, step)
  for i = 1, #numbers, step or 1 do
    local number = numbers[i]
    numbers[i] = number >> 1 ~ -(number & 1)
  end
  return numbers
end

local function read_int(numbers)
  return signed(numbers)
end

local function read_int32(numbers, place)
  return check_range(signed(numbers), -0x80000000, 0x7fffffff, place)
end

local function read_uint32(numbers, place)
  return check_range(numbers, 0, 0xffffffff, place)
end

local function read_uint64(numbers)
  for i = 1, #numbers do
    if numbers[i] < 0 then
      numbers[i] = uint64.of_bits(numbers[i])
    end
  end
  return numbers
end

local function read_float(numbers, place)
  for i = 1, #numbers do
    -- Only for a finite number is this 0, and not NaN.
    if numbers[i] * 0 ~= 0 then
      refuse.out_of_range(place)
    end
  end
  return numbers
end

local function read_bool(numbers, place)
  for i = 1, #check_range(numbers, 0, 1, place) do
    numbers[i] = numbers[i] == 1
  end
  return numbers
end

local function read_text(lengths, place, texts)
  local sub, last, size = string.sub, 0, #texts
  for i = 1, #lengths do
    local length = lengths[i]
    if length < 0 or length > size - last then
      refuse.out_of_range(place)
    end
    lengths[i] = sub(texts, last + 1, last + length)
    last = last + length
  end
  if last < size then
    refuse.damaged("it holds more than its tables", place)
  end
  return lengths
end

local function of_pairs(numbers, make)
  return view.lazy(function(at)
    return make(numbers[2 * at - 1], numbers[2 * at])
  end)
end

local function read_decimal(numbers, place)
  for i = 2, #signed(numbers), 2 do
    if numbers[i] <= 0 then
      refuse.out_of_range(place)
    end
  end
  return of_pairs(numbers, fraction.decimal)
end

local function read_chance(numbers, place)
  for i = 2, #check_range(signed(numbers), 0, MOST, place), 2 do
    if numbers[i] == 0 or numbers[i - 1] > numbers[i] then
      refuse.out_of_range(place)
    end
  end
  return of_pairs(numbers, fraction.chance)
end

local function read_duration(numbers)
  signed(numbers)
  return view.lazy(function(at)
    return time.of_nanoseconds(numbers[at])
  end)
end

local function read_time(numbers, place)
  for i = 2, #signed(numbers, 2), 2 do
    if numbers[i] < 0 or numbers[i] >= 1000000000 then
      refuse.out_of_range(place)
    end
  end
  return of_pairs(numbers, time.time)
end

local function fractions(class, read, make)
  local function of_number(number)
    return math.type(number) == "integer" and make(number, 1) or nil
  end
  return { width = 2, read = read, type = "table", class = class, make = make, of_number = of_number }
end

local text = { width = 1, read = read_text, type = "string" }
local moment = { width = 2, read = read_time, type = "table", class = "rulesheet.Time", make = time.time, of_number = time.time }

---@class rulesheet.scalar
local scalar = {}

---@type table<string, rulesheet.Scalar>
scalar.kinds = {
  int = { width = 1, read = read_int, type = "number" },
  int32 = { width = 1, read = read_int32, type = "number" },
  uint32 = { width = 1, read = read_uint32, type = "number" },
  uint64 = { width = 1, read = read_uint64, type = "number", class = "rulesheet.Uint64", make = uint64.of_bits },
  float = { width = 1, read = read_float, type = "number" },
  -- Its numbers are positions, which its part turns into members.
  enum = { width = 1, read = read_uint32, type = "number" },
  bool = { width = 1, read = read_bool, type = "boolean" },
  string = text,
  path = text,
  decimal = fractions("rulesheet.Decimal", read_decimal, fraction.decimal),
  chance = fractions("rulesheet.Chance", read_chance, fraction.chance),
  duration = {
    width = 1,
    read = read_duration,
    type = "table",
    class = "rulesheet.Duration",
    make = time.of_nanoseconds,
    of_number = time.duration,
  },
  date = moment,
  datetime = moment,
}

---Refuses a number that would find another's row, or miss its own.
local function check_whole(part, number)
  if uint64.may_be_rounded(number) then
    error(("%s cannot be the float %.0f, which may have been rounded; give an integer"):format(part.path, number), 0)
  elseif part.kind == "uint64" and number < 0 then
    error(("%s has the type uint64, and cannot be %s; `uint64` makes one of an integer's bits"):format(part.path, number), 0)
  end
  return number
end

---Returns a caller's value as a part would hold it. One of another type is an error, since it could never be found.
---@param part rulesheet.Part
---@param value any
---@return any
function scalar.coerce(part, value)
  local kind = scalar.kinds[part.kind]
  if value == nil or kind.class and getmetatable(value) == kind.class then
    return value
  elseif kind.type ~= "table" and type(value) == kind.type then
    return kind.type == "number" and part.kind ~= "float" and check_whole(part, value) or value
  end
  local object = kind.of_number and math.type(value) and kind.of_number(value)
  return object or error(("%s has the type %s, and cannot be the %s %s"):format(part.path, part.kind, type(value), value), 0)
end

return scalar
