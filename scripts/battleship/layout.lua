-- Where things are on the board. Red's waters are on the left and Blue's on the right, with an empty column between
-- them. Below each grid is a list of that side's ships.

local layout = {}

layout.OTHER = { red = "blue", blue = "red" }

local BUTTONS = { "ready", "shuffle", "clear" }

-- The cell in a row and column of one side's half of the board.
---@param state cellplay.State
---@param side string
---@param row integer
---@param col integer
---@return integer
local function cell_in_half(state, side, row, col)
  return (row - 1) * state.cols + col + (side == "blue" and state.size + 1 or 0)
end

-- The cell that shows a square of a side's waters.
---@param state cellplay.State
---@param side string
---@param square integer
---@return integer
function layout.cell(state, side, square)
  return cell_in_half(state, side, (square - 1) // state.size + 1, (square - 1) % state.size + 1)
end

-- The square of a side's waters that a cell shows, if it shows one.
---@param state cellplay.State
---@param side string
---@param cell integer
---@return integer?
function layout.square(state, side, cell)
  local row, col = cellplay.place(state, cell)
  col = col - (side == "blue" and state.size + 1 or 0)
  if row <= state.size and col >= 1 and col <= state.size then
    return (row - 1) * state.size + col
  end
end

-- Where each ship begins in the list below a grid. The ships follow each other like the words of a text.
---@param size integer
---@param lengths integer[]
---@return { row: integer, col: integer }[]
function layout.list(size, lengths)
  local starts = {}
  local row = size + 2
  local col = 1
  for index, length in ipairs(lengths) do
    if col + length - 1 > size then
      row = row + 1
      col = 1
    end
    starts[index] = { row = row, col = col }
    col = col + length + 1
  end
  return starts
end

-- The first cell of each ship in a side's list.
---@param state cellplay.State
---@param side string
---@param lengths integer[]
---@return integer[]
function layout.list_cells(state, side, lengths)
  local cells = {}
  for index, start in ipairs(layout.list(state.size, lengths)) do
    cells[index] = cell_in_half(state, side, start.row, start.col)
  end
  return cells
end

-- The buttons for placing a fleet, by their cells. They take the place of the other side's list.
---@param state cellplay.State
---@return table<integer, { move: string, is_middle: boolean }>
function layout.buttons(state)
  local width = state.size >= 3 * #BUTTONS and 3 or 1
  local first = cell_in_half(state, layout.OTHER[state.to_move], state.size + 2, 1)
  local buttons = {}
  for index, move in ipairs(BUTTONS) do
    for offset = 0, width - 1 do
      buttons[first + (index - 1) * width + offset] = { move = move, is_middle = offset == width // 2 }
    end
  end
  return buttons
end

return layout
