-- The computer's play and advice. These functions get the state without the other side's fleet.

local game = ... ---@type cellplay.Game
local layout = require("layout")
local odds = require("odds")
local placing = require("placing")
local ships = require("ships")

-- For each strength but the highest: the computer picks a square in proportion to this power of its chance. The highest
-- strength always picks one of the likeliest squares.
local POWERS = { 1, 1, 1, 1, 4, 6, 9, 14, 24 }
-- For the lowest strengths: the share of their shots that go anywhere at all.
local WILD_SHARES = { 0.8, 0.5, 0.25 }
-- A shot is a mistake if its chance of a hit is less than this share of the best chance.
local TOLERATED_SHARE = 0.5
local ROUNDING = 1e-9
local say = cellplay.say

-- The chance of a hit for each cell that the side to move can shoot at, and the first cell with the best chance.
---@param state cellplay.State
---@param rules cellplay.Rules
---@return table<integer, number> chances, integer best
local function chances_of_shots(state, rules)
  local target = layout.OTHER[state.to_move]
  local chances = {}
  local best
  for square, chance in pairs(odds.of_squares(rules, state.waters[target], state.sunk[target])) do
    local cell = layout.cell(state, target, square)
    chances[cell] = chance
    if not best or chance > chances[best] + ROUNDING then
      best = cell
    end
  end
  return chances, best
end

-- Only a square on which no ship fits shows as 0, and no estimate shows as 100.
---@param chance number
---@return integer
local function percent(chance)
  return chance == 0 and 0 or math.max(1, math.min(99, math.floor(100 * chance + 0.5)))
end

-- A power by repeated multiplication, which gives the same result on every machine.
---@param number number
---@param exponent integer
---@return number
local function power(number, exponent)
  local product = 1
  for _ = 1, exponent do
    product = product * number
  end
  return product
end

---@param weights table<integer, number>
---@return integer
local function pick_by_weight(weights)
  local total = 0
  local picked
  for cell, weight in pairs(weights) do
    total = total + weight
    if weight > 0 and math.random() * total <= weight then
      picked = cell
    end
  end
  return picked
end

game.players = {
  best = function(state, rules, strength)
    if state.is_placing then
      return placing.moves(state, rules)[1]
    elseif math.random() < (WILD_SHARES[strength] or 0) then
      local moves = game.moves(state, rules)
      return moves[math.random(#moves)]
    end
    local chances, best = chances_of_shots(state, rules)
    local weights = {}
    for cell, chance in pairs(chances) do
      local share = chance / chances[best]
      if POWERS[strength] then
        weights[cell] = power(share, POWERS[strength])
      elseif share > 1 - ROUNDING then
        weights[cell] = 1
      end
    end
    return pick_by_weight(weights) or best
  end,
}

function game.advise(state, rules)
  if state.is_placing then
    return { move = placing.moves(state, rules)[1], why = say("random_is_good") }
  end
  local chances, best = chances_of_shots(state, rules)
  local values = {}
  local cells = {}
  for cell, chance in pairs(chances) do
    local share = chance / chances[best]
    local heat = share > 0.9 and " likeliest" or share > 0.7 and " likely" or ""
    values[cell] = percent(chance)
    cells[cell] = { "value" .. heat, text = values[cell] }
  end
  local why = say("chance_of_hit", values[best]) .. " " .. say("numbers")
  return { move = best, why = why, values = values, cells = cells }
end

function game.solve(state, rules)
  if state.is_placing then
    return { line = { placing.moves(state, rules)[1] }, why = say("random_is_good") }
  end
  local chances, best = chances_of_shots(state, rules)
  return { line = { best }, why = say("chance_of_hit", percent(chances[best])) }
end

function game.judge(state, rules, move)
  if state.is_placing then
    return {}
  end
  local chances, best = chances_of_shots(state, rules)
  local is_mistake = chances[move] < TOLERATED_SHARE * chances[best]
  return {
    value = game.evaluate(state, rules, "red"),
    mistake = is_mistake,
    better = is_mistake and best or nil,
    why = say("chance_of_shot", percent(chances[move]), percent(chances[best])),
  }
end

-- A side's lead in hits.
function game.evaluate(state, _, side)
  local struck = "[" .. ships.HIT .. ships.SUNK .. "]"
  return cellplay.count(state.waters[layout.OTHER[side]], struck) - cellplay.count(state.waters[side], struck)
end

function game.sample(state, rules)
  local side = layout.OTHER[state.to_move]
  local sunk = state.sunk[side]
  state[side .. "_fleet"] = ships.random_fleet(rules, state.waters[side], sunk) or cellplay.copy(sunk)
  return state
end

-- The deal makes simulated games differ, so they need no random moves.
function game.random_opening()
  return {}
end
