-- Your changes to NAME. Whatever this file leaves out comes from the built-in game, so delete what you do not change.
-- To read that game's whole script: cellplay script show NAME

---@type cellplay.Game
local game = {
  api = 1,
  extends = "NAME",

  -- RULES AND STYLES
}

-- To change the logic, take the dashes off an example. Then try it: cellplay script check NAME

-- Ban a move. Return true, or the reason that the player is told.
--
-- function game.ban(state, rules, move)
--   return cellplay.name(state, move) == "MOVE" and "this move is banned"
-- end

-- Replace a function. `base` has the built-in ones.
--
-- function game.apply(state, rules, move)
--   state.moves_made = (state.moves_made or 0) + 1
--   return base.apply(state, rules, move)
-- end
--
-- function game.view(state, rules, scene)
--   local view = base.view(state, rules, scene)
--   view.facts = { "Moves made: " .. (state.moves_made or 0) }
--   return view
-- end

return game
