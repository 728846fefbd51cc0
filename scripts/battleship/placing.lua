-- Arranging a fleet, which is dealt at random to begin with.
--
-- "shuffle" deals it again, "clear" takes all ships off, and "ready" ends the arranging. "lift:CELL" takes one ship
-- off, and "turn:CELL" turns it. "across:CELL" and "down:CELL" lay the longest ship that is off, beginning at the cell.

local layout = require("layout")
local ships = require("ships")

local placing = {}

local say = cellplay.say

---@param state cellplay.State
---@return battleship.Ship[]
local function own_fleet(state)
  return state[state.to_move .. "_fleet"]
end

-- The length of the next ship to lay, or nil if the fleet is complete.
---@param state cellplay.State
---@param rules cellplay.Rules
---@return integer?
function placing.next_length(state, rules)
  return ships.lengths_besides(rules, own_fleet(state))[1]
end

-- The moves for the computer to try. It has no use for those that place a ship by hand.
---@param state cellplay.State
---@param rules cellplay.Rules
---@return cellplay.Move[]
function placing.moves(state, rules)
  return placing.next_length(state, rules) and { "shuffle" } or { "ready", "shuffle" }
end

-- The fleet after a move on a cell, or nil and the reason why that move is not legal.
---@param state cellplay.State
---@param rules cellplay.Rules
---@param move cellplay.Move
---@return battleship.Ship[]?, string?
local function changed_by_hand(state, rules, move)
  local action, cell = cellplay.split(move)
  local square = cell and #cellplay.path(move) == 1 and layout.square(state, state.to_move, cell)
  if not square then
    return nil, say("arrange_first")
  end
  local fleet = cellplay.copy(own_fleet(state))
  local laid
  if action == "lift" or action == "turn" then
    local index = ships.index_at(fleet, square)
    if not index then
      return nil, say("no_ship")
    end
    local ship = table.remove(fleet, index)
    if action == "lift" then
      return fleet
    end
    laid = ships.from(state.size, ship[1], #ship, ship[2] == ship[1] + 1)
  elseif action == "across" or action == "down" then
    local length = placing.next_length(state, rules)
    if not length then
      return nil, say("lift_first")
    end
    laid = ships.from(state.size, square, length, action == "down")
  else
    return nil, say("arrange_first")
  end
  if not ships.is_clear(laid, ships.taken_squares(rules, fleet)) then
    return nil, say(rules.touching and "overlaps" or "touches")
  end
  table.insert(fleet, laid)
  return fleet
end

---@param state cellplay.State
---@param rules cellplay.Rules
---@param move cellplay.Move
---@return boolean, string?
function placing.accepts(state, rules, move)
  if move == "shuffle" or move == "clear" then
    return true
  elseif move == "ready" then
    return not placing.next_length(state, rules), say("ships_missing")
  end
  local fleet, reason = changed_by_hand(state, rules, move)
  return fleet ~= nil, reason
end

-- The mover's fleet after a legal move other than "ready".
---@param state cellplay.State
---@param rules cellplay.Rules
---@param move cellplay.Move
---@return battleship.Ship[]?
function placing.fleet_after(state, rules, move)
  if move == "shuffle" then
    return ships.random_fleet(rules, state.waters[state.to_move], {}) or own_fleet(state)
  elseif move == "clear" then
    return {}
  end
  return (changed_by_hand(state, rules, move))
end

---@param state cellplay.State
---@param cell integer
---@param action string
---@return cellplay.Move?, string?
function placing.mark(state, cell, action)
  local button = layout.buttons(state)[cell]
  local square = layout.square(state, state.to_move, cell)
  if button then
    return button.move
  elseif not square then
    return nil, say("arrange_first")
  elseif ships.index_at(own_fleet(state), square) then
    return (action == "turn" and "turn:" or "lift:") .. cell
  end
  return (action == "turn" and "down:" or "across:") .. cell
end

return placing
