local gamedata = require("pool")
local file = assert(io.open("pool/tables.bytes", "rb"))
local pool, source = assert(gamedata.load(file:read("a")).drops:pool()), gamedata.pcg(1, 2)

local PICKS = 1000000
local start, won = os.clock(), 0
for _ = 1, PICKS do
  won = won + pool:pick(source).count
end
print(('{"picks": %f}'):format(won / (os.clock() - start)))
