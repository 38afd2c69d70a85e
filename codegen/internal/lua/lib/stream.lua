-- A part's bytes, as numbers and texts.

local here = (...):match("^.*%.")
local refuse = require(here .. "refuse") ---@type rulesheet.refuse

local byte = string.byte

---@class rulesheet.stream
local stream = {}

local BYTES_AT_ONCE = 2048

---Decodes a run of varints. Those of 2^63 or more come out negative.
---@param values string
---@param place? string
---@return integer[]
function stream.numbers(values, place)
  local numbers, count, number, shift = {}, 0, 0, 0
  for first = 1, #values, BYTES_AT_ONCE do
    local piece = values:sub(first, first + BYTES_AT_ONCE - 1)
    local bytes = { byte(piece, 1, -1) }
    -- Bytes below 128 are their own numbers, and only they are each a character of UTF-8.
    if shift == 0 and utf8.len(piece) == #bytes then
      table.move(bytes, 1, #bytes, count + 1, numbers)
      count = count + #bytes
    else
      for i = 1, #bytes do
        local b = bytes[i]
        if b >= 128 then
          number = number | b - 128 << shift
          shift = shift + 7
        elseif shift > 56 and (shift > 63 or b > 1) then
          refuse.damaged("a number has no end", place)
        else
          count = count + 1
          numbers[count] = number | b << shift
          number, shift = 0, 0
        end
      end
    end
  end
  if shift > 0 then
    refuse.damaged("a number has no end", place)
  end
  return numbers
end

---Decodes a run of floats. Where they can be null, the 0 or 1 before each is among the result.
---@param values string
---@param nullable boolean
---@param place string
---@return number[]
function stream.floats(values, nullable, place)
  local numbers, count, at = {}, 0, 1
  while at <= #values do
    if nullable then
      count = count + 1
      numbers[count], at = byte(values, at), at + 1
    end
    if not nullable or numbers[count] == 1 then
      if at + 7 > #values then
        refuse.damaged("it is cut short", place)
      end
      count = count + 1
      numbers[count], at = string.unpack("<d", values, at)
    end
  end
  return numbers
end

---Reads values of several types in turn.
---@class rulesheet.Reader
---@field package numbers integer[]
---@field package texts string
---@field package at integer How many numbers have been read.
---@field package text_at integer
---@field place? string
local Reader = {}
local reader_meta = { __index = Reader }

---@param values string
---@param texts string
---@param place? string
---@return rulesheet.Reader
function stream.reader(values, texts, place)
  return setmetatable({ numbers = stream.numbers(values, place), texts = texts, at = 0, text_at = 0, place = place }, reader_meta)
end

---Reads a number from 0 to one less than the limit.
---@param limit integer
---@return integer
function Reader:below(limit)
  self.at = self.at + 1
  local number = self.numbers[self.at] or refuse.damaged("it is cut short", self.place)
  if number < 0 or number >= limit then
    refuse.out_of_range(self.place)
  end
  return number
end

---@return integer
function Reader:int()
  self.at = self.at + 1
  local number = self.numbers[self.at] or refuse.damaged("it is cut short", self.place)
  return number >> 1 ~ -(number & 1)
end

---@return boolean
function Reader:bool()
  return self:below(2) == 1
end

---Reads how many things follow, each of which takes a number or more.
---@return integer
function Reader:count()
  return self:below(#self.numbers - self.at)
end

---Passes over so many zeros.
---@param count integer
function Reader:zeros(count)
  local numbers = self.numbers
  for at = self.at + 1, self.at + count do
    if numbers[at] ~= 0 then
      refuse.out_of_range(self.place)
    end
  end
  self.at = self.at + count
end

---@return string
function Reader:text()
  local first = self.text_at + 1
  self.text_at = self.text_at + self:below(#self.texts - self.text_at + 1)
  return self.texts:sub(first, self.text_at)
end

---@generic T
---@param read fun(reader: rulesheet.Reader): T
---@return T[]
function Reader:list(read)
  local list = {}
  for i = 1, self:count() do
    list[i] = read(self)
  end
  return list
end

---Refuses a stream that has more.
function Reader:finish()
  if self.at < #self.numbers or self.text_at < #self.texts then
    refuse.damaged("it holds more than its tables", self.place)
  end
end

return stream
