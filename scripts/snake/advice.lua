local game = ... ---@type cellplay.Game

local field = require("field")

-- Searches outwards from a snake's head. A cell of its body is free once the tail has left it.
-- Returns the cells that it can reach, nearest first, and for each the last step of the shortest way there.
---@param state cellplay.State
---@param rules cellplay.Rules
---@param body integer[]
---@return integer[], table<integer, { steps: integer, from: integer?, way: string? }>
local function explore(state, rules, body)
  local free_after = {}
  for part, cell in ipairs(body) do
    free_after[cell] = #body - part + 1
  end
  local reached = { body[1] }
  local last_steps = { [body[1]] = { steps = 0 } }
  for _, cell in ipairs(reached) do
    local steps = last_steps[cell].steps + 1
    for _, way in ipairs(field.WAYS) do
      local other = field.beyond(state, rules, cell, way)
      if other and not last_steps[other] and (free_after[other] or 0) <= steps then
        last_steps[other] = { steps = steps, from = cell, way = way }
        table.insert(reached, other)
      end
    end
  end
  return reached, last_steps
end

-- A snake that can get to where its own body has been can follow its tail from there on.
-- Returns how many steps that takes, or nil if the snake is shut in, and the number of cells that it can reach.
---@param state cellplay.State
---@param rules cellplay.Rules
---@param body integer[]
---@return integer?, integer
local function way_out(state, rules, body)
  local reached, last_steps = explore(state, rules, body)
  if #body == state.rows * state.cols then
    return 0, #reached
  end
  for part = #body, 2, -1 do
    if last_steps[body[part]] then
      return last_steps[body[part]].steps, #reached
    end
  end
  return nil, #reached
end

-- The body after the head has gone through these cells, which are listed from the last to the first.
---@param state cellplay.State
---@param cells integer[]
---@return integer[]
local function body_after(state, cells)
  local length = #state.body + (cells[1] == state.food and 1 or 0)
  local trail = table.move(state.body, 1, #state.body, #cells + 1, cellplay.copy(cells))
  return table.move(trail, 1, length, 1, {})
end

-- The moves of a shortest way to the food, or nil if there is none, or if the snake would be shut in at its end.
---@param state cellplay.State
---@param rules cellplay.Rules
---@return string[]?
local function way_to_food(state, rules)
  local _, last_steps = explore(state, rules, state.body)
  if not last_steps[state.food] then
    return nil
  end
  local cells = {}
  local moves = {}
  local cell = state.food
  while cell ~= state.body[1] do
    local step = last_steps[cell]
    table.insert(cells, cell)
    table.insert(moves, 1, field.move_towards(last_steps[step.from].way or state.heading, step.way))
    cell = step.from
  end
  return way_out(state, rules, body_after(state, cells)) and moves or nil
end

-- How safe a move is. A crash gets 0, and a move that shuts the snake in gets less than 1, by the room that it leaves.
-- Any other move gets more, and most if it takes the long way round, since that gives the body time to move on.
---@param state cellplay.State
---@param rules cellplay.Rules
---@param move cellplay.Move
---@return number
local function safety(state, rules, move)
  local cell = field.target(state, rules, move)
  if not cell then
    return 0
  end
  local steps, room = way_out(state, rules, body_after(state, { cell }))
  return steps and 1 + steps or room / (state.rows * state.cols)
end

---@param state cellplay.State
---@param rules cellplay.Rules
---@return cellplay.Move, number
local function safest_move(state, rules)
  local safest = "tick" ---@type cellplay.Move
  local most = -1 ---@type number
  for _, move in ipairs(game.moves(state, rules)) do
    local value = safety(state, rules, move)
    if value > most then
      safest = move
      most = value
    end
  end
  return safest, most
end

game.players = {
  best = function(state, rules)
    return way_to_food(state, rules) or (safest_move(state, rules))
  end,
}

function game.advise(state, rules)
  local moves = way_to_food(state, rules)
  if moves then
    return { move = moves[1], why = cellplay.say("to_food", #moves) }
  end
  local move, value = safest_move(state, rules)
  return { move = move, why = cellplay.say(value >= 1 and "follow_tail" or "shut_in") }
end

-- A move is a mistake if it crashes or shuts the snake in, and another move would not have.
function game.judge(state, rules, move)
  local played = safety(state, rules, move)
  if played >= 1 then
    return { value = state.score, why = cellplay.say("leaves_way_out") }
  end
  local safest, most = safest_move(state, rules)
  local is_mistake = most >= 1 or (played == 0 and most > 0)
  local why = cellplay.say(played == 0 and "crashes" or "shut_in")
  return { value = state.score, mistake = is_mistake, better = is_mistake and safest or nil, why = why }
end

-- Guides the general search, which plays a snake with other rules: eat, stay alive, and get near the food.
function game.evaluate(state)
  if state.has_crashed or not state.food then
    return state.has_crashed and state.score - 10 or state.score
  end
  local row, col = cellplay.place(state, state.body[1])
  local food_row, food_col = cellplay.place(state, state.food)
  return state.score - (math.abs(row - food_row) + math.abs(col - food_col)) / (state.rows + state.cols)
end
