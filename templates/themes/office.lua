-- Looks like an ordinary report: wide cells, grid lines, small figures, and the pale fills of conditional formatting.
-- The board holds no words, which auto-complete would offer in place of a mark.

local RED, GREEN, AMBER, BLUE, GREY = "FFC7CE", "C6EFCE", "FFEB9C", "DDEBF7", "F2F2F2"

---@param fill string
---@param text string?
---@return cellplay.Style
local function entry(fill, text)
  return { fill = fill, text = text or "", color = "000000", font = "Calibri", size = 0.62, bold = false }
end

local quiet = { size = 10, bold = false, color = "000000" }
local thin = { outline = "A6A6A6" }

return {
  page = { color = "000000", font = "Calibri", gridlines = true, cell_shape = { 64, 22 } },
  board = { lines = "D0D0D0", frame = "A6A6A6" },
  styles = {
    title = { text = "Quarterly summary", size = 12 },
    status = quiet,
    counter = quiet,
    notice = quiet,
    facts = { size = 10 },
    help = { size = 8, color = "808080" },
    label = { size = 8, color = "808080" },
    command = { fill = GREY, size = 10 },
    panel_button = { fill = BLUE, color = "1F4E79", bold = false },
    header_button = { color = "1F4E79", bold = false },
    idle_button = { fill = GREY, color = "A6A6A6", bold = false },
    chosen_button = { fill = "1F4E79", bold = false },
    clock = quiet,
    changed = { outline = "9DC3E6" },
    value = { size = 0.62, bold = false, font = "Calibri", color = "1F4E79" },
    hint = { outline = "70AD47" },
    edge = { fill = GREY, color = "000000" },
  },
  games = {
    ["blue-blocks"] = {
      styles = {
        orange = entry(AMBER, "250"), blue = entry(BLUE, "400"), third = entry(GREEN, "325"),
        fourth = entry(RED, "175"), advice = { size = 0.62 },
      },
    },
    minesweeper = {
      styles = {
        closed = entry(GREY, "–"),
        open = entry("FFFFFF"),
        one = { color = "000000" },
        two = { color = "000000" },
        more = { color = "9C0006" },
        flag = entry(AMBER, "!"),
        mine = entry(RED, "#N/A"),
        blown = entry("FF9999", "#REF!"),
        last = thin,
        safe = entry(GREEN),
        low = entry("FFF9E0"),
        medium = entry(AMBER),
        high = entry("F8CBAD"),
        certain = entry(RED),
      },
    },
    othello = {
      styles = {
        empty = entry("FFFFFF"), black = entry(BLUE, "100"), white = entry(AMBER, "50"), star = entry("FFFFFF", "–"),
        last = thin,
      },
    },
    ["color-junction"] = {
      styles = {
        color0 = entry(RED, "120"), color1 = entry(GREEN, "340"), color2 = entry(BLUE, "560"),
        color3 = entry(AMBER, "780"), color4 = entry("E4DFEC", "910"), color5 = entry("DAEEF3", "230"),
        color6 = entry("F8CBAD", "450"), color7 = entry("FDE9F4", "670"), color8 = entry("DDD9C4", "890"),
        color9 = entry("D9D9D9", "105"),
      },
    },
    gomoku = {
      styles = {
        empty = entry("FFFFFF"), black = entry(BLUE, "100"), white = entry(AMBER, "50"),
        last = thin, winning = { fill = GREEN },
      },
    },
    ["connect-four"] = {
      styles = {
        empty = entry("FFFFFF", "–"), red = entry(RED, "100"), yellow = entry(AMBER, "50"),
        last = thin, winning = { outline = "70AD47" },
      },
    },
    ["2048"] = {
      styles = {
        rim = entry(GREY), empty = entry("FFFFFF"), tile = entry(GREEN), tile2 = entry("FFFFFF"),
        tile4 = entry("FFFFFF"), tile8 = entry(BLUE), tile16 = entry(BLUE), tile32 = entry(BLUE),
        tile64 = entry(AMBER), tile128 = entry(AMBER), tile256 = entry(AMBER), tile512 = entry(GREEN),
        tile1024 = entry(GREEN), tile2048 = entry(GREEN),
      },
    },
    hex = {
      styles = {
        empty = entry("FFFFFF"), red = entry(RED, "100"), blue = entry(BLUE, "50"),
        column_labels = { fill = RED, color = "000000" }, row_labels = { fill = BLUE, color = "000000" },
        last = thin, winning = { fill = GREEN },
      },
    },
    sudoku = {
      styles = {
        open = { fill = "FFFFFF", color = "1F4E79" }, given = { fill = GREY, color = "000000", bold = false },
        clash = { fill = RED, color = "9C0006" }, reason = { fill = GREEN },
        box_bottom = { bottom = "A6A6A6" }, box_right = { right = "A6A6A6" },
      },
    },
    battleship = {
      styles = {
        water = entry(GREY), wave = { fill = GREY }, red_ship = entry(RED), blue_ship = entry(BLUE),
        miss = entry(GREY, "0"), hit = entry(AMBER, "50"), sunk = entry("D9D9D9", "100"), last = thin,
        red_listed = entry(RED, "1"), blue_listed = entry(BLUE, "1"), gone = entry("FFFFFF", "–"),
        hull_top = { top = "A6A6A6" }, hull_right = { right = "A6A6A6" },
        hull_bottom = { bottom = "A6A6A6" }, hull_left = { left = "A6A6A6" },
        ready = entry(GREEN), shuffle = entry(BLUE), clear = entry(GREY),
        likely = { fill = "E2EFDA" }, likeliest = { fill = GREEN },
      },
    },
    checkers = {
      styles = {
        light = entry("FFFFFF"), dark = entry(GREY), black = entry(BLUE, "100"), white = entry(AMBER, "50"),
        black_king = entry(BLUE, "1000"), white_king = entry(AMBER, "500"), last = thin,
        move_start = { outline = "1F4E79" }, move_target = entry(GREEN, "–"),
      },
    },
    snake = {
      styles = {
        ground = entry("FFFFFF"), body = entry(GREEN, "250"), head = entry("A9D08E"), crashed = entry(RED, "#REF!"),
        food = entry(AMBER, "400"),
      },
    },
    sokoban = {
      styles = {
        wall = entry("D9D9D9"), floor = entry("FFFFFF"), goal = entry(GREEN, "0"), crate = entry(AMBER, "250"),
        placed = entry(GREEN, "250"), keeper = entry(BLUE, "1"),
      },
    },
  },
}
