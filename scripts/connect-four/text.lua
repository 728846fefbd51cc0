local game = ... ---@type cellplay.Game
game.text = {
  en = { title = "Connect Four", red = "Red", yellow = "Yellow", full = "that column is full",
    goal = "Drop discs in turn. The first to line them up wins.", how = "Type x anywhere in a column." },
  zh = { title = "四子棋", red = "红", yellow = "黄", full = "这一列已经满了",
    goal = "轮流投入棋子，先连成一线的一方获胜。", how = "在一列的任意位置输入 x。" },
  ja = { title = "四目並べ", red = "赤", yellow = "黄", full = "その列はいっぱいです",
    goal = "交互にコマを落とし、先に一列に並べた方が勝ちです。", how = "列のどこかに x を入力します。" },
  ru = { title = "Четыре в ряд", red = "Красные", yellow = "Жёлтые", full = "этот столбец заполнен",
    goal = "Бросайте фишки по очереди. Кто первым выстроит ряд, тот победил.", how = "Введите x в нужный столбец." },
}
