-- The computer's play and advice. It is given the state without `mines`, and takes a flag for a closed cell.
local game = ... ---@type cellplay.Game
local engine, say = cellplay.engines.minesweeper, cellplay.say
local at, find = cellplay.at, cellplay.find

---@param state cellplay.State
---@return boolean
local function is_protected(state)
  return state.first_click ~= "any" and not state.cells:find("[^#F]")
end

-- Only a proved chance shows as 0 or 100.
---@param chance number
---@return integer
local function percent(chance)
  return (chance == 0 or chance == 1) and math.floor(100 * chance)
    or math.max(1, math.min(99, math.floor(100 * chance + 0.5)))
end

-- The moves that open these cells, with their flags taken off first.
---@param state cellplay.State
---@param cells integer[]
---@return cellplay.Move[]
local function moves_to_open(state, cells)
  local line = {}
  for _, cell in ipairs(cells) do
    line[#line + 1] = at(state.cells, cell) == "F" and "flag:" .. cell or nil
  end
  return table.move(cells, 1, #cells, #line + 1, line)
end

game.players = {
  best = function(state, rules)
    local line = moves_to_open(state, engine.next_clicks(state, rules))
    for index, cell in ipairs(#line == 0 and find(state.cells, "#") or {}) do
      line[index] = "flag:" .. cell
    end
    return line
  end,
}

-- Finds a cell that one number alone shows to be safe, and says why.
---@param state cellplay.State
---@param rules cellplay.Rules
---@param odds number[]
---@return integer?, string?
local function safe_by_one_number(state, rules, odds)
  for _, cell in ipairs(find(state.cells, "[1-9a-z]")) do
    local number, mines, closed = tonumber(at(state.cells, cell), 36), {}, nil
    for _, other in ipairs(engine.neighbours(state, rules, cell)) do
      mines[#mines + 1] = odds[other] == 1 and cellplay.name(state, other) or nil
      closed = closed or (at(state.cells, other) == "#" and odds[other] == 0 and other or nil)
    end
    if closed and #mines == number then
      return closed, say("satisfied", number, cellplay.name(state, cell), table.concat(mines, ", "))
    end
  end
end

function game.advise(state, rules)
  local odds, exact = engine.odds(state, rules)
  if not odds then
    return nil
  end
  local values, cells, safe, is_first = {}, {}, nil, is_protected(state)
  for _, cell in ipairs(find(state.cells, "[#F]")) do
    local chance = is_first and 0 or odds[cell]
    local heat = chance == 0 and "safe" or chance == 1 and "certain" or chance < 0.2 and "low"
    values[cell], safe = chance, safe or (chance == 0 and cell or nil)
    if at(state.cells, cell) == "#" and not is_first then
      cells[cell] = { heat or chance < 0.45 and "medium" or "high", text = percent(chance) .. "%" }
    end
  end
  local advice = { exact = exact, values = values, cells = cells }
  local cell, why = safe_by_one_number(state, rules, odds)
  if is_first then
    cell, why = engine.next_clicks(state, rules)[1], say("first_safe")
  elseif not cell then
    cell = safe or engine.next_clicks(state, rules)[1]
    why = safe and say("proved_safe") or cell and say("guess", percent(odds[cell])) or say("proved_mine")
  end
  advice.move = cell and moves_to_open(state, { cell })[1] or "flag:" .. state.cells:find("#")
  advice.why = cell and advice.move ~= cell and odds[cell] == 0 and say("wrong_flag") or why
  advice.why = advice.why .. (is_first and "" or " " .. say("heat_map"))
  return advice
end

function game.solve(state, rules)
  local odds, exact = engine.odds(state, rules)
  if not odds then
    return nil
  end
  local safe, flags = {}, {}
  for _, cell in ipairs(find(state.cells, "[#F]")) do
    safe[#safe + 1] = odds[cell] == 0 and cell or nil
    flags[#flags + 1] = odds[cell] == 1 and at(state.cells, cell) == "#" and "flag:" .. cell or nil
  end
  safe = is_protected(state) and engine.next_clicks(state, rules) or safe
  -- Whichever can end the game goes last.
  local first, last = moves_to_open(state, safe), flags
  if rules.win == "open" then
    first, last = last, first
  end
  local line = table.move(last, 1, #last, #first + 1, first)
  return { line = line, value = #line, exact = exact, why = say("provable", #safe, #flags) }
end

function game.judge(state, rules, move)
  local action, cell = cellplay.split(move)
  if action == "flag" then
    return { exact = true }
  elseif is_protected(state) then
    return { value = 0, exact = true, why = say("first_safe") }
  end
  local odds, exact = engine.odds(state, rules)
  if not odds then
    return {}
  end
  local risk, safest = 0, nil
  for _, opened in ipairs(at(state.cells, cell) == "#" and { cell } or engine.neighbours(state, rules, cell)) do
    risk = math.max(risk, at(state.cells, opened) == "#" and odds[opened] or 0)
  end
  for _, other in ipairs(find(state.cells, "[#F]")) do
    safest = safest and odds[safest] <= odds[other] and safest or other
  end
  local verdict = { value = 100 * risk, exact = exact }
  verdict.why = say(risk == 0 and "was_safe" or "needed_guess", percent(risk))
  if risk > 0 and (odds[safest] == 0 or risk > odds[safest] + 0.1) then
    verdict.mistake, verdict.better = true, safest
    verdict.why = say(odds[safest] == 0 and "needless" or "poor_guess", percent(risk), percent(odds[safest]))
  end
  return verdict
end

-- For the general search, which plays when the rules are no longer those that the solver knows.

local known_odds = {}

-- Each closed cell gets a mine by its own chance, which is near enough to tell safe clicks from risky ones.
function game.sample(state, rules)
  if not is_protected(state) then
    known_odds = { [state.cells] = known_odds[state.cells] or engine.odds(state, rules) or {} }
    local odds = known_odds[state.cells]
    state.mines = state.cells:gsub("().", function(cell) return math.random() < (odds[cell] or 0) and "*" or "." end)
  end
  return state
end

function game.candidates(state)
  local closed = find(state.cells, "#")
  local only_mines_left = cellplay.count(state.cells, "[#F]") <= state.count
  return only_mines_left and closed[1] and { "flag:" .. closed[1] } or closed
end

function game.evaluate(state)
  return cellplay.count(state.cells, "[^#FX]")
end
