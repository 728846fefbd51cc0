local game = ... ---@type cellplay.Game
-- A king is worth about 1.4 men. Men gain as they advance or guard their home row, and kings as they near the centre.
-- A lead counts for more as the board empties, so the side that is ahead trades pieces.
function game.evaluate(state, _, side)
  local lead, count, size = 0, 0, state.rows
  for cell, piece in state.cells:gmatch("()(%a)") do
    local row, col = cellplay.place(state, cell --[[@as integer]])
    local is_black = piece == "b" or piece == "B"
    local worth = 150 - math.abs(2 * row - size - 1) - math.abs(2 * col - size - 1)
    if piece == "b" or piece == "w" then
      local advance = is_black and size - row or row - 1
      worth = 100 + (advance == 0 and 10 or 2 * advance)
    end
    lead, count = lead + (is_black == (side == "black") and worth or -worth), count + 1
  end
  return lead * (count + 12) / (count + 6)
end
