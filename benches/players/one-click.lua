-- Makes Minesweeper's first click, which deals the mines, and then gives up. Simulating it times the dealer.

return function(state)
  return state.cells:find("[^#]") and {} or cellplay.cell(state, state.rows // 2, state.cols // 2)
end
