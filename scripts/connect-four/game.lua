-- Connect Four, in Lua alone. A move is the cell where a disc comes to rest.

---@type cellplay.Game
local game = {
  api = 1,
  usual_theme = "modern",
  rules = { rows = 6, cols = 7, length = 4 },
  options = {
    rows = { min = 2, max = 20, help = "Rows of the board" },
    cols = { min = 2, max = 20, help = "Columns of the board" },
    length = { min = 2, max = 8, help = "Discs in a winning line" },
  },
  styles = {
    slot = { fill = "1F5FBF", text = "●", font = "MS Gothic", size = 0.85 },
    empty = { color = "FFFFFF", symbol = "." },
    red = { color = "E5303A", symbol = "R" },
    yellow = { color = "FFD21F", symbol = "Y" },
    last = { outline = "0B2A5B" },
    winning = { fill = "0B2A5B" },
    value = { color = "FFFFFF" },
  },
  board = { origin = "B2", cell_size = 66, frame = "0B2A5B" },
  sides = { "red", "yellow" },
}

-- In `cells`, 1 is red, -1 is yellow and 0 is empty.
local SIGNS = { red = 1, yellow = -1 }
local WORTH = { [0] = 0, 1, 4, 16, 64, 256, 1024, 4096, 16384 }

function game.start(rules)
  local cells = cellplay.filled(rules.rows * rules.cols, 0)
  return { rows = rules.rows, cols = rules.cols, cells = cells, to_move = "red", lead = 0 }
end

---@param state cellplay.State
---@param col integer
---@return integer?
local function lowest_free(state, col)
  for cell = (state.rows - 1) * state.cols + col, 1, -state.cols do
    if state.cells[cell] == 0 then
      return cell
    end
  end
end

function game.moves(state)
  local moves = {}
  for col = 1, state.cols do
    moves[#moves + 1] = lowest_free(state, col)
  end
  return moves
end

function game.mark(state, _, cell)
  local _, col = cellplay.place(state, cell)
  return lowest_free(state, col), cellplay.say("full")
end

-- `lead` is Red's advantage. It counts each line that holds only one side's discs, and fuller lines count more.
function game.apply(state, rules, cell)
  local cells, sign = state.cells, SIGNS[state.to_move]
  local _, lines_through = cellplay.lines(state, rules.length)
  cells[cell] = sign
  for _, line in ipairs(lines_through[cell]) do
    local own, other = 0, 0
    for at = 1, #line do
      local disc = cells[line[at]]
      if disc == sign then own = own + 1 elseif disc ~= 0 then other = other + 1 end
    end
    if other == 0 then
      state.lead = state.lead + sign * (WORTH[own] - WORTH[own - 1])
    elseif own == 1 then
      state.lead = state.lead + sign * WORTH[other]
    end
    if own == #line then
      state.winner, state.line = state.to_move, cellplay.copy(line)
    end
  end
  state.to_move = state.to_move == "red" and "yellow" or "red"
end

function game.status(state)
  if state.winner then
    return "won", state.winner
  end
  for col = 1, state.cols do
    if state.cells[col] == 0 then
      return "playing"
    end
  end
  return "draw"
end

function game.view(state, rules)
  local cells = {}
  for cell, sign in ipairs(state.cells) do
    cells[cell] = "slot " .. (sign == 1 and "red" or sign == -1 and "yellow" or "empty")
  end
  for _, cell in ipairs(state.line or {}) do
    cells[cell] = cells[cell] .. " winning"
  end
  return { cells = cells, help = { cellplay.say("line_length", rules.length) } }
end

-- This evaluation lets the computer look ahead move by move. Without an evaluation, it would play out random games.
function game.evaluate(state, _, side)
  return state.lead * SIGNS[side]
end

require("frames", game)
require("text", game)
return game
