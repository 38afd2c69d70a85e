-- Decodes a snapshot's parts into columns, each in one go, in the shape that the program wants.
-- Throughout, `want` is a part of the program and `have` the one whose bytes are read for it.

local here = (...):match("^.*%.")
local directory = require(here .. "directory") ---@type rulesheet.directory
local refuse = require(here .. "refuse") ---@type rulesheet.refuse
local scalar = require(here .. "scalar") ---@type rulesheet.scalar
local stream = require(here .. "stream") ---@type rulesheet.stream
local view = require(here .. "view") ---@type rulesheet.view

---What was read for a part of the program.
---@class rulesheet.Decoded
---@field part rulesheet.Part
---@field column rulesheet.Column
---@field present rulesheet.Column The values that are not null.
---@field count integer How many those are.
---@field shape? rulesheet.Shape That of a row or a struct.

---@class rulesheet.Decoder
---@field program rulesheet.Directory
---@field snapshot rulesheet.Directory
---@field partners table<rulesheet.Part, rulesheet.Part> It gains the parts of each blank that is read.
---@field repeats table<rulesheet.Part, integer> For each part of such a blank, how many times it is read.
---@field decoded table<rulesheet.Part, rulesheet.Decoded>
---@field methods fun(shape: rulesheet.Shape): table<string, function>
---@field shapes table<string, rulesheet.Shape>
local Decoder = {}

---Takes out the 0 or 1 that starts each value. Returns the other numbers, and the place among them of each value that is there.
local function without_nulls(numbers, count, width, place)
  local kept, places, present, at = {}, {}, 0, 1
  for i = 1, count do
    local flag = numbers[at]
    if flag == 1 then
      kept[present * width + 1] = numbers[at + 1]
      if width == 2 then
        kept[present * 2 + 2] = numbers[at + 2]
      end
      present, at = present + 1, at + width + 1
      places[i] = present
    elseif flag == 0 then
      places[i], at = false, at + 1
    else
      refuse.out_of_range(place)
    end
  end
  return kept, places, present, at - 1
end

local function with_nulls(present, places)
  return setmetatable({}, {
    __index = function(_, at)
      local place = places[at]
      if place then
        return present[place]
      end
    end,
  })
end

---Returns the number of each of the snapshot's members that the program has too, by its position from 0.
local function member_numbers(want, have)
  local named, numbers = {}, {}
  for _, member in ipairs(want.members) do
    named[member.name] = member.number
  end
  for at, member in ipairs(have.members) do
    numbers[at - 1] = named[member.name]
  end
  return numbers
end

local function refuse_position(want, given)
  if not given then
    refuse.out_of_range(want.path)
  end
  refuse.mismatch(("%s: the snapshot uses %s, which the program's %s lacks"):format(want.path, given.name, want.kind))
end

local function read_members(want, have, numbers)
  local by_position = member_numbers(want, have)
  for i = 1, #numbers do
    numbers[i] = by_position[numbers[i]] or refuse_position(want, have.members[numbers[i] + 1])
  end
  return numbers
end

---Puts each set of flags in the order of the program's enum, which may not be the snapshot's.
local function sort_flags(starts, flags, members)
  local rank = {}
  for at, member in ipairs(members) do
    rank[member.number] = at
  end
  local function earlier(a, b)
    return rank[a] < rank[b]
  end
  for set = 1, #starts - 1 do
    local first, last = starts[set] + 1, starts[set + 1]
    for at = first + 1, last do
      if earlier(flags[at], flags[at - 1]) then
        local sorted = table.move(flags, first, last, 1, {})
        table.sort(sorted, earlier)
        table.move(sorted, 1, #sorted, first, flags)
        break
      end
    end
  end
end

---Has a part's blank stand in for it, once for each of so many records.
function Decoder:use_blank(want, blank, count)
  self.partners[want], self.repeats[blank] = blank, count
  for i, inner in ipairs(want.parts) do
    self:use_blank(inner, blank.parts[i], count)
  end
end

---@param have rulesheet.Part
---@return string values
---@return string texts
function Decoder:bytes(have)
  local repeats = self.repeats[have]
  if not repeats then
    return directory.bytes(self.snapshot, have)
  end
  local values, texts = directory.bytes(self.program, have)
  return values:rep(repeats), texts:rep(repeats)
end

---Reads the fields of so many rows or structs.
---@param want rulesheet.Part
---@param count integer
---@param shape rulesheet.Shape
---@param case_field? string The field that gives the name of a union's case.
---@return rulesheet.Column
function Decoder:records(want, count, shape, case_field)
  local names, columns = {}, {}
  if case_field then
    names[1] = case_field
    columns[case_field] = setmetatable({}, {
      __index = function()
        return want.name
      end,
    })
  end
  for _, field in ipairs(want.parts) do
    if not self.partners[field] then
      self:use_blank(field, field.blank, count)
    end
    names[#names + 1] = field.name
    columns[field.name] = self:read(field, count, shape.holds and shape.holds[field.name])
  end
  local records = view.records(names, columns, self.methods(shape))
  self.decoded[want] = { part = want, column = records, present = records, count = count, shape = shape }
  return records
end

function Decoder:structs(want, zeros, held, case_field)
  for i = 1, #zeros do
    if zeros[i] ~= 0 then
      refuse.out_of_range(want.path)
    end
  end
  return self:records(want, #zeros, self.shapes[held], case_field)
end

function Decoder:unions(want, have, chosen, held)
  local cases, counts, places, structs = {}, {}, {}, {}
  for _, case in ipairs(want.parts) do
    counts[case] = 0
    for at, given in ipairs(have.parts) do
      cases[at - 1] = self.partners[case] == given and case or cases[at - 1]
    end
  end
  for i = 1, #chosen do
    local case = cases[chosen[i]]
    if not case then
      refuse_position(want, have.parts[chosen[i] + 1])
    end
    counts[case] = counts[case] + 1
    chosen[i], places[i] = case, counts[case]
  end
  for _, case in ipairs(want.parts) do
    structs[case] = self.partners[case] and self:read(case, counts[case], held.cases[case.name], held.field)
  end
  return view.lazy(function(at)
    return structs[chosen[at]][places[at]]
  end)
end

function Decoder:collections(want, counts, held)
  local starts, total = { 0 }, 0
  for i = 1, #counts do
    local count = counts[i]
    -- No stream is so long, and the sum of such counts cannot overflow.
    if count >> 31 ~= 0 then
      refuse.out_of_range(want.path)
    end
    total = total + count
    starts[i + 1] = total
  end
  local first, second = want.parts[1], want.parts[2]
  local elements = self:read(first, total, held)
  if second then
    return view.maps(starts, elements, self:read(second, total, held), function(key)
      return scalar.coerce(first, key)
    end)
  elseif want.kind == "flags" then
    sort_flags(starts, elements, first.members)
  end
  return view.lists(starts, elements, want.kind == "flags")
end

---Reads all of a part's values, which must be so many.
---@param want rulesheet.Part
---@param count integer
---@param held? string|rulesheet.Union The struct or the union that the part is, or has inside.
---@param case_field? string
---@return rulesheet.Column
function Decoder:read(want, count, held, case_field)
  local have, place, kind = self.partners[want], want.path, scalar.kinds[want.kind]
  local values, texts = self:bytes(have)
  local numbers = want.kind == "float" and stream.floats(values, want.nullable, place) or stream.numbers(values, place)
  local width, size = kind and kind.width or 1, #numbers
  local used, places = count * width, nil
  if want.nullable then
    numbers, places, count, used = without_nulls(numbers, count, width, place)
  end
  if used > size then
    refuse.damaged("it is cut short", place)
  elseif used < size or #texts > 0 and not (kind and kind.type == "string") then
    refuse.damaged("it holds more than its tables", place)
  end

  local present
  if want.members then
    present = read_members(want, have, numbers)
  elseif kind then
    present = kind.read(numbers, place, texts)
  elseif want.kind == "struct" then
    present = self:structs(want, numbers, held, case_field)
  elseif want.kind == "union" then
    present = self:unions(want, have, numbers, held)
  else
    present = self:collections(want, numbers, held)
  end
  local decoded = self.decoded[want] or { part = want, present = present, count = count }
  decoded.column = places and with_nulls(present, places) or present
  self.decoded[want] = decoded
  return decoded.column
end

---@class rulesheet.decoder
local decoder = {}

---@param program rulesheet.Directory
---@param snapshot rulesheet.Directory
---@param partners table<rulesheet.Part, rulesheet.Part>
---@param shapes table<string, rulesheet.Shape>
---@param methods fun(shape: rulesheet.Shape): table<string, function>
---@return rulesheet.Decoder
function decoder.new(program, snapshot, partners, shapes, methods)
  return setmetatable({
    program = program,
    snapshot = snapshot,
    partners = partners,
    repeats = {},
    decoded = {},
    shapes = shapes,
    methods = methods,
  }, { __index = Decoder })
end

return decoder
