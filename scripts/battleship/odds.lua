-- Estimates the chance of a ship on each square, from the results of the shots alone.
--
-- Each ship is spread over all the places where it could be. Every hit belongs to exactly one ship, so a place that has
-- a hit counts for more the less easily the other ships can explain that hit. Those weights depend on each other, and
-- are found by a few rounds of belief propagation.

local ships = require("ships")

local odds = {}

local ROUNDS = 5
-- Keeps a weight finite where only one ship can explain a hit.
local TINY = 1e-6
local NONE = {}

---@class battleship.Spread
---@field places battleship.Ship[]
---@field hits integer[][] For each place, its squares that were hit.
---@field claims table<integer, number> For each hit, the odds that it is on this ship, by what else is known.

-- The weight of each place of one ship, their sum, and the factor by which each hit has multiplied a weight.
---@param spreads battleship.Spread[]
---@param own battleship.Spread
---@param hits integer[]
---@return number[] weights, number total, table<integer, number> factors
local function weigh(spreads, own, hits)
  local factors = {}
  for _, hit in ipairs(hits) do
    local rivals = TINY
    for _, other in ipairs(spreads) do
      rivals = rivals + (other ~= own and other.claims[hit] or 0)
    end
    factors[hit] = 1 / rivals
  end
  local weights = {}
  local total = 0
  for index, own_hits in ipairs(own.hits) do
    local weight = 1
    for at = 1, #own_hits do
      weight = weight * factors[own_hits[at]]
    end
    weights[index] = weight
    total = total + weight
  end
  return weights, total, factors
end

---@param spreads battleship.Spread[]
---@param own battleship.Spread
---@param hits integer[]
local function update_claims(spreads, own, hits)
  local weights, total, factors = weigh(spreads, own, hits)
  local covering = {}
  for index, own_hits in ipairs(own.hits) do
    for _, hit in ipairs(own_hits) do
      covering[hit] = (covering[hit] or 0) + weights[index]
    end
  end
  for hit, weight in pairs(covering) do
    own.claims[hit] = weight / factors[hit] / math.max(total - weight, total * TINY * TINY)
  end
end

-- The chance of a ship on each square that has not been tried.
---@param rules cellplay.Rules
---@param waters string
---@param sunk battleship.Ship[]
---@return table<integer, number>
function odds.of_squares(rules, waters, sunk)
  local hits = cellplay.find(waters, ships.HIT)
  local is_hit = {}
  for _, hit in ipairs(hits) do
    is_hit[hit] = true
  end
  local spreads = {}
  for index, length in ipairs(ships.lengths_besides(rules, sunk)) do
    local spread = { places = ships.places(rules, waters, sunk, length), hits = {}, claims = {} }
    for at, place in ipairs(spread.places) do
      spread.hits[at] = ships.is_clear(place, is_hit) and NONE or ships.hits_among(waters, place)
      for _, hit in ipairs(spread.hits[at]) do
        spread.claims[hit] = (spread.claims[hit] or 0) + 1 / #spread.places
      end
    end
    spreads[index] = spread
  end
  for _ = 1, hits[1] and ROUNDS or 0 do
    for _, spread in ipairs(spreads) do
      update_claims(spreads, spread, hits)
    end
  end

  local density = cellplay.filled(#waters, 0)
  for _, spread in ipairs(spreads) do
    local weights, total = weigh(spreads, spread, hits)
    for index, place in ipairs(spread.places) do
      local chance = weights[index] / total
      for at = 1, #place do
        density[place[at]] = density[place[at]] + chance
      end
    end
  end
  local chances = {}
  for _, square in ipairs(cellplay.find(waters, "%" .. ships.UNTRIED)) do
    chances[square] = math.min(1, density[square])
  end
  return chances
end

return odds
