-- Monte Carlo tree search, for any game. Each trial starts from a fresh guess at the hidden state and draws its own
-- chance, so the tree holds only moves and how they turned out.

local EXPLORATION = 0.5
local MOST_NODES = 200000
-- How many random moves end a trial, with and without an evaluation to judge the rest.
local SHORT_TRIAL, LONG_TRIAL = 20, 400

---@class search.Node
---@field move cellplay.Move
---@field side string?
---@field visits integer
---@field outcomes number Summed for the side that made the move: 1 for a win, 0 for a loss, else a half.
---@field estimates number The sum of the script's evaluations.
---@field children table<cellplay.Move, search.Node>
---@field wins_at_once boolean?

---@param world search.World
---@param seen cellplay.State
---@return search.Result
return function(world, seen)
  local root, nodes = { visits = 0, children = {} }, 0
  local lowest, highest = math.huge, -math.huge
  local best_trial = { rank = -math.huge }

  ---@param node search.Node
  ---@return number
  local function worth(node)
    local outcome = node.outcomes / node.visits
    if highest > lowest then
      return (outcome + (node.estimates / node.visits - lowest) / (highest - lowest)) / 2
    end
    return outcome
  end

  ---@param node search.Node
  ---@param moves cellplay.Move[]
  ---@return cellplay.Move
  local function select_move(node, moves)
    local best, best_bound, log, offset = moves[1], -math.huge, math.log(node.visits + 1), math.random(#moves)
    for at = 1, #moves do
      local move = moves[(at + offset) % #moves + 1]
      local child = node.children[move]
      local bound = child and worth(child) + EXPLORATION * math.sqrt(log / child.visits) or 100
      if child and child.wins_at_once then
        return move
      elseif bound > best_bound then
        best, best_bound = move, bound
      end
    end
    return best
  end

  local function run_trial()
    local state, path, line = world.sample(seen), {}, {}
    local node, status, winner = root, "playing", nil
    local random_moves_left = world.evaluate and not world.is_solitaire and SHORT_TRIAL or LONG_TRIAL
    while status == "playing" and random_moves_left > 0 do
      local moves, side = world.moves(state), state.to_move
      local move = node and select_move(node, moves) or moves[math.random(#moves)]
      status, winner = world.advance(state, move)
      line[#line + 1] = move
      local child = node and node.children[move]
      if not node then
        random_moves_left = random_moves_left - 1
      elseif child then
        path[#path + 1] = child
      elseif nodes < MOST_NODES then
        nodes = nodes + 1
        path[#path + 1] = { move = move, side = side, visits = 0, outcomes = 0, estimates = 0, children = {} }
        path[#path].wins_at_once = world.is_certain and winner ~= nil and winner == side
        node.children[move] = path[#path]
      end
      node = child
      if not world.spend() and not node then
        break
      end
    end

    root.visits = root.visits + 1
    local estimates = {}
    for _, visited in ipairs(path) do
      local side = visited.side or "alone"
      local has_won = status == "won" and (winner == nil or winner == side)
      local outcome = has_won and 1 or (status == "won" or status == "lost") and 0 or 0.5
      -- With nothing else to go by in a game for one, a sooner win is the better one.
      local haste = has_won and not visited.side and 1 / #line or 0
      estimates[side] = estimates[side] or world.evaluate and world.evaluate(state, visited.side) or haste
      lowest, highest = math.min(lowest, estimates[side]), math.max(highest, estimates[side])
      visited.visits, visited.outcomes = visited.visits + 1, visited.outcomes + outcome
      visited.estimates = visited.estimates + estimates[side]
    end
    -- With nobody and nothing to interfere, the best trial can simply be played again.
    local rank = (status == "won" and 1e12 or 0) + (estimates.alone or 0) - #line * 1e-6
    if world.is_solitaire and status ~= "playing" and rank > best_trial.rank then
      best_trial = { rank = rank, line = line, won = status == "won", value = world.evaluate and estimates.alone }
    end
  end

  repeat
    run_trial()
  until not world.spend()

  local is_found = best_trial.won or best_trial.value
  local first = is_found and best_trial.line[1]
  local children = {}
  for _, child in pairs(root.children) do
    children[#children + 1] = child
  end
  ---@param node search.Node
  ---@return number
  local function standing(node)
    return (node.move == first or node.wins_at_once) and math.huge or node.visits + worth(node)
  end
  table.sort(children, function(one, other) return standing(one) > standing(other) end)
  local ratings = {}
  for at, child in ipairs(children) do
    local ends = (child.wins_at_once or (best_trial.won and child.move == first)) and "win" or nil
    local value = math.floor(200 * worth(child) - 99.5)
    ratings[at] = { move = child.move, value = not ends and value or nil, ends = ends }
  end
  local line = is_found and best_trial.line or { ratings[1].move }
  return { ratings = ratings, line = line, exact = children[1].wins_at_once or false, value = best_trial.value }
end
