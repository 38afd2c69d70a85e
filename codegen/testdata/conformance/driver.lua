-- The driver of the conformance suite for Lua. conformance_test.go says what it reads and prints.

package.path = "?.lua;?/init.lua"
setmetatable(_G, { __newindex = function(_, name) error("a global is set: " .. name) end })

local project, M, tables, positions, word

local function unquote(text)
  return (text:sub(2, -2):gsub("%%(..)", function(hex) return string.char(tonumber(hex, 16)) end))
end

local function quote(text)
  return '"' .. text:gsub("[^0-9A-Za-z]", function(c) return ("%%%02X"):format(c:byte()) end) .. '"'
end

local function integers(text)
  local first, second = text:match("^(-?%d+)%D?(%d*)$")
  -- The least integer's digits would be read as a float.
  return math.tointeger(tonumber(first)), tonumber(second)
end

local function parse(of, text)
  local kind = of.kind
  if text == "null" then
    return nil
  elseif of.enum then
    return of.enum[unquote(text)]
  elseif kind == "string" or kind == "path" then
    return unquote(text)
  elseif kind == "bool" then
    return text == "true"
  elseif kind == "float" then
    return (("d"):unpack(("j"):pack(tonumber(text, 16))))
  elseif kind == "uint64" then
    return M.uint64(text)
  elseif kind == "duration" then
    return M.duration(0, (integers(text)))
  elseif kind == "decimal" or kind == "chance" then
    return M[kind](integers(text))
  elseif kind == "date" or kind == "datetime" then
    return M.time(integers(text))
  end
  return (integers(text))
end

local function list(write, ...)
  local parts = {}
  for key, value in ... do
    parts[#parts + 1] = write(key, value)
  end
  return "[" .. table.concat(parts, ",") .. "]"
end

local function found(value)
  if type(value) == "function" then
    return list(found, value)
  end
  return value == nil and "null" or getmetatable(value) == "rulesheet.Pool" and "pool" or positions[value]
end

local show

local function show_record(number, record)
  local parts, described = {}, project.records[number]
  for i, field in ipairs(described.fields) do
    parts[i] = show(field.type, record[field.name])
  end
  for _, name in ipairs(described.followers) do
    parts[#parts + 1] = found(record[name](record))
  end
  return "{" .. table.concat(parts, ",") .. "}"
end

local function show_union(of, value)
  local _, case = pairs(value)()
  for i, name in ipairs(of.cases) do
    if name == case then
      return i - 1 .. show_record(of.records[i], value)
    end
  end
end

---A false snapshot may repeat a key, and then a lookup finds the first.
local function show_map(of, map)
  local seen = {}
  return list(function(key, value)
    assert(seen[key] or map[key] == value)
    seen[key] = true
    return show(of.key, key) .. "=" .. show(of.elem, value)
  end, pairs(map))
end

function show(of, value)
  local kind = of.kind
  if value == nil then
    return "null"
  elseif of.record then
    return show_record(of.record, value)
  elseif of.cases then
    return show_union(of, value)
  elseif of.key then
    return show_map(of, value)
  elseif of.elem then
    return list(function(_, element) return show(of.elem, element) end, pairs(value))
  elseif of.enum or kind == "string" or kind == "path" then
    return quote(of.enum and of.enum[value] or value)
  elseif kind == "float" then
    return ("%016x"):format((("j"):unpack(("d"):pack(value))))
  elseif kind == "decimal" or kind == "chance" then
    return value.num .. "/" .. value.den
  elseif kind == "date" or kind == "datetime" then
    return value.seconds .. ":" .. value.nanoseconds
  end
  return tostring(kind == "duration" and value.nanoseconds or value)
end

local function rows(t)
  if getmetatable(t) == "rulesheet.Record" then
    return ipairs({ t })
  end
  return pairs(t)
end

local function load_tables(number, path)
  project = require("p" .. number .. ".calls")
  M, positions = project.module, {}
  local file = assert(io.open(path, "rb"))
  local ok, result = pcall(M.load, file:read("a"))
  file:close()
  tables = ok and result
  if not ok then
    local kind = result:find("^damaged snapshot: ") and "damaged" or result:find("^the snapshot does not fit") and "mismatch"
    return (kind or error(result)) .. " " .. result:gsub("%c", " ")
  end
  local digest = "digest"
  for _, name in ipairs(project.tables) do
    digest = name == digest and "digest_2" or digest
    for at, row in rows(tables[name]) do
      positions[row] = at - 1
    end
  end
  return "ok " .. tables[digest](tables)
end

local hash

local function add(n)
  hash = (hash * 31 + n % 1000000007) % 1000000007
end

local function add_row(row)
  add(row and positions[row] + 1 or 0)
end

local entry_texts = setmetatable({}, { __mode = "k" })

local function add_win(call, win)
  add_row(win.row)
  add(win.count)
  if win.entry then
    local text = entry_texts[win.entry] or show(call.entries.type.elem, win.entry)
    entry_texts[win.entry] = text
    for i = 1, #text do
      add(text:byte(i))
    end
  end
end

local function add_attempt(attempt)
  add_row(attempt.row)
  add(attempt.passed and 1 or 0)
  add_row(attempt.next)
end

local function draw(call, from)
  local step = call.op == "try" and parse(call.value.type, word())
  local source, left, kept = M.pcg(M.uint64(word()), M.uint64(word())), tonumber(word()), 0
  hash = 0
  while left > 0 do
    if call.op == "open" then
      for win in from:open(source) do
        add_win(call, win)
      end
      add(0)
    elseif call.op == "pick" then
      local win = from:pick(source)
      if win then add_win(call, win) else add(0) end
    elseif call.op == "try" then
      local attempt = from:try(source, step)
      if attempt then add_attempt(attempt) else add(0) end
    elseif call.op == "run" then
      for attempt in from:run(source) do
        add_attempt(attempt)
        if not attempt.next or left == 1 then
          break
        end
        left = left - 1
      end
    else
      local hit
      hit, kept = (call.op == "pull" and from.pull or from.roll)(from, source, kept)
      add(hit and 1 or 0)
      add(kept)
    end
    left = left - 1
  end
  return hash
end

local FINDERS = {
  get = "get", ladderAt = "at", ladderNext = "next", ladderStep = "step", bandAt = "band_at", bandsAllAt = "all_at",
}
local SAMPLERS = {
  open = "pool", pick = "pool", run = "chain", try = "chain", pull = "pity", rate = "pity", featured = "featured",
}

local function answer(call)
  local t, op = tables[project.tables[call.table]], call.op
  if op == "members" then
    return list(function(name, number) return quote(name) .. "=" .. number end, pairs(call.enum))
  elseif op == "names" then
    return list(function(_, key) return show(call.key, key) end, ipairs(call.keys))
  elseif op == "rows" then
    return list(function(_, row) return show_record(call.table, row) end, rows(t))
  elseif op == "languages" then
    return list(function(_, language) return quote(language) end, ipairs(t:languages()))
  elseif op == "in" then
    local row = t:row(tonumber(word()) + 1)
    return quote(row[call.method](row, unquote(word())))
  end
  local arguments, count = {}, #call.by
  for i, field in ipairs(call.by) do
    arguments[i] = parse(field.type, word())
  end
  if call.value and not SAMPLERS[op] then
    count = count + 1
    arguments[count] = parse(call.value.type, word())
  end
  local got = t[call.method or FINDERS[op] or SAMPLERS[op]](t, table.unpack(arguments, 1, count))
  if not SAMPLERS[op] or not got then
    return found(got)
  elseif op == "rate" then
    return (select(2, got:rate(tonumber(word()))))
  end
  return draw(call, got)
end

for line in io.lines() do
  local number, path = line:match("^load (%d+) (.*)$")
  word = line:gmatch("%S+")
  io.write(number and load_tables(number, path) or not tables and "-" or answer(project.calls[tonumber(word()) + 1]), "\n")
end
