-- Blue Blocks. Level L is L x L orange cells. A click flips a pattern of cells, and all blue clears the level.

---@type cellplay.Game
local game = {
  api = 1,

  rules = {
    -- What a click flips, with the clicked cell in the middle.
    -- Diagonals: { "x.x", ".x.", "x.x" }    Knight moves: { ".x.x.", "x...x", "..x..", "x...x", ".x.x." }
    pattern = { ".x.", "xxx", ".x." },
    wrap = false, -- true joins opposite edges
    colors = 2, -- with 3, a cell goes orange, green, blue, and orange again
    level = 1,
    last_level = 100,
  },

  styles = {
    orange = { fill = "FE8000", symbol = "o" },
    blue = { fill = "0000FF", symbol = "b", color = "FFFFFF" },
    third = { fill = "00B050", symbol = "g" },
    fourth = { fill = "C000C0", symbol = "p", color = "FFFFFF" },
    counter = { size = 12, bold = true },
    advice = { size = 0.4 },
  },

  board = { origin = "A1", cell_size = 64, lines = "000000", frame = "000000" },
  marks = { many = true },
  gestures = { double_click = "main" },

  options = {
    level = { min = 1, max = 100, help = "The level to start at" },
    last_level = { min = 1, max = 100, help = "Clearing this level wins" },
    colors = { min = 2, max = 4, help = "The colours that a cell goes through" },
    wrap = { help = "Opposite edges touch" },
  },

  text = {
    en = {
      title = "Blue Blocks",
      goal = "Turn every cell blue. A click flips a cell and its neighbours.",
      how = "Type x in the cells to click, as many as you like.",
      clicks = "Double-clicks: {1}",
      started = "Level {1} begins!",
      cleared = "Congratulations, you won! Level {1} begins now!",
      all_cleared = "Congratulations, you cleared the last level!",
      level = "Level {1}",
      took = "Clicks in level {1}: {2}.",
      took_of = "Clicks in level {1}: {2}. Fewest possible: {3}.",
      took_of_known = "Clicks in level {1}: {2}. Fewest known: {3}.",
      solution = "Click each dotted cell, in any order. Clicks needed: {1}.",
      needed = "Clicks needed: {1}.",
      unsolvable = "No clicks can clear this board.",
      unsolved = "No solution was found in the time allowed.",
      wasted = "Clicks wasted: {1}.",
      course = "Clicks still needed",
    },
    zh = {
      title = "蓝色方块",
      goal = "把所有格子变成蓝色。每点一格，它和相邻的格子都会翻转。",
      how = "在要点击的格子里输入 x，可以一次输入多个。",
      clicks = "双击次数：{1}",
      started = "开始第{1}关！",
      cleared = "恭喜你，你赢了！现在开始第{1}关！",
      all_cleared = "恭喜你，你通过了最后一关！",
      level = "第{1}关",
      took = "第{1}关用了{2}次。",
      took_of = "第{1}关用了{2}次，最少需要{3}次。",
      took_of_known = "第{1}关用了{2}次，已知最少{3}次。",
      solution = "点击所有带点的格子，顺序不限。共需{1}次。",
      needed = "共需点击{1}次。",
      unsolvable = "这个局面无解。",
      unsolved = "在限定时间内没有找到解法。",
      wasted = "多用了{1}次点击。",
      course = "还需点击的次数",
    },
    ja = {
      title = "ブルーブロック",
      goal = "すべてのマスを青にしましょう。クリックしたマスとその隣が反転します。",
      how = "クリックしたいマスに x を入力します。いくつでも入力できます。",
      clicks = "ダブルクリック回数：{1}",
      started = "レベル{1}スタート！",
      cleared = "おめでとう、クリアです！次はレベル{1}！",
      all_cleared = "おめでとう、最後のレベルをクリアしました！",
      level = "レベル{1}",
      took = "レベル{1}は{2}回でした。",
      took_of = "レベル{1}は{2}回でした。最少は{3}回です。",
      took_of_known = "レベル{1}は{2}回でした。既知の最少は{3}回です。",
      solution = "点の付いたマスをすべてクリックします。順番は自由で、あと{1}回です。",
      needed = "あと{1}回です。",
      unsolvable = "この盤面は解けません。",
      unsolved = "時間内に解が見つかりませんでした。",
      wasted = "{1}回の無駄になりました。",
      course = "残りのクリック数",
    },
    ru = {
      title = "Синие блоки",
      goal = "Сделайте все клетки синими. Щелчок меняет цвет клетки и её соседей.",
      how = "Введите x в нужные клетки, сколько угодно за раз.",
      clicks = "Двойных щелчков: {1}",
      started = "Начинается уровень {1}!",
      cleared = "Поздравляем, вы победили! Начинается уровень {1}!",
      all_cleared = "Поздравляем, вы прошли последний уровень!",
      level = "Уровень {1}",
      took = "Щелчков на уровне {1}: {2}.",
      took_of = "Щелчков на уровне {1}: {2}. Минимум: {3}.",
      took_of_known = "Щелчков на уровне {1}: {2}. Известный минимум: {3}.",
      solution = "Щёлкните все клетки с точкой в любом порядке. Нужно щелчков: {1}.",
      needed = "Нужно щелчков: {1}.",
      unsolvable = "У этой позиции нет решения.",
      unsolved = "За отведённое время решение не найдено.",
      wasted = "Лишних щелчков: {1}.",
      course = "Осталось щелчков",
    },
  },
}

local engine, say = cellplay.engines.blue_blocks, cellplay.say

-- In `cells` each cell is a digit: 0 is orange, and the last colour is blue.
---@param level integer
---@return cellplay.State
local function fresh(level)
  return { rows = level, cols = level, cells = ("0"):rep(level * level), clicks = 0 }
end

function game.start(rules)
  return fresh(rules.level)
end

function game.moves(state)
  return cellplay.find(state.cells, ".")
end

function game.why_not(_, _, move)
  return type(move) ~= "number" and say("not_legal") or nil
end

function game.apply(state, rules, cell)
  local is_cleared
  state.cells, is_cleared = engine.click(state, rules, cell)
  state.clicks = state.clicks + 1
  state.cleared = is_cleared and { level = state.rows, clicks = state.clicks } or nil
  if is_cleared and state.rows >= rules.last_level then
    state.won = true
  elseif is_cleared then
    for key, value in pairs(fresh(state.rows + 1)) do
      state[key] = value
    end
    return "level"
  end
end

function game.status(state)
  return state.won and "won" or "playing"
end

function game.view(state, rules, scene)
  local names = { ["0"] = "orange", ["1"] = "third", ["2"] = "fourth" }
  for color = rules.colors - 1, 9 do
    names[tostring(color)] = "blue"
  end
  local view = {
    cells = cellplay.paint(state.cells, names),
    side = { [cellplay.address(1, state.cols + 2)] = { "counter", text = say("clicks", state.clicks) } },
    status = say(state.clicks == 0 and "started" or "level", state.rows),
    report = { level = state.rows },
  }
  local cleared = state.cleared
  if cleared then
    local best = not scene.earlier and game.solve and game.solve(fresh(cleared.level), rules) or {}
    local phrase = not best.value and "took" or best.exact and "took_of" or "took_of_known"
    view.status = state.won and say("all_cleared") or say("cleared", state.rows)
    view.facts = { say(phrase, cleared.level, cleared.clicks, math.min(best.value or 0, cleared.clicks)) }
  end
  return view
end

function game.result(state)
  local cleared = state.cleared
  return cleared and { value = cleared.clicks, unit = "unit_clicks", rules = { level = cleared.level } }
end

-- The computer

function game.evaluate(state, rules)
  return state.cleared and 10000 or cellplay.count(state.cells, tostring(rules.colors - 1))
end

function game.solve(state, rules)
  local clicks, exact = engine.solve(state, rules)
  if not clicks then
    return { line = {}, exact = exact, why = say(exact and "unsolvable" or "unsolved") }
  end
  return { line = clicks, value = #clicks, exact = exact, why = say("needed", #clicks) }
end

function game.advise(state, rules)
  local best = assert(game.solve(state, rules))
  local counts, cells = {}, {}
  for _, cell in ipairs(best.line) do
    counts[cell] = (counts[cell] or 0) + 1
    cells[cell] = { "advice", text = ("•"):rep(counts[cell]) }
  end
  local why = best.value and say("solution", best.value) or best.why
  return { move = best.line[1], why = why, exact = best.exact, values = counts, cells = cells }
end

function game.judge(state, rules, cell)
  local before, was_exact = engine.solve(state, rules)
  state.cells = engine.click(state, rules, cell)
  local after, is_exact = engine.solve(state, rules)
  if not before or not after then
    return {}
  end
  local wasted = #after + 1 - #before
  local verdict = { value = #after, exact = was_exact and is_exact }
  if wasted > 0 and cell ~= before[1] then
    verdict.mistake, verdict.better, verdict.why = true, before[1], say("wasted", wasted)
  end
  return verdict
end

game.players = {
  best = function(state, rules)
    local best = assert(game.solve(state, rules))
    return best.value and best.line or cellplay.refuse(best.why)
  end,
}

return game
