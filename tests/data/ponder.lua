-- Two sides take cells of one row. The computer thinks for many minutes unless it is stopped,
-- and then takes the first free cell.

---@type cellplay.Game
local game = { api = 1, sides = { "black", "white" }, styles = { plain = {} } }

function game.start()
  return { rows = 1, cols = 6, cells = "......", to_move = "black" }
end

function game.moves(state)
  return cellplay.find(state.cells, "%.")
end

function game.apply(state, _, cell)
  state.cells = cellplay.with(state.cells, cell, state.to_move:sub(1, 1))
  state.to_move = state.to_move == "black" and "white" or "black"
end

function game.status(state)
  return state.cells:find("%.") and "playing" or "draw"
end

function game.view(state)
  local cells = {}
  for cell = 1, 6 do
    cells[cell] = { "plain", text = cellplay.at(state.cells, cell) }
  end
  return { cells = cells }
end

game.players = {
  best = function(state)
    repeat
      local sum = 0
      for number = 1, 2000000 do
        sum = sum + number
      end
    until not cellplay.spend()
    return game.moves(state)[1]
  end,
}

return game
