---@class sudoku.Game
local game = ...
-- The cell with the fewest digits left and those digits, or a cell that is a digit's only place in a house.
---@param grid string
---@param used integer[]
---@return integer? cell, integer digits As bits; none at a dead end.
local function narrowest(grid, used)
  local once, twice, free_in = cellplay.filled(27, 0), cellplay.filled(27, 0), {}
  local empty, best, fewest = cellplay.find(grid, "%."), nil, 10
  for _, cell in ipairs(empty) do
    local houses, count = game.houses[cell], 0
    local free = 1022 & ~(used[houses[1]] | used[houses[2]] | used[houses[3]])
    for digit = 1, 9 do count = count + (free >> digit & 1) end
    if count < 2 then
      return cell, free
    elseif count < fewest then
      best, fewest = cell, count
    end
    for _, house in ipairs(houses) do
      once[house], twice[house] = once[house] | free, twice[house] | once[house] & free
    end
    free_in[cell] = free
  end
  for _, cell in ipairs(empty) do
    for _, house in ipairs(game.houses[cell]) do
      local only_here = free_in[cell] & ~twice[house]
      if once[house] | used[house] ~= 1022 then
        return cell, 0
      elseif only_here ~= 0 then
        return cell, only_here
      end
    end
  end
  return best, free_in[best] or 0
end

-- Up to `most` solutions, in random order. With `patience`, it gives none if that many tries do not settle it.
---@param grid string
---@param most integer
---@param patience number?
---@return string[]
function game.solutions(grid, most, patience)
  local found, tries_left, used, clashes = {}, patience or math.huge, game.survey(grid)
  local function toggle(cell, digit)
    for _, house in ipairs(game.houses[cell]) do used[house] = used[house] ~ 1 << digit end
  end
  local function fill(partial)
    local cell, free = narrowest(partial, used)
    if not cell then
      found[#found + 1] = partial
      return
    end
    local digits = {}
    for digit = 1, 9 do digits[#digits + 1] = free >> digit & 1 == 1 and digit or nil end
    for _, digit in ipairs(cellplay.shuffle(digits)) do
      if #found < most and tries_left > 0 then
        tries_left = tries_left - 1
        toggle(cell, digit)
        fill(cellplay.with(partial, cell, tostring(digit)))
        toggle(cell, digit)
      end
    end
  end
  if not next(clashes) then fill(grid) end
  return tries_left > 0 and found or {}
end
