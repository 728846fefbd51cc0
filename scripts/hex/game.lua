-- Hex, in Lua alone. Red joins the top and the bottom, and Blue the left and the right. A move is an empty cell, or
-- "swap".

---@type cellplay.Game
local game = {
  api = 1,
  usual_theme = "modern",
  rules = { size = 11, swap = false },
  options = {
    size = { min = 2, max = 19, help = "Rows and columns of the board" },
    swap = { on_sheet = true, help = "Blue may take over Red's first stone" },
  },
  styles = {
    empty = { fill = "F3E3BC", symbol = "." },
    stone = { text = "●", font = "MS Gothic", size = 0.9 },
    red = { color = "D3262F", symbol = "R" },
    blue = { color = "1F5FBF", symbol = "B" },
    last = { outline = "3A3A3A" },
    winning = { fill = "FFD21F" },
    column_labels = { fill = "D3262F", color = "FFFFFF", bold = true },
    row_labels = { fill = "1F5FBF", color = "FFFFFF", bold = true },
  },
  board = { origin = "A1", cell_size = 56, lines = "B39B66" },
  sides = { "red", "blue" },
}

local OPPONENT = { red = "blue", blue = "red" }

---@class HexGrid
---@field neighbours integer[][] For each cell.
---@field lines table<string, integer[]> For each side and each cell: its row for Red, and its column for Blue.

-- A cache of the grids, by their size.
---@type table<integer, HexGrid>
local known_grids = {}

---@param state cellplay.State
---@return HexGrid
local function grid_of(state)
  local grid = known_grids[state.rows]
  if not grid then
    grid = { neighbours = {}, lines = { red = {}, blue = {} } }
    for cell = 1, state.rows * state.cols do
      grid.neighbours[cell] = cellplay.hex_neighbours(state, cell, "rhombus")
      grid.lines.red[cell], grid.lines.blue[cell] = cellplay.place(state, cell)
    end
    known_grids[state.rows] = grid
  end
  return grid
end

function game.start(rules)
  local board = cellplay.filled(rules.size * rules.size, "empty")
  return { rows = rules.size, cols = rules.size, board = board, to_move = "red", is_opening = rules.swap or nil }
end

-- With the swap rule, `swappable` is the cell of Red's first stone until Blue has moved.
function game.moves(state)
  local board = state.board
  local moves = {}
  local count = 0
  for cell = 1, #board do
    if board[cell] == "empty" then
      count = count + 1
      moves[count] = cell
    end
  end
  if state.swappable then
    moves[count + 1] = "swap"
  end
  return moves
end

function game.mark(state, _, cell)
  return cell == state.swappable and "swap" or cell
end

function game.why_not(state, _, move)
  if type(move) ~= "number" then
    return cellplay.say("not_legal")
  elseif state.board[move] ~= "empty" then
    return cellplay.say("taken")
  end
end

-- Whether the group of the stone on `cell` reaches both edges of its side.
---@param state cellplay.State
---@param cell integer
---@return boolean
local function joins_edges(state, cell)
  local board = state.board
  local side = board[cell]
  local grid = grid_of(state)
  local neighbours = grid.neighbours
  local lines = grid.lines[side]
  local lowest = lines[cell]
  local highest = lowest
  local is_seen = { [cell] = true }
  local stack = { cell }
  local height = 1
  while height > 0 do
    local around = neighbours[stack[height]]
    height = height - 1
    for index = 1, #around do
      local other = around[index]
      if board[other] == side and not is_seen[other] then
        is_seen[other] = true
        height = height + 1
        stack[height] = other
        local line = lines[other]
        if line < lowest then
          lowest = line
        elseif line > highest then
          highest = line
        end
      end
    end
  end
  return lowest == 1 and highest == state.rows
end

function game.apply(state, _, move)
  local side = state.to_move
  if move == "swap" then
    -- The stone is reflected in the long diagonal, where it is worth as much to Blue as it was to Red.
    local row, col = cellplay.place(state, state.swappable)
    state.board[state.swappable] = "empty"
    state.board[cellplay.cell(state, col, row)] = side
  else
    state.board[move] = side
    if joins_edges(state, move) then
      state.winner = side
    end
  end
  state.swappable = state.is_opening and move or nil
  state.is_opening = nil
  state.to_move = OPPONENT[side]
end

-- A full board always has a winner, so there is no draw.
function game.status(state)
  if state.winner then
    return "won", state.winner
  end
  return "playing"
end

-- The cells of a shortest chain between the winner's edges, found by a breadth-first search.
---@param state cellplay.State
---@return integer[]
local function winning_path(state)
  local grid = grid_of(state)
  local lines = grid.lines[state.winner] or {}
  local queue = {}
  local came_from = {}
  for cell, line in ipairs(lines) do
    if line == 1 and state.board[cell] == state.winner then
      queue[#queue + 1] = cell
      came_from[cell] = false
    end
  end
  for _, cell in ipairs(queue) do
    if lines[cell] == state.rows then
      local path = { cell }
      while came_from[path[#path]] do
        path[#path + 1] = came_from[path[#path]]
      end
      return path
    end
    for _, other in ipairs(grid.neighbours[cell]) do
      if state.board[other] == state.winner and came_from[other] == nil then
        queue[#queue + 1] = other
        came_from[other] = cell
      end
    end
  end
  return {}
end

function game.view(state)
  local cells = {}
  for cell, kind in ipairs(state.board) do
    cells[cell] = kind == "empty" and "empty" or "empty stone " .. kind
  end
  for _, cell in ipairs(state.winner and winning_path(state) or {}) do
    cells[cell] = cells[cell] .. " winning"
  end
  local help = { cellplay.say("edges") }
  if state.is_opening then
    help[2] = cellplay.say("swap_ahead")
  elseif state.swappable then
    help[2] = cellplay.say("swap_now", cellplay.name(state, state.swappable))
  end
  return { cells = cells, offset = "rhombus", help = help }
end

require("text", game)
return game
