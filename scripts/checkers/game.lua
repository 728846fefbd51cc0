-- Checkers by the English rules, in Lua alone. A move is a path of cells, such as "42>35" or "42>28>10".

local notation = require("notation")

---@type cellplay.Game
local game = {
  api = 1,
  usual_theme = "modern",
  rules = { size = 8, must_capture = true, quiet_moves = 40, position = "" },
  options = {
    size = { min = 4, max = 12, help = "Rows and columns of the board" },
    must_capture = { help = "A side that can capture must" },
    quiet_moves = {
      min = 1,
      max = 1000,
      same_training = true,
      help = "A draw after this many moves each with no capture and no man moved",
    },
    position = { deal = true, help = "A FEN; or rows of b, w, B, W (kings) and ., and then b or w to move" },
    transcript = { default = "", deal = true, help = "Moves to begin with, as in 11-15 24-20, or a PDN file" },
  },
  styles = {
    light = { fill = "F0DDB8", symbol = "-" },
    dark = { fill = "9A6B43", symbol = ".", size = 0.85, font = "MS Gothic" },
    black = { text = "●", color = "14100C", symbol = "b" },
    white = { text = "●", color = "FFFFFF", symbol = "w" },
    black_king = { text = "♛", color = "14100C", symbol = "B" },
    white_king = { text = "♛", color = "FFFFFF", symbol = "W" },
    last = { outline = "4A2F17" },
    move_start = { outline = "FFD21F" },
    move_target = { color = "FFD21F" },
    hint = { outline = "3DDC84" },
  },
  board = { origin = "B2", cell_size = 62, frame = "4A2F17" },
  sides = { "black", "white" },
}

-- In `cells`, b and w are men, B and W are kings, and a dot is empty. Black starts at the bottom.
local OWNERS = { b = "black", B = "black", w = "white", W = "white" }
local PIECES = { black = "[bB]", white = "[wW]" }
local ROW_STEPS = { b = { -1 }, w = { 1 }, B = { -1, 1 }, W = { -1, 1 } }
local STYLES = { b = " black", w = " white", B = " black_king", W = " white_king", ["."] = "" }
local at = cellplay.at
local with = cellplay.with

-- Each side's men fill its half of the board, except for the row next to the centre line.
---@param size integer
---@return string
local function starting_cells(size)
  local cells = cellplay.filled(size * size, ".")
  for cell = 1, size * size do
    local row = (cell - 1) // size + 1
    if notation.is_dark(size, cell) and row < size // 2 then
      cells[cell] = "w"
    elseif notation.is_dark(size, cell) and row > size + 1 - size // 2 then
      cells[cell] = "b"
    end
  end
  return table.concat(cells)
end

function game.start(rules)
  local state = { rows = rules.size, cols = rules.size, to_move = "black", quiet = 0 }
  if rules.position == "" then
    state.cells = starting_cells(rules.size)
  else
    state.cells, state.to_move = notation.position(rules.size, rules.position)
  end
  return state
end

function game.parse_move(state, _, word)
  return notation.move(state, word)
end

-- Adds to `jumps` every complete sequence of jumps that a piece can make. The piece itself and the pieces that it has
-- already jumped are missing from `cells`.
---@param state cellplay.State
---@param cells string
---@param piece string
---@param from integer
---@param path string
---@param jumps string[]
---@return boolean can_jump
local function add_jumps(state, cells, piece, from, path, jumps)
  local col = (from - 1) % state.cols + 1
  local first_way = col > 2 and -1 or 1
  local last_way = col < state.cols - 1 and 1 or -1
  local can_jump = false
  for _, down in ipairs(ROW_STEPS[piece]) do
    for right = first_way, last_way, 2 do
      local over = from + down * state.cols + right
      local to = 2 * over - from
      local victim = over > 0 and OWNERS[at(cells, over)]
      if victim and victim ~= OWNERS[piece] and to > 0 and at(cells, to) == "." then
        local longer = path .. ">" .. to
        if not add_jumps(state, with(cells, over, "."), piece, to, longer, jumps) then
          jumps[#jumps + 1] = longer
        end
        can_jump = true
      end
    end
  end
  return can_jump
end

---@param state cellplay.State
---@return string[] steps, string[] jumps
local function steps_and_jumps(state)
  local cells = state.cells
  local steps = {}
  local jumps = {}
  for _, from in ipairs(cellplay.find(cells, PIECES[state.to_move])) do
    local piece = at(cells, from)
    add_jumps(state, with(cells, from, "."), piece, from, "" .. from, jumps)
    local col = (from - 1) % state.cols + 1
    local first_way = col > 1 and -1 or 1
    local last_way = col < state.cols and 1 or -1
    for _, down in ipairs(ROW_STEPS[piece]) do
      for right = first_way, last_way, 2 do
        local to = from + down * state.cols + right
        if to > 0 and at(cells, to) == "." then
          steps[#steps + 1] = from .. ">" .. to
        end
      end
    end
  end
  return steps, jumps
end

function game.moves(state, rules)
  local steps, jumps = steps_and_jumps(state)
  if rules.must_capture and #jumps > 0 then
    return jumps
  end
  return table.move(steps, 1, #steps, #jumps + 1, jumps)
end

function game.why_not(state, rules, move)
  for _, legal in ipairs(game.moves(state, rules)) do
    if legal == move then
      return nil
    end
  end
  local path = cellplay.path(move)
  local _, jumps = steps_and_jumps(state)
  if OWNERS[at(state.cells, path[1])] ~= state.to_move then
    return cellplay.say("not_yours")
  elseif rules.must_capture and #jumps > 0 then
    return cellplay.say("must_capture")
  end
  return cellplay.say(#path > 1 and "no_way" or "blocked")
end

function game.apply(state, _, move)
  local path = cellplay.path(move)
  local piece = at(state.cells, path[1])
  local cells = with(state.cells, path[1], ".")
  local is_jump = math.abs(path[2] - path[1]) > state.cols + 1
  if is_jump then
    for hop = 2, #path do
      cells = with(cells, (path[hop - 1] + path[hop]) // 2, ".")
    end
  end
  state.quiet = (is_jump or piece == "b" or piece == "w") and 0 or state.quiet + 1
  local is_crowned = cellplay.place(state, path[#path]) == (state.to_move == "black" and 1 or state.rows)
  state.cells = with(cells, path[#path], is_crowned and piece:upper() or piece)
  state.to_move = state.to_move == "black" and "white" or "black"
end

function game.status(state, rules)
  if not game.moves(state, rules)[1] then
    return "won", state.to_move == "black" and "white" or "black"
  end
  return state.quiet >= 2 * rules.quiet_moves and "draw" or "playing"
end

function game.view(state)
  local cells = {}
  for cell = 1, #state.cells do
    cells[cell] = (notation.is_dark(state.rows, cell) and "dark" or "light") .. STYLES[at(state.cells, cell)]
  end
  local black = cellplay.count(state.cells, PIECES.black)
  local white = cellplay.count(state.cells, PIECES.white)
  local report = { pieces = { black = black, white = white } }
  return { cells = cells, facts = { cellplay.say("pieces", black, white) }, report = report }
end

require("advice", game)
require("frames", game)
require("text", game)
return game
