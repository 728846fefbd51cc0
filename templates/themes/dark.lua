-- Light text on a dark page.

return {
  page = { fill = "1B1F27", color = "E5E9F0" },
  styles = {
    status = { color = "8AB4F8" },
    label = { color = "A6AFBD" },
    help = { color = "A6AFBD" },
    notice = { color = "7EE2A8" },
    problem = { color = "FF8A80" },
    command = { fill = "2C3340", color = "FFFFFF" },
    panel_button = { fill = "34415A", color = "DCE7FB" },
    header_button = { color = "8AB4F8" },
    idle_button = { fill = "242A35", color = "6B7686" },
    chosen_button = { fill = "8AB4F8", color = "1B1F27" },
    changed = { outline = "D8B4FE" },
    start_title = { fill = "262C37", color = "8AB4F8" },
    start_text = { fill = "262C37", color = "C3CAD6" },
  },
  games = {
    ["blue-blocks"] = {
      board = { lines = "1B1F27", frame = "1B1F27" },
      styles = { orange = { fill = "D97A20" }, blue = { fill = "2D4FBF" }, hint = { outline = "FFFFFF" } },
    },
    minesweeper = {
      board = { lines = "1B1F27", frame = "6B7686" },
      styles = {
        closed = { fill = "4A5466", color = "FFFFFF" },
        open = { fill = "262C37" },
        one = { color = "8AB4F8" },
        two = { color = "7EE2A8" },
        more = { color = "FF8A80" },
        four = { color = "C9A7FF" },
        five = { color = "F2C94C" },
        six = { color = "5FD9D9" },
        seven = { color = "FFFFFF" },
        eight = { color = "A6AFBD" },
        flag = { fill = "2E7D4F", color = "FFFFFF" },
        mine = { fill = "7A3B3B", color = "FFFFFF" },
        blown = { fill = "D93025", color = "FFFFFF" },
        last = { outline = "A6AFBD" },
      },
    },
    othello = {
      board = { lines = "12261C", frame = "12261C" },
      styles = {
        empty = { fill = "2F6B4F", color = "FFFFFF" },
        white = { text = "●", color = "F2F2F2" },
        star = { color = "A8D8BE" },
        last = { outline = "F2C94C" },
        value = { color = "FFFFFF" },
        hint = { outline = "FFFFFF" },
        better = { color = "FFFFFF", outline = "FFFFFF" },
      },
    },
    ["color-junction"] = {
      board = { lines = "1B1F27", frame = "6B7686" },
      styles = {
        empty = { fill = "262C37", color = "FFFFFF" },
        color0 = { fill = "B93A3F" },
        color1 = { fill = "237A51" },
        color2 = { fill = "3453B8" },
        color3 = { fill = "D4A92A" },
        color9 = { fill = "70757D" },
        hint = { outline = "FFFFFF" },
      },
    },
    gomoku = {
      board = { lines = "2B2418", frame = "2B2418" },
      styles = {
        empty = { fill = "7D6A4A", color = "FFFFFF" },
        forbidden = { color = "FFD0C8" },
        edge = { fill = "7D6A4A", color = "F2E8D5" },
        last = { outline = "F2C94C" },
        winning = { outline = "F2C94C" },
        value = { color = "FFFFFF" },
        hint = { outline = "7EE2A8" },
        better = { color = "7EE2A8" },
      },
    },
    ["connect-four"] = {
      styles = { slot = { fill = "2D4FBF" }, empty = { color = "1B1F27" }, winning = { fill = "14224F" } },
    },
    ["2048"] = {
      board = { lines = "2C3340" },
      styles = { rim = { fill = "2C3340", color = "FFFFFF" }, empty = { fill = "414A5A" } },
    },
    hex = {
      board = { lines = "566074" },
      styles = {
        empty = { fill = "2C3340" }, red = { color = "FF7B72" }, blue = { color = "79B8FF" },
        column_labels = { fill = "9B2C2C" }, row_labels = { fill = "24509E" },
        winning = { fill = "6B5A12" }, last = { outline = "E5E9F0" }, value = { color = "E5E9F0" },
      },
    },
    sudoku = {
      board = { lines = "414A5A", frame = "A6AFBD" },
      styles = {
        open = { fill = "20252F", color = "8AB4F8" }, given = { fill = "2F3746", color = "F2F4F8" },
        pencil = { color = "A6AFBD" }, clash = { fill = "5C2B2E", color = "FFB3AD" }, reason = { fill = "24483A" },
        box_bottom = { bottom = "A6AFBD" }, box_right = { right = "A6AFBD" }, hint = { outline = "7EE2A8" },
      },
    },
    battleship = {
      styles = {
        water = { fill = "22344D" }, wave = { fill = "283D5A" }, miss = { color = "A6C3EA" },
        red_ship = { fill = "B5534C" }, blue_ship = { fill = "4A76C4" }, sunk = { fill = "596376" },
        hull_top = { top = "C3CAD6" }, hull_right = { right = "C3CAD6" },
        hull_bottom = { bottom = "C3CAD6" }, hull_left = { left = "C3CAD6" },
        gone = { color = "6B7686" }, last = { outline = "F2C94C" }, hint = { outline = "FFFFFF" },
        value = { color = "E5E9F0" }, likely = { fill = "24483A" }, likeliest = { fill = "2E7D4F" },
        better = { color = "7EE2A8", outline = "7EE2A8" }, played = { outline = "8AB4F8" },
      },
    },
    checkers = {
      board = { frame = "6B7686" },
      styles = { light = { fill = "333B4A" }, dark = { fill = "66738A" }, last = { outline = "A6AFBD" } },
    },
    snake = {
      board = { lines = "262C37", frame = "A6AFBD" },
      styles = {
        ground = { fill = "20252F" }, body = { fill = "3FA66B" }, head = { fill = "7EE2A8", color = "1B1F27" },
        crashed = { fill = "FF8A80" }, food = { color = "FF8A80" }, hint = { outline = "FFFFFF" },
      },
    },
    sokoban = {
      board = { lines = "1B1F27" },
      styles = {
        wall = { fill = "596376" }, floor = { fill = "262C37" }, goal = { fill = "24483A", color = "7EE2A8" },
        crate = { color = "E0A458" }, placed = { color = "7EE2A8" }, keeper = { color = "8AB4F8" },
        hint = { outline = "FFFFFF" },
      },
    },
  },
}
