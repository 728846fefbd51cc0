-- Lays a script over the game that it extends, and makes a game keep to its `ban`.

local layers = {}

-- Returns a function that tells whether anything that all scripts share has been replaced since this call.
---@return fun(): boolean
function layers.watch_shared()
  local tables, entries = { _G, cellplay, cellplay.engines, math, string, table, utf8, getmetatable("") }, {}
  for _, engine in pairs(cellplay.engines) do
    tables[#tables + 1] = engine
  end
  for _, shared in ipairs(tables) do
    for key, value in pairs(shared) do
      entries[#entries + 1] = { shared, key, value }
    end
  end
  return function()
    for at = 1, #entries do
      if entries[at][1][entries[at][2]] ~= entries[at][3] then
        return true
      end
    end
    return false
  end
end

-- What a script knows as `base`. It stays empty until the script has said which game it extends.
---@return table
function layers.new_base()
  return setmetatable({}, {
    __index = function()
      error("base can be used only inside the functions of a script that extends a game", 2)
    end,
  })
end

-- Tables merge key by key, and anything else replaces what is below. So does a list. `false` removes.
---@param below any
---@param above any
---@param changes { logic: boolean }
---@return any
local function merged(below, above, changes)
  changes.logic = changes.logic or type(above) == "function" or type(below) == "function"
  if type(above) ~= "table" then
    if above == false and below ~= nil and type(below) ~= "boolean" then
      return nil
    end
    return above
  end
  local result = {}
  for key, value in pairs(type(below) == "table" and below[1] == nil and above[1] == nil and below or {}) do
    result[key] = value
  end
  for key, value in pairs(above) do
    result[key] = merged(result[key], value, changes)
  end
  return result
end

-- Changes `game` in place, so that its own functions call the new ones. `layer` becomes another name for it.
---@param game table
---@param layer table
---@param base table
---@return boolean changes_logic
function layers.extend(game, layer, base)
  local changes = { logic = layer.players ~= nil }
  for key, value in pairs(game) do
    base[key] = value
  end
  for key, value in pairs(layer) do
    game[key], layer[key] = merged(game[key], value, changes), nil
  end
  setmetatable(base, nil)
  setmetatable(layer, { __index = game, __newindex = game })
  return changes.logic
end

-- A side whose moves are all banned passes. When no side can move, `stalemate` says how the game ends.
---@param game table
---@param why_not_is_complete boolean Whether the game's `why_not` gives a reason for every illegal move on a cell.
function layers.enforce_ban(game, why_not_is_complete)
  local ban, moves, why_not, apply, status = game.ban, game.moves, game.why_not, game.apply, game.status
  local accepts, sides = game.accepts, game.sides or {}

  local function is_listed(state, rules, wanted)
    for _, move in ipairs(moves(state, rules)) do
      if move == wanted then
        return true
      end
    end
    return false
  end

  local function can_move(state, rules)
    for _, move in ipairs(moves(state, rules)) do
      if move ~= "pass" and not ban(state, rules, move) then
        return true
      end
    end
    return false
  end

  local function pass(state)
    for at, side in ipairs(sides) do
      if side == state.to_move then
        state.to_move = sides[at % #sides + 1]
        return
      end
    end
  end

  function game.moves(state, rules)
    local allowed = {}
    for _, move in ipairs(moves(state, rules)) do
      allowed[#allowed + 1] = (move == "pass" or not ban(state, rules, move)) and move or nil
    end
    allowed[1] = allowed[1] or sides[1] and "pass"
    return allowed
  end

  function game.why_not(state, rules, move)
    local _, cell = cellplay.split(move)
    local reason = cell and why_not and why_not(state, rules, move)
    if reason or move == "pass" or not (cell and why_not_is_complete or is_listed(state, rules, move)) then
      return reason or nil
    end
    reason = ban(state, rules, move)
    return reason and (type(reason) == "string" and reason or cellplay.say("banned")) or nil
  end

  game.accepts = accepts and function(state, rules, move)
    local is_legal, reason = accepts(state, rules, move)
    local banned = is_legal and ban(state, rules, move)
    if banned then
      return false, type(banned) == "string" and banned or cellplay.say("banned")
    end
    return is_legal, reason
  end

  function game.apply(state, rules, move)
    if move == "pass" and not is_listed(state, rules, move) then
      return pass(state)
    end
    return apply(state, rules, move)
  end

  function game.status(state, rules)
    local word, winner = status(state, rules)
    if word ~= "playing" or can_move(state, rules) then
      return word, winner
    end
    local later = cellplay.copy(state)
    for _ = 2, #sides do
      pass(later)
      if can_move(later, rules) then
        return word
      end
    end
    if game.stalemate then
      return game.stalemate(state, rules)
    end
    return sides[1] and "draw" or "lost"
  end
end

return layers
