-- Snake, in Lua alone and in real time. Every move is one step: "tick" goes straight on, and a direction turns first.

local field = require("field")

---@type cellplay.Game
local game = {
  api = 1,
  usual_theme = "modern",
  rules = { size = 20, speed = 10, edges = "walls" },
  options = {
    size = { min = 6, max = 40, offers = { 10, 15, 20, 25, 30 }, help = "Rows and columns" },
    speed = { min = 1, max = 20, offers = { 2, 4, 6, 8, 10, 15, 20 }, on_sheet = true, help = "Steps in a second" },
    edges = { choices = { "walls", "wrap" }, on_sheet = true, order = 1, help = "With wrap, the edges join up" },
  },
  styles = {
    ground = { fill = "EEF5DB", symbol = ".", size = 0.6, font = "Arial" },
    body = { fill = "58A942", symbol = "o" },
    head = { fill = "24661B", color = "FFFFFF", symbol = "@" },
    crashed = { fill = "C62828", text = "×", symbol = "X" },
    food = { text = "●", color = "D32F2F", size = 1, symbol = "*" },
  },
  board = { origin = "B2", cell_size = 26, lines = "E0EAC6", frame = "55603F" },
  keyboard = { "left", "right", "up", "down" },
  -- A click steers from anywhere on the board. A mark has to be on the cell that the head goes to.
  gestures = { click = "steer" },
  moves_on_tick = true,
  endless = true,
}

local FIRST_LENGTH = 3
local ARROWS = { up = "▲", right = "►", down = "▼", left = "◄" }

function game.tick_interval(_, rules)
  return 1000 / rules.speed
end

-- Puts the food on a free cell. There is no food once the snake fills the board.
---@param state cellplay.State
local function place_food(state)
  local is_taken = {}
  for _, cell in ipairs(state.body) do
    is_taken[cell] = true
  end
  local free = {}
  for cell = 1, state.rows * state.cols do
    if not is_taken[cell] then
      table.insert(free, cell)
    end
  end
  state.food = #free > 0 and free[math.random(#free)] or nil
end

-- `body` lists the snake's cells, from its head to its tail.
function game.start(rules)
  local state = { rows = rules.size, cols = rules.size, body = {}, heading = "right", score = 0 }
  for part = 1, FIRST_LENGTH do
    state.body[part] = cellplay.cell(state, (rules.size + 1) // 2, FIRST_LENGTH + 1 - part)
  end
  place_food(state)
  return state
end

function game.moves(state)
  local moves = { "tick" }
  for _, way in ipairs(field.WAYS) do
    if way ~= state.heading and way ~= field.OPPOSITE[state.heading] then
      table.insert(moves, way)
    end
  end
  return moves
end

function game.apply(state, rules, move)
  local cell = field.target(state, rules, move)
  if move ~= "tick" then
    state.heading = move
  end
  if not cell then
    state.has_crashed = true
    return
  end
  table.insert(state.body, 1, cell)
  if cell == state.food then
    state.score = state.score + 1
    place_food(state)
  else
    table.remove(state.body)
  end
end

function game.status(state)
  if state.has_crashed then
    return "lost"
  end
  return state.food and "playing" or "won"
end

function game.press(state, _, way)
  if way == field.OPPOSITE[state.heading] then
    return nil, cellplay.say("no_reverse")
  end
  return field.move_towards(state.heading, way)
end

-- A typed direction does what its arrow key does.
function game.parse_move(state, rules, word)
  if field.OPPOSITE[word] then
    return game.press(state, rules, word)
  end
end

-- A click turns the snake towards the side that it is on. A click in line with the snake keeps it going straight.
---@param state cellplay.State
---@param cell integer
---@return string
local function steer_towards(state, cell)
  local row, col = cellplay.place(state, cell)
  local head_row, head_col = cellplay.place(state, state.body[1])
  if state.heading == "left" or state.heading == "right" then
    return row == head_row and "tick" or row < head_row and "up" or "down"
  end
  return col == head_col and "tick" or col < head_col and "left" or "right"
end

function game.mark(state, rules, cell, action)
  if action == "steer" then
    return steer_towards(state, cell)
  end
  for _, way in ipairs(field.WAYS) do
    if field.beyond(state, rules, state.body[1], way) == cell then
      return game.press(state, rules, way)
    end
  end
  return nil, cellplay.say("not_beside")
end

function game.view(state)
  local cells = cellplay.filled(state.rows * state.cols, "ground")
  for _, cell in ipairs(state.body) do
    cells[cell] = "ground body"
  end
  cells[state.body[1]] = state.has_crashed and "ground head crashed" or { "ground head", text = ARROWS[state.heading] }
  if state.food then
    cells[state.food] = "ground food"
  end
  return { cells = cells, facts = { cellplay.say("score", state.score) }, report = { score = state.score } }
end

-- The game has a daily deal, which begins with no move made.
function game.daily()
  return {}
end

function game.result(state)
  return { value = state.score, most = true, unit = "unit_points" }
end

require("advice", game)
require("text", game)
return game
