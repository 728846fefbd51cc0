local game = ... ---@type cellplay.Game
game.text = {
  en = { title = "2048", goal = "Slide the tiles. Two of a kind join into their sum.", how = "Type x on an arrow.",
    how_to_click = "Press an arrow key, or click an arrow.",
    score = "Points: {1}", target = "Make {1} to win.", on_rim = "choose one of the arrows" },
  zh = { goal = "滑动方块，相同的两块会合并。", how = "在箭头上输入 x。",
    how_to_click = "按方向键，或单击箭头。",
    score = "得分：{1}", target = "合成 {1} 即获胜。", on_rim = "请选择一个箭头" },
  ja = { goal = "タイルを滑らせます。同じ数は合体します。", how = "矢印に x を入力します。",
    how_to_click = "矢印キーを押すか、矢印をクリックします。",
    score = "得点：{1}", target = "{1} を作ると勝ちです。", on_rim = "矢印を選んでください" },
  ru = { goal = "Сдвигайте плитки. Две одинаковые складываются.", how = "Введите x на стрелке.",
    how_to_click = "Нажмите клавишу со стрелкой или щёлкните стрелку.",
    score = "Очки: {1}", target = "Соберите {1}, чтобы победить.", on_rim = "выберите одну из стрелок" },
}
