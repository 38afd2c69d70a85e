-- The checksum of zip and PNG.
--
-- Its polynomial divides x^300 + x^155 + x^117 + x^89 + 1, and so the same with each exponent times 64. A word of 64 bits
-- can therefore be dropped from a message if it is added to four later words, by xor, and the checksum stays as it was.
-- That is several times as fast in Lua as a table, which is left with only the last few thousand bytes.

local SPAN, WORDS = 300, 1024
local BLOCK, LAST_WORDS = "<" .. ("j"):rep(WORDS), "<" .. ("j"):rep(SPAN)

local sums = {}
for byte = 0, 255 do
  local sum = byte
  for _ = 1, 8 do
    sum = sum >> 1 ~ 0xedb88320 & -(sum & 1)
  end
  sums[byte] = sum
end

local function update(sum, text)
  local bytes = { text:byte(1, -1) }
  for i = 1, #bytes do
    sum = sum >> 8 ~ sums[(sum ~ bytes[i]) & 255]
  end
  return sum
end

---Drops so many blocks. Returns the SPAN words after them, with what those have gained.
local function fold(data, first, blocks)
  -- The last SPAN words that were dropped, and then those of the present block.
  local dropped = {}
  for i = 1, SPAN do
    dropped[i] = 0
  end
  for block = 1, blocks do
    local words = { BLOCK:unpack(data, first) }
    if block == 1 then
      words[1] = words[1] ~ 0xffffffff
    end
    for i = 1, WORDS do
      dropped[i + SPAN] = words[i] ~ dropped[i + 155] ~ dropped[i + 117] ~ dropped[i + 89] ~ dropped[i]
    end
    table.move(dropped, WORDS + 1, WORDS + SPAN, 1)
    first = first + 8 * WORDS
  end
  local words = { LAST_WORDS:unpack(data, first) }
  for i = 1, SPAN do
    dropped[i + SPAN] = 0
    words[i] = words[i] ~ dropped[i + 155] ~ dropped[i + 117] ~ dropped[i + 89] ~ dropped[i]
  end
  return LAST_WORDS:pack(table.unpack(words, 1, SPAN))
end

---@alias rulesheet.crc32 fun(data: string, first: integer, last: integer): integer

---@type rulesheet.crc32
return function(data, first, last)
  local sum, blocks = 0xffffffff, ((last - first + 1) // 8 - SPAN) // WORDS
  if blocks > 0 then
    sum, first = update(0, fold(data, first, blocks)), first + 8 * (blocks * WORDS + SPAN)
  end
  return update(sum, data:sub(first, last)) ~ 0xffffffff
end
