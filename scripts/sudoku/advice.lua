local game = ... ---@type sudoku.Game
-- The next digit that simple logic gives: its cell, the reason, and the house that shows it.
---@param grid string
---@param solution string
---@return integer? cell, string? why, integer? house
local function find_single(grid, solution)
  local used, places = game.survey(grid), {}
  local empty = cellplay.find(grid, "%.")
  for _, cell in ipairs(empty) do
    local houses = game.houses[cell]
    local free = 1022 & ~(used[houses[1]] | used[houses[2]] | used[houses[3]])
    if free & free - 1 == 0 then
      return cell, "only_digit"
    end
    for digit = 1, 9 do
      for _, house in ipairs(houses) do
        places[house * 10 + digit] = (places[house * 10 + digit] or 0) + (free >> digit & 1)
      end
    end
  end
  for kind, why in ipairs({ "only_in_row", "only_in_column", "only_in_box" }) do
    for _, cell in ipairs(empty) do
      local house = game.houses[cell][kind]
      if places[house * 10 + solution:byte(cell) - 48] == 1 then
        return cell, why, house
      end
    end
  end
  return empty[1], "by_trial"
end

function game.advise(state)
  local solution = game.solutions(state.givens, 1)[1]
  for _, cell in ipairs(cellplay.find(state.cells, "%d")) do
    if state.cells:byte(cell) ~= solution:byte(cell) then
      local why = cellplay.say("wrong_digit", cellplay.at(state.cells, cell), cellplay.name(state, cell))
      return { move = "erase:" .. cell, why = why, exact = true }
    end
  end
  local cell, why, house = find_single(state.cells, solution)
  if not cell or not why then
    return nil
  end
  local digit, cells = cellplay.at(solution, cell), {}
  for other, houses in ipairs(game.houses) do
    for kind, own in ipairs(game.houses[cell]) do
      if houses[kind] == own and (own == house or why == "only_digit") then
        cells[other] = "reason"
      end
    end
  end
  why = cellplay.say(why, digit, cellplay.name(state, cell))
  return { move = digit .. ":" .. cell, why = why, exact = true, cells = cells }
end

function game.solve(state)
  local solution, line = game.solutions(state.givens, 1)[1], {}
  for cell = 1, 81 do
    local digit = cellplay.at(solution, cell)
    line[#line + 1] = cellplay.at(state.cells, cell) ~= digit and digit .. ":" .. cell or nil
  end
  return { line = line, value = #line, why = cellplay.say("one_solution"), exact = true }
end

function game.judge(state, _, move)
  local word, cell = cellplay.split(move)
  local right = cellplay.at(game.solutions(state.givens, 1)[1], cell)
  if #word > 1 or word == right then
    return { exact = true }
  end
  local why = cellplay.say("wrong_digit", word, cellplay.name(state, cell))
  return { mistake = true, better = right .. ":" .. cell, why = why, exact = true }
end

game.players = {
  best = function(state, rules)
    return game.solve(state, rules).line
  end,
}
