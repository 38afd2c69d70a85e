-- The errors of a load. Each is a string, whose start says which kind it is.

---@class rulesheet.refuse
local refuse = {}

---Says that the input is not a whole and sound snapshot.
---@param why string
---@param place? string The table or column.
function refuse.damaged(why, place)
  error("damaged snapshot: " .. (place and "in " .. place .. ", " or "") .. why, 0)
end

---Says that a value cannot be one of its type.
---@param place? string
function refuse.out_of_range(place)
  refuse.damaged("a value is out of its type's range", place)
end

---Says that the snapshot is sound, but was made for other tables or in another format.
---@param why string
function refuse.mismatch(why)
  error("the snapshot does not fit this program: " .. why, 0)
end

return refuse
