//! Lays out a board whose rows are offset by half a cell. Each cell is two merged columns, as in a wall of bricks.

use super::board_cells::{Borders, MARGIN, Size, change_border, line, outline, square_format, square_text};
use crate::game::{Address, Area, Board, Page, Style};
use crate::sheet::cells::{Align, Border, Format, Sheet, Weight};
use crate::sheet::placement::{HALVES, Placement};

/// The board begins after a margin of one row and one column.
const CORNER: Address = Address { row: 1, col: 1 };
/// The most points of a label's size for each ten pixels of a cell's width.
const LABEL_POINTS: u32 = 4;

pub fn place(sheet: &mut Sheet, page: &Page, board: &Board, cell: Size) {
    let rows = board.rows + 2;
    let cols = HALVES * (board.cols + 2) + board.widest_shift();
    sheet.widths = [vec![MARGIN], vec![cell.wide / HALVES as u32; cols]].concat();
    sheet.heights = [vec![MARGIN], vec![cell.high; rows]].concat();
    sheet.board = Placement { area: Area::sized(CORNER, rows, cols), doubled: false, offset: board.offset };

    place_labels(sheet, page, board, cell);
    for (index, style) in board.cells.iter().enumerate() {
        let at = sheet.board.sheet_cell(Address::new(index / board.cols, index % board.cols));
        let format = Format { borders: borders(board, sheet.board, at), ..square_format(page, style, cell) };
        sheet.put_merged(Area::sized(at, 1, HALVES), &square_text(style), format);
    }
}

/// Puts each column's letter above and below it, and each row's number at both its ends.
fn place_labels(sheet: &mut Sheet, page: &Page, board: &Board, cell: Size) {
    let placement = sheet.board;
    let mut put = |at: Address, text: &str, style: &Style| {
        let usual = Format::new(page, style, Align::Center);
        let format = Format { size: usual.size.min(cell.wide * LABEL_POINTS / 10), ..usual };
        sheet.put_merged(Area::sized(at, 1, HALVES), text, format);
    };
    for col in 0..board.cols {
        let letter = Address::column_name(board.origin.col + col);
        let top = placement.sheet_cell(Address::new(0, col));
        let bottom = placement.sheet_cell(Address::new(board.rows - 1, col));
        put(Address::new(top.row - 1, top.col), &letter, &board.column_labels);
        put(Address::new(bottom.row + 1, bottom.col), &letter, &board.column_labels);
    }
    for row in 0..board.rows {
        let number = (board.origin.row + row + 1).to_string();
        let left = placement.sheet_cell(Address::new(row, 0));
        put(Address::new(left.row, left.col - HALVES), &number, &board.row_labels);
        put(Address::new(left.row, left.col + HALVES * board.cols), &number, &board.row_labels);
    }
}

/// The borders of the cell whose left half is `at`.
///
/// A merged cell has one border for its whole width, but two neighbours above it and two below. So it cannot repeat a
/// neighbour's heavy border there. It leaves out its own thin line instead, which some programs would draw on top.
fn borders(board: &Board, placement: Placement, at: Address) -> Borders {
    let index_at = |row: usize, col: usize| {
        placement.board_cell(Address::new(row, col)).map(|cell| cell.row * board.cols + cell.col)
    };
    let across = |row: usize| [index_at(row, at.col), index_at(row, at.col + 1)];
    let neighbours = [
        across(at.row - 1),
        [index_at(at.row, at.col + HALVES); 2],
        across(at.row + 1),
        [index_at(at.row, at.col - 1); 2],
    ];
    let frame = board.frame.map(|color| Border { weight: Weight::Medium, color }).or(line(board));
    let own_index = index_at(at.row, at.col);
    std::array::from_fn(|side| {
        let opposite_side = (side + 2) % 4;
        let own = own_index.and_then(|index| heavy_border(board, index, side));
        let facing = neighbours[side].iter().find_map(|index| heavy_border(board, (*index)?, opposite_side));
        let is_top_or_bottom = side % 2 == 0;
        match (own, facing) {
            (Some(own), _) => Some(own),
            (None, Some(_)) if is_top_or_bottom => None,
            (None, Some(facing)) => Some(facing),
            (None, None) if neighbours[side] == [None; 2] => frame,
            (None, None) => line(board),
        }
    })
}

/// The border that a cell itself asks for on one side, beyond the board's thin lines.
fn heavy_border(board: &Board, index: usize, side: usize) -> Option<Border> {
    let style = &board.cells[index];
    let edge = style.edges()[side].map(|color| Border { weight: Weight::Medium, color });
    outline(style).or_else(|| change_border(board, index, None)).or(edge)
}
