local game = ... ---@type cellplay.Game
game.text = {
  en = {
    title = "Gomoku",
    goal = "Take turns to place a stone.",
    at_least = "{1} or more in a row, column or diagonal wins.",
    exactly = "Exactly {1} in a row, column or diagonal wins.",
    wins_in = "The win is forced. Own moves needed, at most: {1}.",
    chances = "Each number rates a move, from -100 for a sure loss to 100 for a sure win.",
    course = "Black's chances, from -100 to 100",
  },
  zh = {
    title = "五子棋",
    goal = "双方轮流落子。",
    at_least = "横、竖或斜连成 {1} 子或以上获胜。",
    exactly = "横、竖或斜恰好连成 {1} 子获胜。",
    wins_in = "必胜，最多再走 {1} 步。",
    chances = "数字是胜率减去负率（百分比）。",
    course = "黑方的形势（-100 到 100）",
  },
  ja = {
    title = "五目並べ",
    goal = "交互に石を置きます。",
    at_least = "縦、横、斜めに {1} 個以上並べると勝ちです。",
    exactly = "縦、横、斜めにちょうど {1} 個並べると勝ちです。",
    wins_in = "必勝です。あと {1} 手以内で勝てます。",
    chances = "数字は勝つ確率から負ける確率を引いた値（%）です。",
    course = "黒の形勢（-100 から 100）",
  },
  ru = {
    title = "Гомоку",
    goal = "Ставьте камни по очереди.",
    at_least = "Побеждает ряд из {1} или более камней в любом направлении.",
    exactly = "Побеждает ряд ровно из {1} камней в любом направлении.",
    wins_in = "Выигрыш форсированный. Нужно своих ходов, не больше: {1}.",
    chances = "Число показывает шансы на победу за вычетом шансов на поражение, в процентах.",
    course = "Шансы чёрных, от -100 до 100",
  },
}
