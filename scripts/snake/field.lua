-- Directions on the snake's field, whose edges are walls or wrap round.

local field = {}

field.WAYS = { "up", "right", "down", "left" }
field.OPPOSITE = { up = "down", right = "left", down = "up", left = "right" }
local DOWN = { up = -1, right = 0, down = 1, left = 0 }
local RIGHT = { up = 0, right = 1, down = 0, left = -1 }

-- The next cell in a direction, or nil at a wall.
---@param state cellplay.State
---@param rules cellplay.Rules
---@param cell integer
---@param way string
---@return integer?
function field.beyond(state, rules, cell, way)
  local row = (cell - 1) // state.cols + DOWN[way]
  local col = (cell - 1) % state.cols + RIGHT[way]
  if rules.edges == "walls" and (row < 0 or row >= state.rows or col < 0 or col >= state.cols) then
    return nil
  end
  return row % state.rows * state.cols + col % state.cols + 1
end

-- The move that goes in a direction. Going straight on is what a tick does.
---@param heading string
---@param way string
---@return string
function field.move_towards(heading, way)
  return way == heading and "tick" or way
end

-- The cell that the head would go to, or nil if the snake would crash. The tip of the tail moves away in time.
---@param state cellplay.State
---@param rules cellplay.Rules
---@param move cellplay.Move
---@return integer?
function field.target(state, rules, move)
  local way = move == "tick" and state.heading or move --[[@as string]]
  local cell = field.beyond(state, rules, state.body[1], way)
  for part = 1, #state.body - 1 do
    if state.body[part] == cell then
      return nil
    end
  end
  return cell
end

return field
