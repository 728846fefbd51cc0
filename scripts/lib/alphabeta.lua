-- Alpha-beta search with iterative deepening, for two sides that see everything and have an evaluation.

local WIN = 1e15
local DEEPEST = 100

---@param world search.World
---@param root cellplay.State
---@param rate_all boolean Find the true value of every move, and not only of the best.
---@return search.Result
return function(world, root, rate_all)
  local cutoffs, stopped, may_stop = {}, false, false
  local met_horizon

  -- Tries first the moves that have ended a search elsewhere.
  ---@param moves cellplay.Move[]
  ---@param at integer
  ---@return cellplay.Move
  local function take_most_promising(moves, at)
    local best = at
    for other = at + 1, #moves do
      if (cutoffs[moves[other]] or 0) > (cutoffs[moves[best]] or 0) then
        best = other
      end
    end
    moves[at], moves[best] = moves[best], moves[at]
    return moves[at]
  end

  -- The value of a move to the side that makes it, and the line that follows as a chain.
  ---@param before cellplay.State
  ---@param move cellplay.Move
  ---@param depth integer
  ---@param ply integer
  ---@param alpha number
  ---@param beta number
  ---@return number, table?
  local function try(before, move, depth, ply, alpha, beta)
    stopped = stopped or (not world.spend() and may_stop)
    local state, side = cellplay.copy(before), before.to_move
    local status, winner = world.advance(state, move)
    if status ~= "playing" then
      return winner and (winner == side and WIN - ply or ply - WIN) or 0, nil
    elseif depth == 1 or stopped then
      met_horizon = true
      return world.evaluate(state, side), nil
    end
    local sign = state.to_move == side and 1 or -1
    if sign < 0 then
      alpha, beta = -beta, -alpha
    end
    local moves, best, chain = world.moves(state), -math.huge, nil
    for at = 1, #moves do
      local reply = take_most_promising(moves, at)
      local value, rest = try(state, reply, depth - 1, ply + 1, math.max(alpha, best), beta)
      if value > best then
        best, chain = value, { move = reply, rest = rest }
      end
      if best >= beta or stopped then
        cutoffs[reply] = (cutoffs[reply] or 0) + depth * depth
        break
      end
    end
    return sign * best, chain
  end

  local ratings = {}
  for at, move in ipairs(cellplay.shuffle(world.moves(root))) do
    ratings[at] = { move = move }
  end
  local exact = false
  for depth = 1, DEEPEST do
    local deeper, best = {}, -math.huge
    met_horizon = false
    for _, rating in ipairs(ratings) do
      local value, chain = try(root, rating.move, depth, 1, rate_all and -math.huge or best, math.huge)
      if stopped then
        break
      end
      deeper[#deeper + 1], best = { move = rating.move, value = value, chain = chain }, math.max(best, value)
    end
    -- The last best move went first, so whatever beat it in an unfinished round is better still.
    if not stopped or (#deeper > 0 and not rate_all) then
      table.sort(deeper, function(one, other) return one.value > other.value end)
      ratings = deeper
    end
    exact = not stopped and (not met_horizon or math.abs(best) > WIN / 2)
    if stopped or (exact and not (rate_all and met_horizon and depth < 3)) then
      break
    end
    may_stop = true
  end

  for _, rating in ipairs(ratings) do
    if math.abs(rating.value) > WIN / 2 then
      rating.ends, rating.value = rating.value > 0 and "win" or "loss", nil
    end
  end
  local line, chain = { ratings[1].move }, ratings[1].chain
  while chain do
    line[#line + 1], chain = chain.move, chain.rest
  end
  return { ratings = ratings, line = line, exact = exact }
end
