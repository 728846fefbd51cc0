-- A script's rules for the general search in Rust. States stay in `slots`, and each move is known by a number.

---@type cellplay.Game, cellplay.State, cellplay.Rules, function, function
local game, seen, rules, copy, hash = ...
local apply, status = game.apply, game.status
local has_hidden, sides = game.hidden ~= nil and #game.hidden > 0, game.sides or {}
local TO_MOVE, WON, LOST, DRAW = 0, 1, 2, 3
local model, slots, moves_by_number, numbers, side_numbers = {}, {}, {}, {}, {}
for at, side in ipairs(sides) do
  side_numbers[side] = at - 1
end

---@param side string?
---@return integer
local function number_of(side)
  return side_numbers[side] or not sides[1] and 0 or error("to_move and the winner must each be one of the sides", 0)
end

function model.start(slot, must_guess)
  if has_hidden and must_guess and not game.sample then
    error("a game with hidden fields needs a sample function before the computer can play it", 0)
  end
  slots[slot] = has_hidden and game.sample and game.sample(copy(seen), rules) or copy(seen)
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
    kept[#kept + 1], is_legal[move] = is_legal[move] and move or nil, nil
  end
  return #kept > 0 and kept or legal
end

function model.moves(slot)
  local legal, listed = game.moves(slots[slot], rules), {}
  local moves = game.candidates and shortlist(slots[slot], legal) or legal
  for at = 1, #moves do
    local move = moves[at]
    if not numbers[move] then
      numbers[move], moves_by_number[#moves_by_number + 1] = #moves_by_number + 1, move
    end
    listed[at] = numbers[move]
  end
  return listed, #moves < #legal
end

function model.play(from, number, to)
  local state = from == to and slots[from] or copy(slots[from])
  slots[to] = state
  if apply(state, rules, moves_by_number[number]) == "level" then
    return sides[1] and DRAW or WON, 0
  end
  local word, winner = status(state, rules)
  if word == "playing" then
    return TO_MOVE, number_of(state.to_move)
  elseif word == "won" then
    return WON, number_of(winner)
  end
  return word == "lost" and LOST or DRAW, 0
end

function model.evaluate(slot, side)
  local value = game.evaluate(slots[slot], rules, sides[side + 1])
  return type(value) == "number" and value == value and value or error("evaluate must return a number", 0)
end

function model.key(slot)
  return hash(slots[slot])
end

return model.start, model.moves, model.play, game.evaluate and model.evaluate, model.key, moves_by_number
