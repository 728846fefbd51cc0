-- Sudoku, in Lua alone. "5:12" writes a 5 into cell 12, "note135:12" pencils in 1, 3 and 5, and "erase:12" empties it.

local dealer = require("dealer")
local grids = require("grids")
local logic = require("logic")
local solver = require("solver")

---@type cellplay.Game
local game = {
  api = 1,
  usual_theme = "modern",
  rules = { size = 9, grade = "easy", givens = 36, grid = "" },
  options = {
    size = { choices = { 4, 6, 9 }, added = true, help = "Rows and columns" },
    grade = {
      choices = { "easy", "medium", "hard", "expert" },
      on_sheet = true,
      added = true,
      help = "The hardest techniques that a deal needs",
    },
    givens = { min = 24, max = 80, help = "Digits at the start, out of 81; the grade may need more or fewer" },
    grid = { deal = true, help = "A puzzle of your own, with . or 0 for an empty cell, or a file of them" },
  },
  styles = {
    open = { fill = "FFFFFF", color = "1F5FBF" },
    given = { fill = "EDEFF2", color = "1A1A1A", bold = true },
    pencil = { color = "5F6670" },
    clash = { fill = "FFD6D6", color = "C00000" },
    box_bottom = { bottom = "1A1A1A" },
    box_right = { right = "1A1A1A" },
    reason = { fill = "DDF3E2" },
  },
  board = { origin = "B2", cell_size = 56, lines = "B4BAC2", frame = "1A1A1A" },
  marks = { many = true, typed = true, erase = true },
  gestures = {}, -- a click only selects the cell to type in
  endless = true,
  clock = true,
}

local at = cellplay.at
local say = cellplay.say
local MOST_TRIES = 10000

-- Whether each letter of the text is a digit that a grid of this size has.
---@param size integer
---@param text string
---@return boolean
local function are_digits(size, text)
  return text:find("^[1-" .. size .. "]+$") ~= nil
end

---@param rules cellplay.Rules
---@return string
local function own_puzzle(rules)
  local grid = rules.grid:gsub("0", "."):gsub("[/|%s]", "")
  if #grid ~= rules.size * rules.size or not are_digits(rules.size, (grid:gsub("%.", "1"))) then
    cellplay.refuse(say("bad_grid", rules.size * rules.size, rules.size))
  end
  local clash = next(grids.clashes(grid))
  if clash then
    local row, col = cellplay.place({ rows = rules.size, cols = rules.size }, clash)
    cellplay.refuse(say("grid_clashes", at(grid, clash), row, col))
  end
  local solutions = solver.solutions(grid, 2, MOST_TRIES) or cellplay.refuse(say("grid_unsettled"))
  if #solutions ~= 1 then
    cellplay.refuse(say(#solutions == 0 and "no_solution" or "several_solutions"))
  end
  return grid
end

---@param rules cellplay.Rules
---@return string
local function dealt_puzzle(rules)
  local wanted = 1
  for grade, name in ipairs(logic.GRADES) do
    if name == rules.grade then
      wanted = grade
    end
  end
  return dealer.deal(rules.size, wanted, rules.givens * rules.size * rules.size // 81)
end

function game.start(rules)
  local grid = rules.grid == "" and dealt_puzzle(rules) or own_puzzle(rules)
  return {
    rows = rules.size,
    cols = rules.size,
    givens = grid,
    cells = grid,
    notes = cellplay.filled(#grid, ""),
    grade = logic.GRADES[logic.grade(grid)],
  }
end

-- Pencil marks make the moves too many to list, so `accepts` decides. `moves` lists only the moves that the computer
-- tries.
function game.accepts(state, _, move)
  local word, cell = cellplay.split(move)
  local digits = word:match("^note(.+)$") or word:match("^.$") or ""
  if not cell or not (word == "erase" or are_digits(state.rows, digits)) then
    return false, say("use_digits", state.rows)
  end
  return at(state.givens, cell) == ".", say("is_given")
end

function game.moves(state)
  local moves = {}
  for cell, candidates in ipairs(grids.candidates(state.cells)) do
    for _, digit in ipairs(grids.digits(candidates)) do
      table.insert(moves, digit .. ":" .. cell)
    end
  end
  if #moves == 0 then
    for _, cell in ipairs(cellplay.find(state.givens, "%.")) do
      table.insert(moves, "erase:" .. cell)
    end
  end
  return moves
end

-- A single typed digit fills the cell. Several digits, or a digit with a question mark, are pencil marks.
function game.mark(state, _, cell, action, typed)
  if action == "erase" then
    return "erase:" .. cell
  elseif not (typed and typed:find("^[1-9][1-9 ,.?]*$")) then
    return nil, say("use_digits", state.rows)
  end
  return (#typed > 1 and "note" or "") .. typed:gsub("%D", "") .. ":" .. cell
end

function game.apply(state, _, move)
  local word, cell = cellplay.split(move)
  local is_entry = #word == 1
  state.cells = cellplay.with(state.cells, cell, is_entry and word or ".")
  local notes = ""
  for digit = 1, state.rows do
    if not is_entry and word:find(tostring(digit)) then
      notes = notes .. digit
    end
  end
  state.notes[cell] = notes
end

function game.status(state)
  local is_solved = not state.cells:find("%.") and not next(grids.clashes(state.cells))
  return is_solved and "won" or "playing"
end

---@param state cellplay.State
---@param cell integer
---@param is_clash boolean?
---@return cellplay.Cell
local function draw_cell(state, cell, is_clash)
  local digit = state.cells:match("^%d", cell)
  local names = { at(state.givens, cell) ~= "." and "given" or digit and "open" or "open pencil" }
  if is_clash then
    table.insert(names, "clash")
  end
  local box = grids.BOXES[state.rows]
  local row, col = cellplay.place(state, cell)
  if row % box.rows == 0 and row < state.rows then
    table.insert(names, "box_bottom")
  end
  if col % box.cols == 0 and col < state.cols then
    table.insert(names, "box_right")
  end
  -- A lone pencil mark is shown with a question mark, so that typing the plain digit over it changes the cell.
  local marks = state.notes[cell]
  local note = #marks == 1 and marks .. "?" or marks:gsub(".", "%0 "):sub(1, -2)
  return { table.concat(names, " "), text = digit, note = note }
end

function game.view(state, rules)
  local clashes = grids.clashes(state.cells)
  local cells = {}
  for cell = 1, #state.cells do
    cells[cell] = draw_cell(state, cell, clashes[cell])
  end
  local facts = { say("empty_cells", cellplay.count(state.cells, "%.")) }
  -- A game that was saved before puzzles had grades has no grade.
  if state.grade then
    table.insert(facts, say("needs_" .. state.grade))
    if rules.grid == "" and state.grade ~= rules.grade then
      table.insert(facts, say("none_harder"))
    end
  end
  return { cells = cells, facts = facts, report = { grade = state.grade } }
end

-- The game has a daily deal, which begins with no move made.
function game.daily()
  return {}
end

require("advice", game)
require("text", game)
return game
