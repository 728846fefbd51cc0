-- Soft, flat colours on a pale page.

return {
  page = { fill = "F6F8FB", color = "1E293B" },
  styles = {
    status = { color = "2563EB" },
    label = { color = "64748B" },
    help = { color = "64748B" },
    command = { fill = "FFFFFF", color = "1E293B" },
    panel_button = { fill = "DBE6FB", color = "1D4ED8" },
    header_button = { color = "2563EB" },
    idle_button = { fill = "EBEFF5", color = "9AA7BA" },
    chosen_button = { fill = "2563EB" },
    start_title = { fill = "FFFFFF", color = "2563EB" },
    start_text = { fill = "FFFFFF", color = "475569" },
  },
  games = {
    ["blue-blocks"] = {
      board = { lines = "F6F8FB", frame = "F6F8FB" },
      styles = {
        orange = { fill = "FDBA74" }, blue = { fill = "3B82F6" }, third = { fill = "6EE7B7" },
        changed = { outline = "334155" },
      },
    },
    minesweeper = {
      board = { lines = "E2E8F0", frame = "94A3B8" },
      styles = {
        closed = { fill = "B8C7DC" },
        open = { fill = "FFFFFF" },
        one = { color = "2563EB" },
        two = { color = "15803D" },
        more = { color = "DC2626" },
        four = { color = "1E1B7A" },
        five = { color = "7F1D1D" },
        six = { color = "0E8A8A" },
        seven = { color = "000000" },
        eight = { color = "6B7280" },
        flag = { fill = "FDE68A", text = "⚑", color = "B91C1C" },
        mine = { fill = "FECACA", text = "✹", color = "1E293B" },
        blown = { fill = "EF4444", text = "✹", color = "FFFFFF" },
      },
    },
    othello = {
      board = { lines = "14532D", frame = "14532D" },
      styles = {
        empty = { fill = "2F9160" },
        white = { text = "●", color = "FFFFFF" },
        star = { color = "D1FAE5" },
        last = { outline = "FACC15" },
        changed = { outline = "A7F3D0" },
        value = { color = "FFFFFF" },
        hint = { outline = "FFFFFF" },
        better = { color = "FFFFFF", outline = "FFFFFF" },
      },
    },
    ["color-junction"] = {
      board = { lines = "F6F8FB", frame = "CBD5E1" },
      styles = {
        color0 = { fill = "FB7185", color = "4C0519" },
        color1 = { fill = "4ADE80", color = "052E16" },
        color2 = { fill = "60A5FA", color = "172554" },
        color3 = { fill = "FDE047", color = "422006" },
        color4 = { fill = "C084FC", color = "3B0764" },
        changed = { outline = "334155" },
      },
    },
    gomoku = {
      board = { lines = "A07840", frame = "7A5A2E" },
      styles = { empty = { fill = "E3BC7A" }, edge = { fill = "E3BC7A" }, black = { color = "1E293B" } },
    },
    ["connect-four"] = {
      styles = {
        slot = { fill = "3B82F6" }, winning = { fill = "172554" },
        red = { color = "BE123C" }, yellow = { color = "FDE047" },
        hint = { outline = "86EFAC" }, better = { outline = "86EFAC" }, changed = { outline = "BFDBFE" },
      },
    },
    ["2048"] = {
      board = { lines = "F6F8FB", frame = "F6F8FB" },
      styles = {
        rim = { fill = "F6F8FB", color = "2563EB" }, empty = { fill = "DDE4EE" },
        tile2 = { fill = "BFDBFE", color = "1E293B" }, tile4 = { fill = "93C5FD", color = "1E293B" },
        tile8 = { fill = "3B82F6" }, tile16 = { fill = "1D4ED8" }, tile32 = { fill = "7C3AED" },
        tile64 = { fill = "C026D3" }, tile128 = { fill = "E11D48" }, tile256 = { fill = "EA580C" },
        tile512 = { fill = "B45309" }, tile1024 = { fill = "0D9488" }, tile2048 = { fill = "15803D" },
        changed = { outline = "334155" },
      },
    },
    hex = {
      board = { lines = "B8C4D6" },
      styles = {
        empty = { fill = "FFFFFF" }, red = { color = "E11D48" }, blue = { color = "2563EB" },
        column_labels = { fill = "FDA4AF", color = "881337" }, row_labels = { fill = "93C5FD", color = "1E3A8A" },
        winning = { fill = "FDE68A" }, last = { outline = "334155" },
      },
    },
    sudoku = {
      board = { lines = "CBD5E1", frame = "475569" },
      styles = {
        open = { color = "2563EB" }, given = { fill = "E8EEF7", color = "1E293B" },
        box_bottom = { bottom = "475569" }, box_right = { right = "475569" },
      },
    },
    battleship = {
      styles = {
        water = { fill = "E0ECFB" }, wave = { fill = "D2E3F9" }, miss = { color = "475569" },
        red_ship = { fill = "E5736B" }, red_listed = { color = "E5736B" },
        blue_ship = { fill = "5B8DEF" }, blue_listed = { color = "5B8DEF" },
        likely = { fill = "D1FAE5" }, likeliest = { fill = "8CE8BC" },
      },
    },
    checkers = {
      board = { frame = "475569" },
      styles = { light = { fill = "E2E8F0" }, dark = { fill = "6B8DB8" }, last = { outline = "334155" } },
    },
    snake = {
      board = { lines = "EEF2F7", frame = "64748B" },
      styles = {
        ground = { fill = "F8FAFC" }, body = { fill = "34C38F" }, head = { fill = "047857" },
        crashed = { fill = "DC2626" }, food = { color = "EF4444" },
      },
    },
    sokoban = {
      board = { lines = "E2E8F0" },
      styles = {
        wall = { fill = "94A3B8" }, floor = { fill = "FFFFFF" }, goal = { fill = "D1FAE5" },
        crate = { color = "EA8A1F" }, keeper = { color = "2563EB" },
      },
    },
  },
}
