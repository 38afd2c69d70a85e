-- The checksum of zip and PNG, eight bytes at a time.

local unpack = string.unpack

---Each slice is the one before it, moved on by a byte of zeros.
local slices = { {} }
for byte = 0, 255 do
  local sum = byte
  for _ = 1, 8 do
    sum = sum >> 1 ~ 0xedb88320 & -(sum & 1)
  end
  slices[1][byte + 1] = sum
end
for i = 2, 8 do
  slices[i] = {}
  for at, sum in ipairs(slices[i - 1]) do
    slices[i][at] = sum >> 8 ~ slices[1][(sum & 255) + 1]
  end
end

local WORDS = 256
local BLOCK = "<" .. ("j"):rep(WORDS)

---@alias rulesheet.crc32 fun(data: string, first: integer, last: integer): integer

---@type rulesheet.crc32
return function(data, first, last)
  local s1, s2, s3, s4, s5, s6, s7, s8 = table.unpack(slices)
  local sum = 0xffffffff
  while last - first >= 8 * WORDS do
    local words = { unpack(BLOCK, data, first) }
    for i = 1, WORDS do
      local w = words[i] ~ sum
      sum = s8[(w & 255) + 1] ~ s7[(w >> 8 & 255) + 1] ~ s6[(w >> 16 & 255) + 1] ~ s5[(w >> 24 & 255) + 1]
        ~ s4[(w >> 32 & 255) + 1] ~ s3[(w >> 40 & 255) + 1] ~ s2[(w >> 48 & 255) + 1] ~ s1[(w >> 56) + 1]
    end
    first = first + 8 * WORDS
  end
  for _, byte in ipairs({ data:byte(first, last) }) do
    sum = sum >> 8 ~ s1[((sum ~ byte) & 255) + 1]
  end
  return sum ~ 0xffffffff
end
