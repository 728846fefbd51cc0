-- The computer player of any script. It knows a game only through the script's own functions.

---@type cellplay.Game, function, function, fun(): integer
local game, alphabeta, sampling, count_draws = ...
local copy, say = cellplay.copy, cellplay.say

---@class search.World
---@field moves fun(state: cellplay.State): cellplay.Move[]
---@field advance fun(state: cellplay.State, move: cellplay.Move): string, string?
---@field evaluate fun(state: cellplay.State, side: string?): number
---@field sample fun(seen: cellplay.State): cellplay.State
---@field spend fun(): boolean
---@field is_certain boolean Nothing is hidden, and the next move draws no chance.
---@field is_solitaire boolean Certain, and for one player.

---@class search.Rating
---@field move cellplay.Move
---@field value number?
---@field ends "win"|"loss"|nil

---@class search.Result
---@field ratings search.Rating[] Best first.
---@field line cellplay.Move[]
---@field exact boolean
---@field value number? The evaluation at the end of the line, if it runs to the end of the game.

local MOST_MOVES_PROBED = 20
local has_hidden = game.hidden ~= nil and #game.hidden > 0

---@param seen cellplay.State
---@param rules cellplay.Rules
---@return search.World
local function make_world(seen, rules)
  if has_hidden and not game.sample then
    error("a game with hidden fields needs a sample function before the computer can play it", 0)
  end
  local world = {}
  -- A move costs more on a larger board.
  local cost = math.max(1, seen.rows * seen.cols / 50)

  function world.spend()
    return cellplay.spend(cost)
  end

  function world.sample(visible)
    local state = copy(visible)
    return has_hidden and game.sample(state, rules) or state
  end

  function world.moves(state)
    local moves = game.candidates and game.candidates(state, rules)
    if not moves or #moves == 0 then
      moves = game.moves(state, rules)
    end
    return #moves > 0 and moves or error("status says that the game goes on, but moves lists no move", 0)
  end

  function world.advance(state, move)
    if game.apply(state, rules, move) == "level" then
      return "won", nil
    end
    return game.status(state, rules)
  end

  if game.evaluate then
    function world.evaluate(state, side)
      local value = game.evaluate(state, rules, side)
      return type(value) == "number" and value == value and value or error("evaluate must return a number", 0)
    end
  end
  return world
end

-- A script's shortlist of moves may be older than its rules.
---@param world search.World
---@param rules cellplay.Rules
local function keep_to_legal_moves(world, rules)
  local shortlist = world.moves
  function world.moves(state)
    local moves, is_legal, kept = game.moves(state, rules), {}, {}
    for _, move in ipairs(moves) do
      is_legal[move] = true
    end
    for _, move in ipairs(shortlist(state)) do
      kept[#kept + 1] = is_legal[move] and move or nil
    end
    return #kept > 0 and kept or moves
  end
end

---@param seen cellplay.State
---@param rules cellplay.Rules
---@return search.World
local function prepare(seen, rules)
  local world = make_world(seen, rules)
  if game.candidates then
    keep_to_legal_moves(world, rules)
  end
  return world
end

---@param seen cellplay.State
---@param rules cellplay.Rules
---@param rate_all boolean
---@return search.Result
local function think(seen, rules, rate_all)
  local world, draws = prepare(seen, rules), count_draws()
  for at, move in ipairs(has_hidden and {} or world.moves(seen)) do
    if at <= MOST_MOVES_PROBED then
      world.advance(copy(seen), move)
    end
  end
  world.is_certain = not has_hidden and count_draws() == draws
  world.is_solitaire = world.is_certain and not game.sides

  -- Chance that turns up only later makes proofs and lines void.
  local advance, met_chance = world.advance, false
  function world.advance(state, move)
    local before = count_draws()
    local status, winner = advance(state, move)
    met_chance = met_chance or count_draws() > before
    return status, winner
  end

  local method = world.is_certain and game.sides and game.evaluate and alphabeta or sampling
  local result = method(world, seen, rate_all)
  if met_chance then
    result.line, result.value = { result.line[1] }, nil
  end
  result.exact = result.exact and not met_chance and (not game.candidates or #result.line == 1)
  return result
end

---@param result search.Result
---@return string
local function reason(result)
  local ends = result.ratings[1].ends
  if result.exact then
    return say("search_" .. (ends or "draw"))
  end
  return say(ends == "win" and "search_found" or "search_best")
end

local search = {}

function search.choose(seen, rules)
  return think(seen, rules, false).line[1]
end

function search.random(seen, rules)
  if has_hidden and not game.sample then
    local moves = game.moves(seen, rules)
    return moves[math.random(#moves)]
  end
  local world = prepare(seen, rules)
  local moves = world.moves(world.sample(seen))
  return moves[math.random(#moves)]
end

function search.opening(seen, rules)
  local world, line = prepare(seen, rules), {}
  local state = world.sample(seen)
  for _ = 1, 4 do
    local moves = world.moves(state)
    local move = moves[math.random(#moves)]
    if world.advance(state, move) ~= "playing" then
      break
    end
    line[#line + 1] = move
  end
  return line
end

function search.advise(seen, rules)
  local result, values, cells = think(seen, rules, true), {}, {}
  for _, rating in ipairs(game.sides and result.ratings or {}) do
    if type(rating.move) == "number" then
      values[rating.move] = rating.value
      cells[rating.move] = { "value", text = rating.ends and say(rating.ends) or math.floor(rating.value + 0.5) }
    end
  end
  local why = reason(result) .. (next(values) and " " .. say("search_values") or "")
  return { move = result.line[1], why = why, exact = result.exact, values = values, cells = cells }
end

function search.solve(seen, rules)
  local result = think(seen, rules, false)
  local ends = result.ratings[1].ends
  local value = result.value or (ends == "win" and 1 or ends == "loss" and -1 or 0)
  return { line = result.line, value = value, why = reason(result), exact = result.exact }
end

function search.judge(seen, rules, move)
  local result, played = think(seen, rules, true), nil
  for _, rating in ipairs(result.ratings) do
    if rating.move == move or (game.same and game.same(seen, rules, rating.move, move)) then
      played = rating
    end
  end
  local best = result.ratings[1]
  local sign = game.sides and seen.to_move ~= game.sides[1] and -1 or 1
  local verdict = { value = played and played.value and sign * played.value }
  if played and game.sides and best.ends == "win" and played.ends ~= "win" then
    verdict.why = say("missed_win")
  elseif played and played.ends == "loss" and best.ends ~= "loss" then
    verdict.why = say("allowed_win")
  end
  if verdict.why then
    verdict.mistake, verdict.better, verdict.exact = true, best.move, result.exact and (played or {}).ends ~= nil
  end
  return verdict
end

return search
