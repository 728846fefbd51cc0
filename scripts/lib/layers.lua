-- Lays a script over the game that it extends, and makes a game keep to its `ban`.

local layers = {}

-- Returns a function that tells whether anything that all scripts share has been replaced since this call.
---@return fun(): boolean
function layers.watch_shared()
  local tables = { _G, cellplay, cellplay.engines, math, string, table, utf8, getmetatable("") }
  for _, engine in pairs(cellplay.engines) do
    tables[#tables + 1] = engine
  end
  local entries = {}
  for _, shared in ipairs(tables) do
    for key, value in pairs(shared) do
      entries[#entries + 1] = { owner = shared, key = key, value = value }
    end
  end
  return function()
    for at = 1, #entries do
      local entry = entries[at]
      if entry.owner[entry.key] ~= entry.value then
        return true
      end
    end
    return false
  end
end

-- Makes the table that a script knows as `base`. It is filled once the script has run and named the game it extends.
---@return table
function layers.new_base()
  return setmetatable({}, {
    __index = function()
      error("base can be used only inside the functions of a script that extends a game", 2)
    end,
  })
end

-- Lays one value over another. Two tables with keys merge key by key. A list or a plain value replaces what is below,
-- and `false` removes anything but a boolean. Sets `changes.logic` if a function is added, replaced or removed.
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
  local both_have_keys = type(below) == "table" and below[1] == nil and above[1] == nil
  if both_have_keys then
    for key, value in pairs(below) do
      result[key] = value
    end
  end
  for key, value in pairs(above) do
    result[key] = merged(result[key], value, changes)
  end
  return result
end

-- Makes some functions of a game's solver call `note` whenever they run.
---@param game table
---@param names string[] Keys of the game, or "best" for that player.
---@param note function
function layers.mark_as_borrowed(game, names, note)
  for _, name in ipairs(names) do
    local holder = name == "best" and game.players or game
    local borrowed = type(holder) == "table" and holder[name]
    if type(borrowed) == "function" then
      holder[name] = function(...)
        note()
        return borrowed(...)
      end
    end
  end
end

-- Whether a layer hides a field that the game below it does not.
---@param game table
---@param layer table
---@return boolean
local function hides_more(game, layer)
  local is_hidden = {}
  for _, name in ipairs(type(game.hidden) == "table" and game.hidden or {}) do
    is_hidden[name] = true
  end
  for _, name in ipairs(type(layer.hidden) == "table" and layer.hidden or {}) do
    if not is_hidden[name] then
      return true
    end
  end
  return false
end

-- Lays `layer` over `game`, and keeps what was there in `base`. `game` is changed in place, so that its own functions
-- call the layer's. `layer` is emptied and forwards to `game`, so that the layer's functions see the whole game too.
---@param game table
---@param layer table
---@param base table
---@return boolean changes_logic
function layers.extend(game, layer, base)
  local changes = { logic = layer.players ~= nil or layer.seen_by ~= nil }
  for key, value in pairs(game) do
    base[key] = value
  end
  -- The underlying game's `sample` knows nothing of the new hidden field, so the layer must define its own.
  if hides_more(game, layer) then
    game.sample = nil
  end
  for key, value in pairs(layer) do
    game[key] = merged(game[key], value, changes)
    layer[key] = nil
  end
  setmetatable(base, nil)
  setmetatable(layer, { __index = game, __newindex = game })
  return changes.logic
end

-- Wraps the game's functions so that they keep to its `ban`.
-- A side whose moves are all banned passes. When no side can move, `stalemate` says how the game ends.
---@param game table
---@param why_not_is_complete boolean Whether the game's `why_not` gives a reason for every illegal move on a cell.
function layers.enforce_ban(game, why_not_is_complete)
  local ban = game.ban
  local sides = game.sides or {}
  -- These are the game's functions as they were before they are wrapped.
  local moves = game.moves
  local why_not = game.why_not
  local accepts = game.accepts
  local apply = game.apply
  local status = game.status

  -- Returns why the move is banned, or nil if it is not.
  local function ban_reason(state, rules, move)
    local reason = ban(state, rules, move)
    if not reason then
      return nil
    end
    return type(reason) == "string" and reason or cellplay.say("banned")
  end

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
      if move == "pass" or not ban(state, rules, move) then
        allowed[#allowed + 1] = move
      end
    end
    if #allowed == 0 and #sides > 0 then
      return { "pass" }
    end
    return allowed
  end

  function game.why_not(state, rules, move)
    local _, cell = cellplay.split(move)
    local reason = cell and why_not and why_not(state, rules, move)
    if reason or move == "pass" then
      return reason or nil
    end
    -- `ban` is asked only about moves that are otherwise legal.
    local is_legal = (cell and why_not_is_complete) or is_listed(state, rules, move)
    return is_legal and ban_reason(state, rules, move) or nil
  end

  if accepts then
    function game.accepts(state, rules, move)
      local is_legal, reason = accepts(state, rules, move)
      local banned = is_legal and ban_reason(state, rules, move)
      if banned then
        return false, banned
      end
      return is_legal, reason
    end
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
