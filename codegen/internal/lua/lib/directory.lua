-- What a snapshot says of itself. A program's schema is written the same way.

local here = (...):match("^.*%.")
local crc32 = require(here .. "crc32") ---@type rulesheet.crc32
local refuse = require(here .. "refuse") ---@type rulesheet.refuse
local stream = require(here .. "stream") ---@type rulesheet.stream

---@class rulesheet.Directory
---@field digest string
---@field data string The whole file.
---@field tables rulesheet.Part[]
---@field parts rulesheet.Part[] All of them, in the order of the file.

---A table, a column, a field, a union's case, or what a list or a map holds.
---@class rulesheet.Part
---@field name string It is empty for what a list or a map holds.
---@field names string[] Its name, and its earlier ones.
---@field path string The like of "items.price.count".
---@field parent? rulesheet.Part
---@field kind string
---@field nullable boolean
---@field members? { name: string, number: integer }[] Those of its enum.
---@field rules rulesheet.Rule[]
---@field rule table<string, rulesheet.Rule> The same, by name.
---@field parts rulesheet.Part[]
---@field blank? rulesheet.Part In a program's schema, the one value to read if a snapshot lacks the part.
---@field first integer Where its values start in the file.
---@field values integer How many bytes they take.
---@field texts integer How many the texts after them take.
---@field last? integer Where a table's data ends.
---@field sum? integer A table's checksum.

---Something that generated code relies on, such as a key.
---@class rulesheet.Rule
---@field name string
---@field lenient boolean The other side need not have it.
---@field parts rulesheet.Part[]

---@class rulesheet.directory
local directory = {}

---How many parts each kind of collection has.
directory.HOLDS = { list = 1, flags = 1, map = 2 }

local MAGIC, HEADER = "\x89RULES\r\n", "<c8 I4 c32 c32 I4 I4"
local LARGEST, DEEPEST, UINT32 = 1 << 30, 200, 1 << 32

---Returns the digest, the directory's stream, and where the tables' data starts.
local function read_header(data)
  if data:sub(1, #MAGIC) ~= MAGIC then
    refuse.damaged("it does not start as a file from `rulesheet gen` does")
  elseif #data < HEADER:packsize() then
    refuse.damaged("it is cut short")
  end
  local _, format, _, digest, values, texts, first = HEADER:unpack(data)
  local last = first + values + texts - 1
  if format == 1 then
    refuse.mismatch("it has format 1 and the program reads format 2; export it with `snapshot: 2`")
  elseif format ~= 2 then
    refuse.mismatch("it has format " .. format .. " and the program reads format 2; generate and export with one release")
  elseif values + texts > LARGEST then
    refuse.damaged("it claims to be larger than 1 GiB")
  elseif #data < last + 4 then
    refuse.damaged("it is cut short")
  elseif crc32(data, 1, last) ~= ("<I4"):unpack(data, last + 1) then
    refuse.damaged("its checksum is wrong")
  end
  local reader = stream.reader(data:sub(first, first + values - 1), data:sub(first + values, last))
  return ("%02x"):rep(#digest):format(digest:byte(1, -1)), reader, last + 5
end

local function read_enum(reader)
  return reader:list(function()
    return { name = reader:text(), number = reader:int() }
  end)
end

---Until all the parts are read, a rule has their numbers in their place.
local function read_rule(reader)
  local rule = { name = reader:text(), lenient = reader:bool() }
  rule.parts = reader:list(function()
    return reader:below(UINT32) + 1
  end)
  return rule
end

local function link_rules(part, all)
  part.rule = {}
  for _, rule in ipairs(part.rules) do
    part.rule[rule.name] = part.rule[rule.name] or rule
    for i, number in ipairs(rule.parts) do
      rule.parts[i] = all[number] or refuse.out_of_range()
    end
  end
end

local function path_of(name, parent)
  if not parent then
    return name
  end
  return name == "" and parent.path or parent.path .. "." .. name
end

---Reads a file's directory, and verifies its checksum but not those of the tables.
---@param data string
---@return rulesheet.Directory
function directory.read(data)
  local digest, reader, at = read_header(data)
  local enums, all = reader:list(read_enum), {}

  local function read_part(parent, depth)
    local part = { name = reader:text(), names = reader:list(reader.text), parent = parent, first = at }
    all[#all + 1] = part
    table.insert(part.names, 1, part.name)
    part.path = path_of(part.name, parent)
    local spelled = reader:text()
    part.nullable = spelled:sub(-1) == "?"
    part.kind = part.nullable and spelled:sub(1, -2) or spelled
    part.members = enums[reader:below(#enums + 1)]
    part.rules = reader:list(read_rule)
    part.values, part.texts = reader:below(LARGEST + 1), reader:below(LARGEST + 1)
    at = at + part.values + part.texts
    if depth >= DEEPEST then
      refuse.out_of_range()
    end
    part.blank = reader:bool() and read_part(parent, depth + 1) or nil
    part.parts = reader:list(function()
      return read_part(part, depth + 1)
    end)
    if (part.kind == "enum") ~= (part.members ~= nil) or (directory.HOLDS[part.kind] or #part.parts) ~= #part.parts then
      refuse.out_of_range()
    end
    return part
  end

  local tables = reader:list(function()
    local part = read_part(nil, 0)
    part.last, part.sum = at - 1, reader:below(UINT32)
    return part
  end)
  reader:finish()
  if at - 1 ~= #data then
    refuse.damaged(at > #data and "it is cut short" or "there is more after its end")
  end
  for _, part in ipairs(all) do
    link_rules(part, all)
  end
  return { digest = digest, data = data, tables = tables, parts = all }
end

---Tests a table's checksum.
---@param file rulesheet.Directory
---@param part rulesheet.Part
function directory.verify(file, part)
  if crc32(file.data, part.first, part.last) ~= part.sum then
    refuse.damaged("the checksum of the table " .. part.name .. " is wrong")
  end
end

---@param file rulesheet.Directory
---@param part rulesheet.Part
---@return string values
---@return string texts
function directory.bytes(file, part)
  local middle = part.first + part.values
  return file.data:sub(part.first, middle - 1), file.data:sub(middle, middle + part.texts - 1)
end

return directory
