-- A race of pawns, with no `evaluate`. A pawn steps straight ahead or takes diagonally, and the far row wins.
-- With `giveaway`, captures are forced, and the side that is left without a move wins.
local game = {
  api = 1,
  rules = { position = "wwwwww/wwwwww/....../....../bbbbbb/bbbbbb", giveaway = false },
  sides = { "b", "w" },
  styles = { ["."] = { symbol = "." }, b = { symbol = "b", text = "b" }, w = { symbol = "w", text = "w" } },
}

local OTHER = { b = "w", w = "b" }

function game.start(rules)
  local cols = #rules.position:match("[^/]*")
  local cells = {}
  for letter in rules.position:gmatch("[^/]") do
    cells[#cells + 1] = letter
  end
  return { rows = #cells // cols, cols = cols, cells = cells, to_move = "b" }
end

function game.moves(state, rules)
  local steps, captures = {}, {}
  for from, pawn in ipairs(state.cells) do
    for right = -1, pawn == state.to_move and 1 or -2 do
      local to = cellplay.step(state, from, pawn == "w" and 1 or -1, right)
      if to and state.cells[to] == (right == 0 and "." or OTHER[pawn]) then
        table.insert(right == 0 and steps or captures, from .. ">" .. to)
      end
    end
  end
  if rules.giveaway and #captures > 0 then
    return captures
  end
  return table.move(captures, 1, #captures, #steps + 1, steps)
end

function game.apply(state, rules, move)
  local from, to = table.unpack(cellplay.path(move))
  state.cells[from], state.cells[to] = ".", state.to_move
  local row = cellplay.place(state, to)
  state.is_through = not rules.giveaway and (row == 1 or row == state.rows)
  state.to_move = OTHER[state.to_move]
end

function game.status(state, rules)
  if state.is_through or #game.moves(state, rules) == 0 then
    return "won", rules.giveaway and state.to_move or OTHER[state.to_move]
  end
  return "playing"
end

function game.view(state)
  return { cells = state.cells }
end

return game
