-- Builds the `cellplay` table that every script gets. scripts/types/cellplay.lua describes each function.

---@type table<string, any>
local host = ...
-- These locals are quicker than globals, and a script cannot replace them. `host.next` is Lua's own, unsorted `next`.
local next = host.next
local type = type
local unpack = table.unpack

-- Makes reading a missing key an error, with a suggestion.
---@generic T: table
---@param object T
---@param kind string
---@return T
local function strict(object, kind)
  return setmetatable(object, {
    __index = function(_, key)
      local known = {}
      for name in pairs(object) do
        known[#known + 1] = tostring(name)
      end
      error(host.unknown(kind, tostring(key), known), 2)
    end,
  })
end

---@generic T
---@param value T
---@return T
local function copy(value)
  if type(value) ~= "table" then
    return value
  end
  -- Searches copy at every step, and a table that starts at its full size is much quicker to fill.
  local result = #value < 200 and { unpack(value) } or {}
  for key, field in next, value do
    if type(field) == "table" then
      result[key] = copy(field)
    else
      result[key] = field
    end
  end
  return result
end

host.register("strict", strict)
host.register("copy", copy)
for _, engine in next, host.engines do
  strict(engine, "engine function")
end

---@type table<string, any>
local helpers = {
  engines = strict(host.engines, "engine"),
  address = host.address,
  cell_named = host.cell_named,
  copy = copy,
  name = host.name,
  plain = host.plain,
  refuse = host.refuse,
  say = host.say,
  spend = host.spend,
}

function helpers.cell(state, row, col)
  if row >= 1 and row <= state.rows and col >= 1 and col <= state.cols then
    return (row - 1) * state.cols + col
  end
end

function helpers.place(state, cell)
  if not cell then
    error("place needs the state and a cell", 2)
  end
  return (cell - 1) // state.cols + 1, (cell - 1) % state.cols + 1
end

-- Searches spend much of their time here, so this function calls no other.
function helpers.step(state, cell, down, right)
  if not cell then
    error("step needs the state and a cell", 2)
  end
  local cols = state.cols
  local col = (cell - 1) % cols + right
  local target = cell + down * cols + right
  if col >= 0 and col < cols and target >= 1 and target <= state.rows * cols then
    return target
  end
end

-- For each offset: how many half cells a row is moved to the right.
---@type table<string, fun(row: integer): integer>
local SHIFTS = {
  rhombus = function(row) return row - 1 end,
  odd_rows = function(row) return row % 2 end,
  even_rows = function(row) return 1 - row % 2 end,
}

function helpers.hex_neighbours(state, cell, offset)
  local shift = SHIFTS[offset]
  if not shift then
    error('hex_neighbours needs the state, a cell, and the offset "rhombus", "odd_rows" or "even_rows"', 2)
  end
  local row, col = helpers.place(state, cell)
  local left_above = shift(row - 1) > shift(row) and col - 1 or col
  local left_below = shift(row + 1) > shift(row) and col - 1 or col
  local places = {
    { row - 1, left_above }, { row - 1, left_above + 1 },
    { row, col - 1 }, { row, col + 1 },
    { row + 1, left_below }, { row + 1, left_below + 1 },
  }
  local neighbours = {}
  for _, place in ipairs(places) do
    neighbours[#neighbours + 1] = helpers.cell(state, place[1], place[2])
  end
  return neighbours
end

-- Rewrites addresses as people paste them, such as "Board!$B$2 .. $C$4", into the form "b2:c4".
---@param text string
---@return string
local function tidy_ranges(text)
  local without_sheets = host.plain(text):gsub("[%w_]*!", ""):gsub("%$", "")
  local with_commas = without_sheets:gsub("、", ",")
  local with_colons = with_commas:gsub("–", ":"):gsub("%s*%.%.+%s*", ":"):gsub("%s*[:%-]%s*", ":")
  return with_colons
end

function helpers.cells_named(state, text)
  local cells = {}
  for word in tidy_ranges(text):gmatch("[^,;%s]+") do
    local from, to = word:match("^(%w+):(%w+)$")
    local first = host.cell_named(state, from or word)
    local last = host.cell_named(state, to or word)
    if not first or not last then
      return nil, word:upper()
    end
    local top, left = helpers.place(state, first)
    local bottom, right = helpers.place(state, last)
    for row = math.min(top, bottom), math.max(top, bottom) do
      for col = math.min(left, right), math.max(left, right) do
        cells[#cells + 1] = helpers.cell(state, row, col)
      end
    end
  end
  return cells
end

function helpers.split(move)
  if type(move) == "number" then
    return "main", move
  end
  local action, cell = move:match("^(.-):(%d+)$")
  if not cell and move:find(">", 1, true) then
    -- For a path such as "queen:12>4", the move's cell is the path's last cell.
    action = move:match("^(.-):") or "main"
    cell = move:match("%d+$")
  end
  return action or move, math.tointeger(cell)
end

---@param move string
---@return integer[]
local function parse_path(move)
  local cells = {}
  -- Digits in a plain word, such as "take2", do not name a cell.
  if move:find("[:>]") then
    for cell in move:match("[%d>]*$"):gmatch("%d+") do
      cells[#cells + 1] = math.tointeger(cell)
    end
  end
  return cells
end

-- A cache of the paths from one cell to another, which a search asks for again and again. Longer paths are too many to
-- keep.
local known_paths = {}
local LONGEST_CACHED_PATH = #"999>999"

function helpers.path(move)
  local known = known_paths[move]
  if known then
    return { known[1], known[2] }
  elseif type(move) == "number" then
    return { move }
  end
  local cells = parse_path(move)
  if #cells == 2 and #move <= LONGEST_CACHED_PATH then
    known_paths[move] = { cells[1], cells[2] }
  end
  return cells
end

function helpers.filled(count, value)
  if type(count) ~= "number" then
    error("filled needs a count first, and then a value", 2)
  end
  local list = {}
  for at = 1, count do
    list[at] = copy(value)
  end
  return list
end

function helpers.shuffle(list)
  host.refuse_if_shared(list, "shuffle")
  for last = #list, 2, -1 do
    local other = math.random(last)
    list[last], list[other] = list[other], list[last]
  end
  return list
end

-- Right, down, and the two diagonals, each as rows down and columns to the right.
local DIRECTIONS = { { 0, 1 }, { 1, 0 }, { 1, 1 }, { 1, -1 } }

---@param state cellplay.State
---@param length integer
---@return { all: integer[][], through: integer[][][], count: integer }
local function find_lines(state, length)
  local all, through = {}, helpers.filled(state.rows * state.cols, {})
  for first = 1, state.rows * state.cols do
    for _, way in ipairs(DIRECTIONS) do
      if helpers.step(state, first, way[1] * (length - 1), way[2] * (length - 1)) then
        local line = {}
        for at = 1, length do
          line[at] = helpers.step(state, first, way[1] * (at - 1), way[2] * (at - 1))
          table.insert(through[line[at]], line)
        end
        all[#all + 1] = line
      end
    end
  end
  for _, lists in ipairs({ all, through, { all, through } }) do
    for _, list in ipairs(lists) do
      host.shared_lists[list] = list
    end
  end
  return { all = all, through = through, count = #all }
end

-- A cache of the lines on a board, keyed by the board's size and the lines' length.
local known_lines = {}

function helpers.lines(state, length)
  local shape = (state.rows * 1000 + state.cols) * 1000 + length
  known_lines[shape] = known_lines[shape] or find_lines(state, length)
  local lines = known_lines[shape]
  if #lines.all ~= lines.count then
    error("the list from cellplay.lines has been changed; every caller gets the same one, so change a copy", 2)
  end
  return lines.all, lines.through
end

-- Returns the cell that `cell` lands on when a square board is rotated by `quarters` quarter turns, and then reflected
-- if `is_reflected`.
---@param state cellplay.State
---@param cell integer
---@param quarters integer
---@param is_reflected boolean
---@return integer
local function image(state, cell, quarters, is_reflected)
  local row, col = helpers.place(state, cell)
  for _ = 1, quarters do
    row, col = col, state.rows + 1 - row
  end
  return is_reflected and helpers.cell(state, col, row) or helpers.cell(state, row, col)
end

function helpers.twins(state, letters, cell)
  local twins, is_listed = { cell }, { [cell] = true }
  for way = 1, state.rows == state.cols and 7 or 0 do
    local quarters, is_reflected = way % 4, way >= 4
    local twin = image(state, cell, quarters, is_reflected)
    local is_symmetry = not is_listed[twin]
    for other = 1, #letters do
      is_symmetry = is_symmetry and letters:byte(other) == letters:byte(image(state, other, quarters, is_reflected))
      if not is_symmetry then
        break
      end
    end
    if is_symmetry then
      twins[#twins + 1], is_listed[twin] = twin, true
    end
  end
  table.sort(twins)
  return twins
end

function helpers.at(letters, cell)
  return letters:sub(cell, cell)
end

function helpers.with(letters, cell, letter)
  return letters:sub(1, cell - 1) .. letter .. letters:sub(cell + 1)
end

function helpers.find(letters, pattern)
  local cells = {}
  for cell in letters:gmatch("()" .. pattern) do
    cells[#cells + 1] = cell
  end
  return cells
end

function helpers.count(letters, pattern)
  return select(2, letters:gsub(pattern, ""))
end

function helpers.paint(letters, styles)
  local cells = {}
  for cell = 1, #letters do
    local letter = letters:sub(cell, cell)
    cells[cell] = styles[letter] or error(("there is no style for the letter '%s' in cell %d"):format(letter, cell), 2)
  end
  return cells
end

return strict(helpers, "cellplay function")
