-- The computer's play and advice. The tuned search knows the 8 x 8 board where most discs win. Elsewhere these return
-- nil, and the general search plays by `evaluate`.
local game = ... ---@type cellplay.Game
local engine, say, count = cellplay.engines.othello, cellplay.say, cellplay.count

function game.evaluate(state, rules, side)
  local size, own, score = state.rows, side == "black" and "B" or "W", 0
  local sign = rules.winner == "most" and 1 or -1
  for _, corner in ipairs({ 1, size, size * size - size + 1, size * size }) do
    local letter = cellplay.at(state.cells, corner)
    score = score + (letter == "." and 0 or letter == own and 10 * sign or -10 * sign)
  end
  for _, mover in ipairs({ "black", "white" }) do
    local mobility = #engine.moves({ rows = size, cols = size, cells = state.cells, to_move = mover })
    score = score + (mover == side and mobility or -mobility)
  end
  local stones = count(state.cells, "[BW]")
  return score + sign * (2 * count(state.cells, own) - stones) * (stones / #state.cells) ^ 4
end

---@param lead number
---@return string
local function signed(lead)
  local whole = math.floor(lead + 0.5)
  return (whole > 0 and "+" or "") .. whole
end

game.players = {
  best = function(state, rules, strength)
    return rules.winner == "most" and engine.choose(state, strength or 10) or nil
  end,
}

function game.advise(state, rules)
  if rules.winner ~= "most" then
    return nil
  end
  local ratings, exact = engine.rate(state)
  if not ratings or #ratings == 0 then
    return nil
  end
  local values, cells = {}, {}
  for _, rating in ipairs(ratings) do
    values[rating.move] = exact and math.tointeger(rating.lead) or rating.lead
    cells[rating.move] = { "value", text = signed(rating.lead) }
  end
  local why = (exact and ratings[1].lead > 0 and say("search_win") .. " " or "") .. say("lead")
  return { move = ratings[1].move, why = why, exact = exact, values = values, cells = cells }
end

function game.solve(state, rules)
  if rules.winner ~= "most" then
    return nil
  end
  local line, lead, exact, nodes = engine.solve(state)
  local value = exact and math.tointeger(lead) or lead
  return line and { line = line, value = value, exact = exact, nodes = nodes, why = say("final_lead", signed(lead)) }
end

function game.judge(state, rules, move)
  if rules.winner ~= "most" then
    return nil
  end
  local ratings, exact = engine.rate(state)
  for _, rating in ipairs(ratings or {}) do
    if ratings and rating.move == move then
      local lost = math.floor(ratings[1].lead - rating.lead + 0.5)
      return {
        value = state.to_move == "black" and rating.lead or -rating.lead,
        exact = exact,
        -- An estimate is a few discs off by itself.
        mistake = lost >= (exact and 1 or 5),
        better = lost > 0 and ratings[1].move or nil,
        why = lost > 0 and say("discs_lost", lost) or nil,
      }
    end
  end
  return ratings and {}
end
