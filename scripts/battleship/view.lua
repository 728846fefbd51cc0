-- Draws both grids. The state has only the fleets that the viewer may see, so every fleet in it is drawn.

local game = ... ---@type cellplay.Game
local layout = require("layout")
local placing = require("placing")
local ships = require("ships")

local SHOT_STYLES = { [ships.MISS] = "miss", [ships.HIT] = "hit", [ships.SUNK] = "sunk" }
local BUTTON_FACES = { ready = "✓", shuffle = "↻", clear = "⌫" }
local say = cellplay.say

-- The styles that draw a line round a ship, for one of its squares.
---@param ship battleship.Ship
---@param index integer
---@return string
local function hull(ship, index)
  local is_across = ship[2] == ship[1] + 1
  local sides = is_across and " hull_top hull_bottom" or " hull_left hull_right"
  local bow = is_across and " hull_left" or " hull_top"
  local stern = is_across and " hull_right" or " hull_bottom"
  return sides .. (index == 1 and bow or "") .. (index == #ship and stern or "")
end

---@param cells cellplay.Cell[]
---@param state cellplay.State
---@param side string
local function draw_waters(cells, state, side)
  local styles = {}
  for square = 1, state.size * state.size do
    local row, col = cellplay.place({ rows = state.size, cols = state.size }, square)
    styles[square] = (row + col) % 2 == 0 and "water" or "water wave"
  end
  for _, ship in ipairs(state[side .. "_fleet"] or state.sunk[side]) do
    for index, square in ipairs(ship) do
      styles[square] = "water " .. side .. "_ship" .. hull(ship, index)
    end
  end
  for square, style in ipairs(styles) do
    local shot = SHOT_STYLES[cellplay.at(state.waters[side], square)]
    cells[layout.cell(state, side, square)] = shot and style .. " " .. shot or style
  end
end

-- Lists a side's ships below its grid. `present` has the lengths of those that are drawn solid, longest first.
---@param cells cellplay.Cell[]
---@param state cellplay.State
---@param rules cellplay.Rules
---@param side string
---@param present integer[]
local function draw_list(cells, state, rules, side, present)
  local lengths = ships.lengths(rules)
  local next_present = 1
  for index, first in ipairs(layout.list_cells(state, side, lengths)) do
    local style = side .. "_listed gone"
    if present[next_present] == lengths[index] then
      style = side .. "_listed"
      next_present = next_present + 1
    end
    for cell = first, first + lengths[index] - 1 do
      cells[cell] = style
    end
  end
end

-- What the side that is arranging its fleet sees. Its list shows the ships that are still to be laid.
---@param cells cellplay.Cell[]
---@param state cellplay.State
---@param rules cellplay.Rules
---@return cellplay.View
local function placing_view(cells, state, rules)
  local side = assert(state.to_move)
  draw_list(cells, state, rules, side, ships.lengths_besides(rules, state[side .. "_fleet"]))
  for cell, button in pairs(layout.buttons(state)) do
    cells[cell] = { button.move, text = button.is_middle and BUTTON_FACES[button.move] or nil }
  end
  local length = placing.next_length(state, rules)
  return {
    cells = cells,
    status = length and say("lay_ship", say(side), length) or say("arrange_fleet", say(side)),
    facts = { say("buttons", BUTTON_FACES.ready, BUTTON_FACES.shuffle, BUTTON_FACES.clear) },
    help = { say("how_to_arrange") },
  }
end

-- A line on a side's last shot, if it has made one.
---@param state cellplay.State
---@param side string
---@return string?
local function last_shot(state, side)
  local square = state.last_shot[side]
  if square then
    local target = layout.OTHER[side]
    local outcome = SHOT_STYLES[cellplay.at(state.waters[target], square)]
    return say("shot_" .. outcome, say(side), cellplay.name(state, layout.cell(state, target, square)))
  end
end

function game.view(state, rules, scene)
  local cells = cellplay.filled(state.rows * state.cols, "blank")
  for _, side in ipairs(game.sides) do
    draw_waters(cells, state, side)
  end
  if state.is_placing and scene.side == state.to_move then
    return placing_view(cells, state, rules)
  end
  local afloat = {}
  local shots = {}
  for _, side in ipairs(game.sides) do
    local lengths = ships.lengths_besides(rules, state.sunk[side])
    draw_list(cells, state, rules, side, lengths)
    afloat[side] = #lengths
    shots[#shots + 1] = last_shot(state, side)
  end
  return {
    cells = cells,
    status = state.is_placing and say("arrange_fleet", say(state.to_move)) or nil,
    facts = { say("afloat", afloat.red, afloat.blue), shots[1] and table.concat(shots, "    ") },
    report = { ships = afloat },
  }
end
