-- 2048, in Lua alone. A move is a direction, and the arrows around the tiles are there to be marked.

---@type cellplay.Game
local game = {
  api = 1,
  usual_theme = "modern",
  rules = { size = 4, target = 2048, chance_of_four = 0.1 },
  options = {
    size = { min = 2, max = 8, help = "Rows and columns of tiles" },
    target = { min = 8, max = 131072, same_training = true, help = "The tile that wins" },
    chance_of_four = { min = 0, max = 1, help = "How often a new tile is a 4" },
  },
  styles = {
    rim = { fill = "BBADA0", color = "4A423A", symbol = "+", size = 0.4, bold = true },
    empty = { fill = "D8CEC3", symbol = "." },
    tile = { color = "FFFFFF", fill = "3C3A32", bold = true, size = 0.42 },
    tile2 = { fill = "EEE4DA", color = "5F574F" }, tile4 = { fill = "EDE0C8", color = "5F574F" },
    tile8 = { fill = "F2B179" }, tile16 = { fill = "F59563" }, tile32 = { fill = "F67C5F" },
    tile64 = { fill = "F65E3B" }, tile128 = { fill = "E3BE55" }, tile256 = { fill = "DDB340" },
    tile512 = { fill = "D6A82C" }, tile1024 = { fill = "CC9A1A" }, tile2048 = { fill = "BF8A00" },
  },
  board = { origin = "A1", cell_size = 76, lines = "BBADA0" },
  keyboard = { "left", "right", "up", "down" },
}

local ARROWS = { left = "←", right = "→", up = "↑", down = "↓" }
local DIRECTIONS = { "left", "right", "up", "down" }

-- Returns the index in `tiles` where the first lane starts, the step to the next lane, and the step along a lane.
---@param size integer
---@param direction cellplay.Move
---@return integer, integer, integer
local function lanes(size, direction)
  if direction == "left" then return 1, size, 1 end
  if direction == "right" then return size, size, -1 end
  if direction == "up" then return 1, 1, size end
  return size * size - size + 1, 1, -size
end

---@param state cellplay.State
---@param rules cellplay.Rules
local function add_tile(state, rules)
  local free = {}
  for at, tile in ipairs(state.tiles) do
    free[#free + 1] = tile == 0 and at or nil
  end
  state.tiles[free[math.random(#free)]] = math.random() < rules.chance_of_four and 4 or 2
end

function game.start(rules)
  local state = { rows = rules.size + 2, cols = rules.size + 2, score = 0 }
  state.tiles = cellplay.filled(rules.size * rules.size, 0)
  add_tile(state, rules)
  add_tile(state, rules)
  return state
end

---@param state cellplay.State
---@param direction string
---@return boolean
local function can_slide(state, direction)
  local size, tiles = state.rows - 2, state.tiles
  local first, across, along = lanes(size, direction)
  for start = first, first + across * (size - 1), across do
    for at = start + along, start + along * (size - 1), along do
      if tiles[at] > 0 and (tiles[at - along] == 0 or tiles[at - along] == tiles[at]) then return true end
    end
  end
  return false
end

function game.moves(state)
  local moves = {}
  for _, direction in ipairs(DIRECTIONS) do
    moves[#moves + 1] = can_slide(state, direction) and direction or nil
  end
  return moves
end

function game.apply(state, rules, direction)
  local size, tiles = state.rows - 2, state.tiles
  local first, across, along = lanes(size, direction)
  for start = first, first + across * (size - 1), across do
    local free, joinable = start, nil
    for at = start, start + along * (size - 1), along do
      local tile = tiles[at]
      tiles[at] = 0
      if tile == joinable then
        tiles[free - along], state.score, joinable = 2 * tile, state.score + 2 * tile, nil
        state.won = state.won or 2 * tile >= rules.target
      elseif tile > 0 then
        tiles[free], free, joinable = tile, free + along, tile
      end
    end
  end
  add_tile(state, rules)
end

function game.status(state)
  if state.won then return "won" end
  for _, direction in ipairs(DIRECTIONS) do
    if can_slide(state, direction) then return "playing" end
  end
  return "lost"
end

function game.mark(state, _, cell)
  local row, col = cellplay.place(state, cell)
  local vertical = row == 1 and "up" or row == state.rows and "down" or nil
  local horizontal = col == 1 and "left" or col == state.cols and "right" or nil
  return not (vertical and horizontal) and (vertical or horizontal) or nil, cellplay.say("on_rim")
end

function game.view(state, rules)
  local cells = {}
  for cell = 1, state.rows * state.cols do
    cells[cell] = { "rim", text = ARROWS[game.mark(state, rules, cell, "main") or ""] }
  end
  for at, tile in ipairs(state.tiles) do
    local cell = state.cols + 1 + at + 2 * ((at - 1) // (state.cols - 2)) -- past the rim
    cells[cell] = tile == 0 and "empty" or { tile <= 2048 and "tile tile" .. tile or "tile", text = tile }
  end
  local facts, help = { cellplay.say("score", state.score) }, { cellplay.say("target", rules.target) }
  return { cells = cells, facts = facts, help = help, report = { score = state.score } }
end

function game.evaluate(state)
  return state.score
end

-- The game has a daily deal, which begins with no move made.
function game.daily()
  return {}
end

function game.result(state)
  return { value = state.score, most = true, unit = "unit_points" }
end

require("text", game)
return game
