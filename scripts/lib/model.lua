-- A script's rules for the general search in Rust. States stay in Lua, and Rust knows each move by a number.

-- How a game stands after a move, as Rust reads it.
local TO_MOVE, WON, LOST, DRAW = 0, 1, 2, 3

-- The legal moves among a game's candidates, or all the legal moves if there are none.
-- A script may ban some of the candidates that it has inherited.
---@param game cellplay.Game
---@param state cellplay.State
---@param rules cellplay.Rules
---@param legal cellplay.Move[]
---@return cellplay.Move[]
local function shortlist(game, state, rules, legal)
  local is_legal, kept = {}, {}
  for _, move in ipairs(legal) do
    is_legal[move] = true
  end
  for _, move in ipairs(game.candidates(state, rules) or {}) do
    if is_legal[move] == nil and game.accepts then
      is_legal[move] = game.accepts(state, rules, move)
    end
    if is_legal[move] then
      kept[#kept + 1] = move
    end
    -- A candidate that is listed twice is kept once.
    is_legal[move] = false
  end
  return #kept > 0 and kept or legal
end

---@param game cellplay.Game
---@param seen cellplay.State The state without its hidden fields.
---@param rules cellplay.Rules
---@param copy fun(state: cellplay.State): cellplay.State
---@param hash fun(state: cellplay.State): integer
---@return table
return function(game, seen, rules, copy, hash)
  local apply, status = assert(game.apply), assert(game.status)
  local has_hidden = game.hidden ~= nil and #game.hidden > 0
  local sides = game.sides or {}
  local counters = game.counters or {}
  local slots = {}
  local moves_by_id = {}
  local side_numbers = {}
  local model = { slots = slots, moves_by_id = moves_by_id, ids = {} }
  for at, side in ipairs(sides) do
    side_numbers[side] = at - 1
  end

  -- A side's number, counting from 0. A one-player game has only side 0.
  ---@param side string?
  ---@return integer
  local function number_of(side)
    if sides[1] and not side_numbers[side] then
      error("to_move and the winner must each be one of the sides", 0)
    end
    return side_numbers[side] or 0
  end

  function model.start(slot)
    local state = copy(seen)
    if has_hidden and game.sample then
      state = game.sample(state, rules) or state
    end
    slots[slot] = state
    return number_of(state.to_move)
  end

  function model.deal(slot)
    slots[slot] = copy(game.start(rules))
    return number_of(slots[slot].to_move)
  end

  -- Returns the moves to search, and whether a legal move may be missing from them.
  function model.moves(slot, all)
    local legal = game.moves(slots[slot], rules)
    if type(legal) ~= "table" then
      error("moves must return a list", 0)
    end
    if all or not game.candidates then
      return legal, game.accepts ~= nil
    end
    local moves = shortlist(game, slots[slot], rules, legal)
    return moves, #moves < #legal or game.accepts ~= nil
  end

  function model.play(from, id, to)
    local state = from == to and slots[from] or copy(slots[from])
    slots[to] = state
    local event = apply(state, rules, moves_by_id[id])
    if event == "level" and not sides[1] then
      return WON, 0
    end
    local word, winner = status(state, rules)
    if word == "playing" then
      return TO_MOVE, side_numbers[state.to_move] or number_of(state.to_move)
    elseif word == "won" then
      return WON, number_of(winner)
    elseif word == "draw" then
      return DRAW, 0
    elseif word == "lost" and not sides[1] then
      return LOST, 0
    end
    error('status must return "playing", "won" or "draw", or in a game for one "lost"', 0)
  end

  if game.evaluate then
    function model.evaluate(slot, side)
      local value = game.evaluate(slots[slot], rules, sides[side + 1])
      if type(value) ~= "number" or value ~= value then
        error("evaluate must return a number", 0)
      end
      return value
    end
  end

  function model.key(slot, ignores_counters)
    local state = slots[slot]
    if not ignores_counters then
      return hash(state)
    end
    -- The counters are taken out for the hash, and then put back.
    local counts = {}
    for at = 1, #counters do
      if type(state[counters[at]]) == "number" then
        counts[at], state[counters[at]] = state[counters[at]], nil
      end
    end
    local key = hash(state)
    for at = 1, #counters do
      if counts[at] then
        state[counters[at]] = counts[at]
      end
    end
    return key
  end

  function model.shift_counters(slot, amount)
    local state = slots[slot]
    for _, name in ipairs(counters) do
      if type(state[name]) == "number" then
        state[name] = state[name] + amount
      end
    end
  end

  return model
end
