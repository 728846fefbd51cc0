-- A card game for the tests of secrets. Black lays a card face down, White answers, and the higher card wins.
-- Each side draws a card after it has played one. The rule `cards` has the hands and then the deck, as letters.

local game = {
  api = 1,
  rules = { cards = "" },
  sides = { "black", "white" },
  hidden = { "deck", "black", "white", "laid" },
  seen_by = { black = "black", white = "white", laid = { "black" } },
  styles = { card = { fill = "FFFFFF" }, back = { fill = "3355AA", symbol = "#" } },
}

local ALL = "abcdefghijkl"
local HAND = 3

local function shuffled(letters)
  local list = {}
  for letter in letters:gmatch(".") do
    list[#list + 1] = letter
  end
  return table.concat(cellplay.shuffle(list))
end

function game.start(rules)
  local cards = rules.cards == "" and shuffled(ALL) or rules.cards
  return {
    rows = 2, cols = HAND, to_move = "black", shown = "", tricks = { black = 0, white = 0 },
    sizes = { black = HAND, white = HAND },
    black = cards:sub(1, HAND), white = cards:sub(HAND + 1, 2 * HAND), deck = cards:sub(2 * HAND + 1), laid = "",
  }
end

function game.moves(state)
  local moves = {}
  for card in state[state.to_move]:gmatch(".") do
    moves[#moves + 1] = "card_" .. card
  end
  return moves
end

function game.mark(state, _, cell)
  return game.moves(state)[(cell - 1) % HAND + 1]
end

function game.public_move(state)
  return state.to_move == "black" and "face_down" or nil
end

function game.apply(state, _, move)
  local side = state.to_move
  local card = move:sub(-1)
  state[side] = state[side]:gsub(card, "") .. state.deck:sub(1, 1)
  state.sizes[side] = #state[side]
  state.deck = state.deck:sub(2)
  if side == "black" then
    state.laid = card
  else
    local winner = state.laid > card and "black" or "white"
    state.tricks[winner] = state.tricks[winner] + 1
    state.shown = state.shown .. state.laid .. card
    state.laid = ""
  end
  state.to_move = side == "black" and "white" or "black"
end

function game.status(state)
  if #state.shown < #ALL then
    return "playing"
  elseif state.tricks.black == state.tricks.white then
    return "draw"
  end
  return "won", state.tricks.black > state.tricks.white and "black" or "white"
end

function game.sample(state)
  local other = state.to_move == "black" and "white" or "black"
  local unseen = shuffled((ALL:gsub("[" .. state.shown .. state[state.to_move] .. "]", "")))
  if other == "black" then
    state.laid = unseen:sub(1, 1)
    unseen = unseen:sub(2)
  end
  state[other] = unseen:sub(1, state.sizes[other])
  state.deck = unseen:sub(state.sizes[other] + 1)
  return state
end

function game.view(state, _, scene)
  local cells = cellplay.filled(2 * HAND, "card")
  for row, side in ipairs(game.sides) do
    for col = 1, state.sizes[side] do
      cells[(row - 1) * HAND + col] = state[side] and { "card", text = state[side]:sub(col, col) } or "back"
    end
  end
  local facts = { "Shown: " .. state.shown }
  if scene.side then
    facts[2] = "You hold " .. state[scene.side] .. "."
  end
  return { cells = cells, facts = facts, report = { tricks = state.tricks } }
end

return game
