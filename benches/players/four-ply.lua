-- A plain minimax player that looks four moves ahead and judges by the script's own evaluation.

local WIN = 1e9

---@param game table
---@param rules cellplay.Rules
---@param before cellplay.State
---@param move cellplay.Move
---@param depth integer
---@return number
local function value_of(game, rules, before, move, depth)
  local state = cellplay.copy(before)
  game.apply(state, rules, move)
  local status = game.status(state, rules)
  if status ~= "playing" then
    return status == "won" and WIN + depth or 0
  elseif depth == 1 then
    return game.evaluate(state, rules, before.to_move)
  end
  local best = -math.huge
  for _, reply in ipairs(game.moves(state, rules)) do
    best = math.max(best, value_of(game, rules, state, reply, depth - 1))
  end
  return -best
end

return function(state, rules, game)
  local chosen, best = nil, -math.huge
  for _, move in ipairs(cellplay.shuffle(game.moves(state, rules))) do
    local value = value_of(game, rules, state, move, 4)
    if value > best then
      chosen, best = move, value
    end
  end
  return chosen
end
