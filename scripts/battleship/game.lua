-- Battleship, an example of a game with secrets. Each side first arranges its fleet, and then they take turns to shoot.
-- A shot is a cell. The moves that arrange a fleet are in placing.lua.

local layout = require("layout")
local placing = require("placing")
local ships = require("ships")

---@type cellplay.Game
local game = {
  api = 1,
  usual_theme = "modern",
  rules = { size = 10, fleet = "5,4,3,3,2", touching = true, shoot_again = false, opponent = "computer" },
  options = {
    size = { min = 7, max = 14, help = "Rows and columns of each side's waters" },
    fleet = { help = "The lengths of the ships, with commas between them" },
    touching = { on_sheet = true, help = "Ships may touch each other" },
    shoot_again = { on_sheet = true, help = "A hit earns another shot" },
  },
  styles = {
    blank = { symbol = "-" },
    water = { fill = "CFE5F5", symbol = ".", font = "Arial" },
    wave = { fill = "BFDBF0" },
    red_ship = { fill = "C9675C", symbol = "S" },
    blue_ship = { fill = "4F7FC4", symbol = "S" },
    hull_top = { top = "22303F" },
    hull_right = { right = "22303F" },
    hull_bottom = { bottom = "22303F" },
    hull_left = { left = "22303F" },
    miss = { text = "•", color = "3D6485", symbol = "o" },
    hit = { text = "×", fill = "FFC53D", color = "7A1F00", bold = true, size = 0.85, symbol = "x" },
    sunk = { text = "×", fill = "56616E", color = "FFFFFF", bold = true, size = 0.85, symbol = "#" },
    red_listed = { text = "■", color = "C9675C", font = "Arial", size = 0.9, symbol = "=" },
    blue_listed = { text = "■", color = "4F7FC4", font = "Arial", size = 0.9, symbol = "=" },
    gone = { text = "□", color = "9AA1AC", symbol = "_" },
    ready = { fill = "2E8B57", color = "FFFFFF", bold = true, symbol = "R" },
    shuffle = { fill = "4A5F7A", color = "FFFFFF", bold = true, symbol = "D" },
    clear = { fill = "7D8794", color = "FFFFFF", bold = true, symbol = "C" },
    likely = { fill = "E4F2C9" },
    likeliest = { fill = "B4E08C" },
    last = { outline = "E08A00" },
  },
  board = { origin = "B2", cell_size = 28 },
  sides = { "red", "blue" },
  hidden = { "red_fleet", "blue_fleet" },
  seen_by = { red_fleet = "red", blue_fleet = "blue" },
  gestures = { click = "main", right_click = "turn" },
  marks = { letters = { main = { "x", "х" }, turn = { "v" } } },
}

local OTHER = layout.OTHER
local at = cellplay.at
local say = cellplay.say

-- Whether a fleet leaves enough room that it is easily dealt, and that a shot is more likely to miss than to hit.
---@param rules cellplay.Rules
---@return boolean
local function has_room(rules)
  local needed = 0
  for _, length in ipairs(ships.lengths(rules)) do
    needed = needed + (rules.touching and 2 * length or 3 * (length + 1))
  end
  return needed <= (rules.touching and rules.size or rules.size + 1) ^ 2
end

-- Both sides see `waters`, which has a letter for each square of a side's grid, and `sunk`, which has its sunk ships.
function game.start(rules)
  local size = rules.size
  local lengths = ships.lengths(rules)
  if #lengths == 0 then
    cellplay.refuse(say("bad_fleet", size))
  end
  local untried = ships.UNTRIED:rep(size * size)
  local state = {
    rows = layout.list(size, lengths)[#lengths].row,
    cols = 2 * size + 1,
    size = size,
    to_move = "red",
    is_placing = true,
    waters = { red = untried, blue = untried },
    sunk = { red = {}, blue = {} },
    last_shot = {},
  }
  for _, side in ipairs(game.sides) do
    local fleet = has_room(rules) and ships.random_fleet(rules, untried, {})
    state[side .. "_fleet"] = fleet or cellplay.refuse(say("crowded", size))
  end
  return state
end

function game.moves(state, rules)
  if state.is_placing then
    return placing.moves(state, rules)
  end
  local target = OTHER[state.to_move]
  local cells = {}
  for index, square in ipairs(cellplay.find(state.waters[target], "%" .. ships.UNTRIED)) do
    cells[index] = layout.cell(state, target, square)
  end
  return cells
end

function game.accepts(state, rules, move)
  if state.is_placing then
    return placing.accepts(state, rules, move)
  elseif type(move) ~= "number" then
    return false
  end
  local target = OTHER[state.to_move]
  local square = layout.square(state, target, move)
  if not square then
    return false, say("shoot_" .. target)
  end
  return at(state.waters[target], square) == ships.UNTRIED, say("tried")
end

function game.mark(state, _, cell, action)
  if state.is_placing then
    return placing.mark(state, cell, action)
  end
  return action == "main" and cell or nil
end

-- The other side learns only that the fleet was changed.
function game.public_move(state, _, move)
  return state.is_placing and move ~= "ready" and "arrange" or nil
end

-- Shoots at a square of a side's waters, and returns whether it was a hit.
---@param state cellplay.State
---@param target string
---@param square integer
---@return boolean
local function shoot(state, target, square)
  local fleet = state[target .. "_fleet"]
  local ship = fleet[ships.index_at(fleet, square)]
  local waters = cellplay.with(state.waters[target], square, ship and ships.HIT or ships.MISS)
  if ship and #ships.hits_among(waters, ship) == #ship then
    for _, own in ipairs(ship) do
      waters = cellplay.with(waters, own, ships.SUNK)
    end
    table.insert(state.sunk[target], cellplay.copy(ship))
  end
  state.waters[target] = waters
  return ship ~= nil
end

function game.apply(state, rules, move)
  local side = assert(state.to_move)
  if move == "ready" then
    state.is_placing = side == "red"
    state.to_move = OTHER[side]
  elseif state.is_placing then
    state[side .. "_fleet"] = placing.fleet_after(state, rules, move)
  else
    local square = assert(layout.square(state, OTHER[side], move))
    state.last_shot[side] = square
    local is_hit = shoot(state, OTHER[side], square)
    if not (is_hit and rules.shoot_again) then
      state.to_move = OTHER[side]
    end
  end
end

function game.status(state, rules)
  local count = #ships.lengths(rules)
  for _, side in ipairs(game.sides) do
    if #state.sunk[OTHER[side]] == count then
      return "won", side
    end
  end
  return "playing"
end

-- Only a win has a result, which is the number of shots that it took.
function game.result(state, rules, side)
  local _, winner = game.status(state, rules)
  local shots = winner and winner == side and cellplay.count(state.waters[OTHER[side]], "[^.]")
  return { value = shots or nil, unit = "unit_shots" }
end

require("view", game)
require("advice", game)
require("text", game)
return game
