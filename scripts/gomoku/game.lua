-- Gomoku. Black and White take turns to place a stone. The first to make a line of five wins.

---@type cellplay.Game
local game = {
  api = 1,

  rules = {
    size = 15,
    length = 5, -- stones in a winning line
    overline = true, -- false needs exactly that many
    look = "squares", -- "lines" puts the stones on the crossings
  },

  styles = {
    empty = { fill = "F9CC9D", symbol = "." },
    black = { text = "●", symbol = "B", color = "000000", font = "MS Gothic", size = 0.85 },
    white = { text = "●", symbol = "W", color = "FFFFFF", font = "MS Gothic", size = 0.85 },
    last = { outline = "C00000" },
    winning = { outline = "C00000" },
    edge = { fill = "F9CC9D", color = "5A3A1A" },
  },

  board = { origin = "A1", cell_size = 34, lines = "000000" },
  sides = { "black", "white" },

  options = {
    size = { min = 3, max = 100, help = "Rows and columns of the board" },
    length = { min = 2, max = 20, help = "Stones in a winning line" },
    overline = { help = "A longer line wins too" },
    look = { choices = { "squares", "lines" }, any_time = true, on_sheet = true, help = "Where the stones stand" },
    transcript = { default = "", deal = true, help = "Moves to begin with, as in h8h7" },
  },
}

local engine, say = cellplay.engines.gomoku, cellplay.say

-- In `cells`, B is black, W is white and . is empty.

function game.start(rules)
  if rules.length > rules.size then
    cellplay.refuse(("length: a line of %d does not fit on a board of size %d"):format(rules.length, rules.size))
  end
  return { rows = rules.size, cols = rules.size, cells = ("."):rep(rules.size * rules.size), to_move = "black" }
end

function game.moves(state)
  return cellplay.find(state.cells, "%.")
end

function game.why_not(state, _, move)
  if type(move) ~= "number" then
    return say("not_legal")
  end
  return cellplay.at(state.cells, move) ~= "." and say("taken") or nil
end

function game.apply(state, rules, cell)
  state.cells = cellplay.with(state.cells, cell, state.to_move == "black" and "B" or "W")
  local line = engine.winning_stones(state, rules, cell)
  if #line > 0 then
    state.winner, state.line = state.to_move, line
  end
  state.to_move = state.to_move == "black" and "white" or "black"
end

function game.status(state)
  if state.winner then
    return "won", state.winner
  end
  return state.cells:find(".", 1, true) and "playing" or "draw"
end

function game.view(state, rules)
  local cells = cellplay.paint(state.cells, { ["."] = "empty", B = "empty black", W = "empty white" })
  for _, cell in ipairs(state.line or {}) do
    cells[cell] = cells[cell] .. " winning"
  end
  local help = { say(rules.overline and "at_least" or "exactly", rules.length) }
  return { cells = cells, crossings = rules.look == "lines", help = help }
end

return game
