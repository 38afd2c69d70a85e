-- Pairs the parts of a program's schema with those of a snapshot, by name.
-- Throughout, `want` is a part of the program and `have` one of the snapshot.

local here = (...):match("^.*%.")
local directory = require(here .. "directory") ---@type rulesheet.directory
local refuse = require(here .. "refuse") ---@type rulesheet.refuse

local HOLDS = directory.HOLDS

---Returns the like of "list<int>?".
local function spell_type(part)
  local text = part.kind
  if HOLDS[part.kind] then
    local first, second = part.parts[1], part.parts[2]
    text = text .. "<" .. spell_type(first) .. (second and "," .. spell_type(second) or "") .. ">"
  end
  return part.nullable and text .. "?" or text
end

---Returns the like of "key [items.id]".
local function spell_rule(rule)
  if #rule.parts == 0 and rule.name:find(".", 1, true) then
    return rule.name
  end
  local paths = {}
  for i = 1, math.min(#rule.parts, 8) do
    paths[i] = rule.parts[i].path
  end
  return rule.name .. " [" .. table.concat(paths, ", ") .. "]"
end

local function by_name(parts)
  local named = {}
  for _, part in ipairs(parts) do
    for _, name in ipairs(part.names) do
      named[name] = named[name] or {}
      table.insert(named[name], part)
    end
  end
  return named
end

---Returns the part that shares a name with the wanted one, and another if two do.
local function find(named, want)
  local found
  for _, name in ipairs(want.names) do
    for _, have in ipairs(named[name] or {}) do
      if found and have ~= found then
        return found, have
      end
      found = have
    end
  end
  return found
end

---@class rulesheet.Matching
---@field partners table<rulesheet.Part, rulesheet.Part>
---@field faulted table<rulesheet.Part, boolean> The program's parts for which there is already a reason.
---@field compared table<table, table> For each of the program's enums, the snapshot's that it was last compared with.
---@field reasons string[]
local Matching = {}

function Matching:fault(want, reason, ...)
  self.faulted[want] = true
  table.insert(self.reasons, want.path .. ": " .. reason:format(...))
end

function Matching:pair_by_name(wanted, given)
  local named, taken = by_name(given), {}
  for _, want in ipairs(wanted) do
    local have, rival = find(named, want)
    if rival then
      self:fault(want, "the program has one where the snapshot has both %s and %s", have.name, rival.name)
    elseif taken[have] then
      self:fault(want, "the program has both it and %s where the snapshot has only %s", taken[have].name, have.name)
    elseif have then
      taken[have] = want
      self:pair(want, have)
    elseif not want.parent then
      self:fault(want, "the program has this table, and the snapshot lacks it")
    elseif not want.blank and want.parent.kind ~= "union" then
      self:fault(want, "the program needs its %s, and the snapshot lacks it", spell_type(want))
    end
  end
end

function Matching:pair(want, have)
  self.partners[want] = have
  if want.kind ~= have.kind or spell_type(want) ~= spell_type(have) then
    self:fault(want, "the type is %s in the program and %s in the snapshot", spell_type(want), spell_type(have))
  elseif want.members then
    self:compare_members(want, have)
  elseif HOLDS[want.kind] then
    for i, inner in ipairs(want.parts) do
      self:pair(inner, have.parts[i])
    end
  else
    self:pair_by_name(want.parts, have.parts)
  end
end

function Matching:compare_members(want, have)
  if self.compared[want.members] == have.members then
    return
  end
  self.compared[want.members] = have.members
  local numbers = {}
  for _, member in ipairs(want.members) do
    numbers[member.name] = member.number
  end
  for _, member in ipairs(have.members) do
    local wanted = numbers[member.name]
    if wanted and wanted ~= member.number then
      return self:fault(want, "the member %s is %d in the program and %d in the snapshot", member.name, wanted, member.number)
    end
  end
end

---Reports whether the rule names a part that is already at fault, and whether it names the partners of the other's parts.
function Matching:compare_parts(wanted, given)
  local same = given ~= nil and #wanted.parts == #given.parts
  for i, part in ipairs(wanted.parts) do
    if self.faulted[part] then
      return true, false
    end
    same = same and self.partners[part] == given.parts[i]
  end
  return false, same
end

function Matching:compare_rules(want, have)
  for _, wanted in ipairs(want.rules) do
    local given = have.rule[wanted.name]
    local explained, same = self:compare_parts(wanted, given)
    if not explained and not given and not wanted.lenient then
      return self:fault(want, "the program has %s, and the snapshot does not", spell_rule(wanted))
    elseif not explained and given and not same then
      return self:fault(want, "the program has %s, and the snapshot has %s", spell_rule(wanted), spell_rule(given))
    end
  end
  for _, given in ipairs(have.rules) do
    if not given.lenient and not want.rule[given.name] then
      return self:fault(want, "the snapshot has %s, and the program does not", spell_rule(given))
    end
  end
end

---Returns the snapshot's part for each of the program's that has one, or raises the first reason why they do not fit.
---@alias rulesheet.match fun(program: rulesheet.Directory, snapshot: rulesheet.Directory): table<rulesheet.Part, rulesheet.Part>

---@type rulesheet.match
return function(program, snapshot)
  local matching = setmetatable({ partners = {}, faulted = {}, compared = {}, reasons = {} }, { __index = Matching })
  matching:pair_by_name(program.tables, snapshot.tables)
  for _, want in ipairs(program.parts) do
    if matching.partners[want] and not matching.faulted[want] then
      matching:compare_rules(want, matching.partners[want])
    end
  end
  local reasons = matching.reasons
  if #reasons > 0 then
    refuse.mismatch(reasons[1] .. (#reasons > 1 and (" (and %d more)"):format(#reasons - 1) or ""))
  end
  return matching.partners
end
