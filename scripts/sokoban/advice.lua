local game = ... ---@type cellplay.Game
-- Guides the search in a large level: each crate should be near a goal, and each goal near a crate.
function game.evaluate(state)
  local crates, goals, total = cellplay.find(state.crates, "%$"), cellplay.find(state.floor, "%."), 0
  for _, lists in ipairs({ { crates, goals }, { goals, crates } }) do
    for _, cell in ipairs(lists[1]) do
      local nearest, row, col = math.huge, cellplay.place(state, cell)
      for _, other in ipairs(lists[2]) do
        local other_row, other_col = cellplay.place(state, other)
        nearest = math.min(nearest, math.abs(row - other_row) + math.abs(col - other_col))
      end
      total = total + nearest
    end
  end
  return -total
end
