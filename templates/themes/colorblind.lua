-- Colours from Okabe and Ito's palette, which stay apart under the common kinds of colour blindness. Where colour
-- alone carried a meaning, a shape carries it too.

local ORANGE, SKY, GREEN, YELLOW = "E69F00", "56B4E9", "009E73", "F0E442"
local BLUE, VERMILION, PURPLE = "0072B2", "D55E00", "CC79A7"

return {
  page = { color = "000000" },
  styles = {
    panel_button = { fill = "DCEEF8", color = "004A75" },
    header_button = { color = "004A75" },
    chosen_button = { fill = "004A75" },
    changed = { outline = PURPLE },
    start_title = { color = BLUE },
    notice = { color = BLUE },
    problem = { color = VERMILION },
    hint = { outline = BLUE },
    played = { outline = "000000" },
    mistake = { outline = VERMILION },
    better = { outline = BLUE, color = BLUE },
  },
  games = {
    ["blue-blocks"] = {
      styles = {
        orange = { fill = ORANGE },
        blue = { fill = BLUE, text = "■", size = 0.3 },
        third = { fill = YELLOW, text = "▲", size = 0.3 },
        fourth = { fill = PURPLE, text = "◇", size = 0.3 },
        hint = { outline = "FFFFFF" },
        better = { color = "FFFFFF", outline = "FFFFFF" },
      },
    },
    minesweeper = {
      styles = {
        closed = { fill = "C4C4C4" },
        one = { color = BLUE },
        two = { color = "000000" },
        more = { color = VERMILION },
        flag = { fill = SKY },
        mine = { fill = ORANGE },
        blown = { fill = "000000", color = "FFFFFF" },
        safe = { fill = SKY },
        low = { fill = "FFFBD0" },
        medium = { fill = YELLOW },
        high = { fill = ORANGE },
        certain = { fill = "5A2800" },
      },
    },
    othello = {
      styles = { white = { text = "●", color = "FFFFFF" }, empty = { fill = "A8A8A8" }, last = { outline = "000000" } },
    },
    ["color-junction"] = {
      styles = {
        color0 = { fill = VERMILION, color = "FFFFFF", text = "▲" },
        color1 = { fill = SKY, color = "000000", text = "●" },
        color2 = { fill = "003F66", color = "FFFFFF", text = "■" },
        color3 = { fill = YELLOW, color = "000000", text = "★" },
        color4 = { fill = PURPLE, color = "000000", text = "♥" },
        color5 = { fill = GREEN, color = "FFFFFF", text = "♣" },
        color6 = { fill = ORANGE, color = "000000", text = "▼" },
        hint = { outline = "000000" },
      },
    },
    gomoku = {
      styles = {
        empty = { fill = "D9B26A" },
        edge = { fill = "D9B26A" },
        forbidden = { color = "000000" },
        last = { outline = "000000" },
        winning = { outline = "000000" },
      },
    },
    ["connect-four"] = {
      styles = {
        slot = { fill = BLUE }, red = { color = "000000" }, yellow = { color = YELLOW, text = "◆" },
        winning = { fill = VERMILION },
      },
    },
    hex = {
      styles = {
        empty = { fill = "FFFFFF" }, red = { color = VERMILION }, blue = { color = BLUE, text = "■" },
        column_labels = { fill = VERMILION }, row_labels = { fill = BLUE }, winning = { fill = YELLOW },
      },
    },
    sudoku = {
      styles = { open = { color = BLUE }, clash = { fill = "000000", color = YELLOW }, reason = { fill = "D6ECF9" } },
    },
    battleship = {
      styles = {
        water = { fill = "EFEFEF" }, wave = { fill = "E2E2E2" }, miss = { color = "000000" },
        red_ship = { fill = VERMILION }, red_listed = { color = VERMILION },
        blue_ship = { fill = BLUE }, blue_listed = { color = BLUE }, ready = { fill = BLUE },
        hit = { fill = YELLOW, color = "000000" }, sunk = { fill = "000000" },
        likely = { fill = "D6ECF9" }, likeliest = { fill = "9CD0F0" },
        last = { outline = ORANGE }, hint = { outline = "000000" },
      },
    },
    checkers = {
      styles = {
        light = { fill = "EFEFEF" }, dark = { fill = "8C8C8C" }, last = { outline = "000000" },
        move_start = { outline = ORANGE }, move_target = { color = YELLOW },
      },
    },
    snake = {
      board = { lines = "E8E8E8", frame = "000000" },
      styles = {
        ground = { fill = "FFFFFF" }, body = { fill = "56B4E9" }, head = { fill = BLUE },
        crashed = { fill = "000000" }, food = { color = VERMILION },
      },
    },
    sokoban = {
      styles = {
        goal = { fill = "D6ECF9", color = BLUE }, crate = { color = VERMILION }, placed = { color = BLUE },
        keeper = { color = "000000" },
      },
    },
  },
}
