//! Sizes a board's cells, and lays them out as squares or as stones on the crossings of lines.

use std::rc::Rc;

use super::board_cells::{
    Borders, MARGIN, Size, cell_format, change_border, line, outline, square_format, square_text,
};
use super::offset_layout;
use crate::game::{Address, Area, Board, Page, Style};
use crate::sheet::cells::{Align, Border, Format, Sheet, Weight};
use crate::sheet::placement::{HALVES, Placement};

/// The pixels that a board may take before its cells shrink: a laptop's screen, minus the panel and the program's bars.
const ROOM: Size = Size { wide: 810, high: 540 };
/// The pixels that a board may take in a game with levels. Such boards all end left of the panel's usual place, so that
/// the panel never moves.
const ROOM_FOR_LEVELS: Size = Size { wide: 552, high: 512 };
/// The least height of the panel. Below a board that is lower than this, more rows of the board's height are added for
/// the panel.
const LOWEST_PANEL: u32 = 340;
const SMALLEST_CELL: u32 = 18;
/// A button needs at least this height.
const LOWEST_LINE: u32 = 22;
const EDGE_LABEL: u32 = 24;
const REMEMBERED_FORMATS: usize = 64;

/// What the panel needs to know of the rows that it shares with a board. All sizes are in pixels.
#[derive(Clone, Copy)]
pub struct BoardRows {
    /// The height of each row of the board.
    row: u32,
    /// The least height of a line of controls, which takes whole rows.
    pub line: u32,
    /// The height of the panel, down to which the rows have the board's row height.
    panel: u32,
}

impl BoardRows {
    /// Adds rows like the board's below a low board, so that the controls beside it are all of one height.
    pub fn continue_below_board(self, sheet: &mut Sheet) {
        let board = sheet.board.area;
        let rows = board.rows().count().max((self.panel / self.row) as usize);
        sheet.heights.resize(board.first.row + rows, self.row);
    }
}

/// Puts the board on the sheet, and sets the sizes of all rows and columns up to the board's far corner.
pub fn place(sheet: &mut Sheet, page: &Page, board: &Board) -> BoardRows {
    let cell = cell_size(page, board);
    let row = if board.crossings { cell.high / 2 } else { cell.high };
    if board.crossings {
        place_crossings(sheet, page, board, Size { wide: cell.wide / 2, high: row });
    } else if board.offset.is_some() {
        offset_layout::place(sheet, page, board, cell);
    } else {
        place_squares(sheet, page, board, cell);
    }
    if !board.has_levels {
        return BoardRows { row, line: LOWEST_LINE, panel: LOWEST_PANEL };
    }
    // A line of controls is as high as a cell of full size. Three rows of a third of that size may be up to two pixels
    // lower.
    let full_size = page.cell_shape.map_or(board.cell_size, |(_, high)| high).min(ROOM_FOR_LEVELS.high);
    BoardRows { row, line: full_size.saturating_sub(2).max(LOWEST_LINE), panel: ROOM_FOR_LEVELS.high }
}

/// The size that the script or the theme wants, or a smaller size for a large board.
///
/// In a game with levels the cells shrink only to a half or a third, so that each button covers two or three rows where
/// it covered one row, and keeps its size.
fn cell_size(page: &Page, board: &Board) -> Size {
    let room = if board.has_levels { ROOM_FOR_LEVELS } else { ROOM };
    let fit = |wanted: u32, largest: u32| {
        let fitting = if board.has_levels { wanted / wanted.div_ceil(largest.max(1)).max(1) } else { largest };
        wanted.min(fitting).max(SMALLEST_CELL)
    };
    // Offset rows have a label on each side, which is as large as a cell.
    let labels = if board.offset.is_some() { 2 } else { 0 };
    let widest = room.wide / (board.cols + labels + board.widest_shift().div_ceil(HALVES)) as u32;
    let highest = room.high / (board.rows + labels) as u32;
    match page.cell_shape {
        Some((wide, high)) => Size { wide: fit(wide, widest), high: fit(high, highest) },
        // Rows of hexagons are about seven eighths of a cell apart.
        None if board.offset.is_some() => {
            let wide = fit(board.cell_size, widest.min(highest * 8 / 7));
            Size { wide, high: wide * 7 / 8 }
        }
        None => {
            let side = fit(board.cell_size, widest.min(highest));
            Size { wide: side, high: side }
        }
    }
}

/// The borders of a square. Two cells share each edge, and programs differ in whose border they draw, so both cells get
/// the same border.
fn square_borders(board: &Board, index: usize) -> Borders {
    let row = index / board.cols;
    let col = index % board.cols;
    let neighbours = [
        (row > 0).then(|| index - board.cols),
        (col + 1 < board.cols).then_some(index + 1),
        (row + 1 < board.rows).then_some(index + board.cols),
        (col > 0).then(|| index - 1),
    ];
    let style = &board.cells[index];
    let frame = board.frame.map(|color| Border { weight: Weight::Medium, color }).or(line(board));
    std::array::from_fn(|side| {
        let neighbour = neighbours[side].map(|neighbour| &board.cells[neighbour]);
        let opposite_side = (side + 2) % 4;
        let edge = style.edges()[side].or_else(|| neighbour?.edges()[opposite_side]);
        outline(style)
            .or_else(|| outline(neighbour?))
            .or_else(|| change_border(board, index, neighbours[side]))
            .or(edge.map(|color| Border { weight: Weight::Medium, color }))
            .or(if neighbour.is_some() { line(board) } else { frame })
    })
}

/// A format that has been worked out already. Most cells share a few styles, and working out a format is slow.
struct KnownFormat<'a> {
    style: &'a Rc<Style>,
    borders: Borders,
    id: usize,
}

fn place_squares(sheet: &mut Sheet, page: &Page, board: &Board, cell: Size) {
    let Board { origin, rows, cols, .. } = *board;
    sheet.widths = [vec![MARGIN; origin.col], vec![cell.wide; cols]].concat();
    sheet.heights = [vec![MARGIN; origin.row], vec![cell.high; rows]].concat();
    sheet.board = Placement { area: Area::sized(origin, rows, cols), ..Placement::default() };
    let mut known: Vec<KnownFormat> = Vec::new();
    for (index, style) in board.cells.iter().enumerate() {
        let borders = square_borders(board, index);
        let id = match known.iter().find(|format| Rc::ptr_eq(format.style, style) && format.borders == borders) {
            Some(format) => format.id,
            None => {
                let id = sheet.format_id(Format { borders, ..square_format(page, style, cell) });
                if known.len() < REMEMBERED_FORMATS {
                    known.push(KnownFormat { style, borders, id });
                }
                id
            }
        };
        let at = origin.plus(Address::new(index / cols, index % cols));
        sheet.put(at, &square_text(style), id);
    }
}

/// Draws a board of crossings. Each point is two by two cells of the size `quarter`, whose inner borders form the
/// cross. A stone is one merged cell over all four.
fn place_crossings(sheet: &mut Sheet, page: &Page, board: &Board, quarter: Size) {
    let Board { origin, rows, cols, .. } = *board;
    let corner = |row: usize, col: usize| Address::new(1 + 2 * row, 1 + 2 * col);
    sheet.widths = [vec![EDGE_LABEL], vec![quarter.wide; 2 * cols]].concat();
    sheet.heights = [vec![EDGE_LABEL], vec![quarter.high; 2 * rows]].concat();
    sheet.board = Placement { area: Area::sized(corner(0, 0), 2 * rows, 2 * cols), doubled: true, offset: None };

    let label = Format::new(page, &board.edge, Align::Center);
    sheet.put_merged(Area::default(), "", label.clone());
    for col in 0..cols {
        let area = Area::sized(Address::new(0, corner(0, col).col), 1, 2);
        sheet.put_merged(area, &Address::column_name(origin.col + col), label.clone());
    }
    for row in 0..rows {
        let area = Area::sized(Address::new(corner(row, 0).row, 0), 2, 1);
        sheet.put_merged(area, &(origin.row + row + 1).to_string(), label.clone());
    }

    let whole = Size { wide: 2 * quarter.wide, high: 2 * quarter.high };
    for (index, style) in board.cells.iter().enumerate() {
        let cell = Address::new(index / cols, index % cols);
        let point = Area::sized(corner(cell.row, cell.col), 2, 2);
        let ring = outline(style).or_else(|| change_border(board, index, None));
        if !style.text().is_empty() || ring.is_some() {
            sheet.put_merged(point, style.text(), Format { borders: [ring; 4], ..cell_format(page, style, whole) });
            continue;
        }
        for at in point.cells() {
            let borders = quarter_borders(board, cell, at.row == point.first.row, at.col == point.first.col);
            let format = sheet.format_id(Format { borders, ..cell_format(page, style, quarter) });
            sheet.put(at, "", format);
        }
    }
}

/// The two inner borders of one quarter of an empty point. The lines stop at the outermost points.
fn quarter_borders(board: &Board, point: Address, is_upper: bool, is_left: bool) -> Borders {
    let has_vertical = if is_upper { point.row > 0 } else { point.row + 1 < board.rows };
    let has_horizontal = if is_left { point.col > 0 } else { point.col + 1 < board.cols };
    let line_if = |is_drawn: bool| line(board).filter(|_| is_drawn);
    [
        line_if(has_horizontal && !is_upper),
        line_if(has_vertical && is_left),
        line_if(has_horizontal && is_upper),
        line_if(has_vertical && !is_left),
    ]
}
