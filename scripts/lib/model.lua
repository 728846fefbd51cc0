-- A script's rules for the general search in Rust. States stay in `slots`, and each move is known by a number.

---@type cellplay.Game, cellplay.State, cellplay.Rules, function, function
local game, seen, rules, copy, hash = ...
local apply, status = assert(game.apply), assert(game.status)
local has_hidden, sides = game.hidden ~= nil and #game.hidden > 0, game.sides or {}
local TO_MOVE, WON, LOST, DRAW = 0, 1, 2, 3
local model, slots, moves_by_number, numbers, side_numbers = {}, {}, {}, {}, {}
for at, side in ipairs(sides) do
  side_numbers[side] = at - 1
end

-- A counter, such as the number of moves made, keeps equal positions apart. So a puzzle is searched without the numbers
-- in `ignored`. Reading one gives COUNT, which can only be added to and put back. `unreturned` has those that were read
-- and not put back: the rules depend on them.
local ignored, unreturned, is_ignoring, COUNT = {}, {}, false, {}
setmetatable(COUNT, { __add = function() return COUNT end, __sub = function() return COUNT end })

---@param key any
---@param change integer
local function count_use(key, change)
  local uses = (unreturned[key] or 0) + change
  unreturned[key] = uses ~= 0 and uses or nil
end

local without_counters = {
  __index = function(_, key)
    if ignored[key] then
      count_use(key, 1)
      return COUNT
    end
  end,
  __newindex = function(state, key, value)
    if not ignored[key] then
      rawset(state, key, value)
    elseif value == COUNT then
      count_use(key, -1)
    end
  end,
  __pairs = function()
    error("the rules read the whole state")
  end,
}

local function check_counters()
  if next(unreturned) ~= nil then
    error("the rules read a counter")
  end
end

function model.ignore_counters(ignore)
  ignored, unreturned = {}, {}
  for key, value in pairs(seen) do
    ignored[key] = ignore and type(value) == "number" and key ~= "rows" and key ~= "cols" or nil
  end
  is_ignoring = next(ignored) ~= nil
end

function model.recall_counters()
  local was_ignoring = is_ignoring
  for key in pairs(next(unreturned) and unreturned or ignored) do
    ignored[key] = nil
  end
  unreturned, is_ignoring = {}, next(ignored) ~= nil
  return was_ignoring
end

---@param side string?
---@return integer
local function number_of(side)
  if sides[1] and not side_numbers[side] then
    error("to_move and the winner must each be one of the sides", 0)
  end
  return side_numbers[side] or 0
end

function model.start(slot, must_guess)
  if has_hidden and must_guess and not game.sample then
    error("a game with hidden fields needs a sample function before the computer can play it", 0)
  end
  slots[slot] = has_hidden and game.sample and game.sample(copy(seen), rules) or copy(seen)
  for key in pairs(ignored) do
    slots[slot][key] = nil
  end
  setmetatable(slots[slot], is_ignoring and without_counters or nil)
  return number_of(slots[slot].to_move)
end

-- `candidates` may be older than the rules, so only its legal moves count.
---@param state cellplay.State
---@param legal cellplay.Move[]
---@return cellplay.Move[]
local function shortlist(state, legal)
  local is_legal, kept = {}, {}
  for _, move in ipairs(legal) do
    is_legal[move] = true
  end
  for _, move in ipairs(game.candidates(state, rules) or {}) do
    local is_kept = is_legal[move] or is_legal[move] == nil and game.accepts and game.accepts(state, rules, move)
    kept[#kept + 1], is_legal[move] = is_kept and move or nil, false
  end
  return #kept > 0 and kept or legal
end

function model.moves(slot, all)
  local legal, listed = game.moves(slots[slot], rules), {}
  local moves = game.candidates and not all and shortlist(slots[slot], legal) or legal
  for at = 1, #moves do
    local move = moves[at]
    if not numbers[move] then
      numbers[move], moves_by_number[#moves_by_number + 1] = #moves_by_number + 1, move
    end
    listed[at] = numbers[move]
  end
  if is_ignoring then check_counters() end
  return listed, #moves < #legal or game.accepts ~= nil
end

function model.play(from, number, to)
  local state = from == to and slots[from] or copy(slots[from])
  slots[to] = state
  local is_cleared = apply(state, rules, moves_by_number[number]) == "level"
  local word, winner = status(state, rules)
  if is_ignoring then check_counters() end
  if is_cleared then
    return sides[1] and DRAW or WON, 0
  elseif word == "playing" then
    return TO_MOVE, number_of(state.to_move)
  elseif word == "won" then
    return WON, number_of(winner)
  end
  return word == "lost" and LOST or DRAW, 0
end

function model.evaluate(slot, side)
  local value = game.evaluate(slots[slot], rules, sides[side + 1])
  if is_ignoring then check_counters() end
  return type(value) == "number" and value == value and value or error("evaluate must return a number", 0)
end

function model.key(slot)
  return hash(slots[slot])
end

model.evaluate, model.moves_by_number = game.evaluate and model.evaluate, moves_by_number
return model
