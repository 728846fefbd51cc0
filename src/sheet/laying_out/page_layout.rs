//! Lays out the sheets that show no game: the start sheet, and a table.

use super::board_cells::{Size, cell_format};
use super::column_flow::columns;
use super::control_layout;
use crate::game::{Address, Area, Board, Card, ChoiceRow, Page, StartView, Style, TableView};
use crate::sheet::cells::{Align, Border, Format, Sheet, Weight};

/// The page's margin. All sizes in this file are in pixels.
const MARGIN: u32 = 18;
const TITLE_ROW: u32 = 40;
const ROW: u32 = 30;
const GAP: u32 = 12;
/// A card begins with a small board of this many cells each way.
const SMALL_BOARD: usize = 6;
const SMALL_CELL: u32 = 17;
/// After its board a card has a narrow column, two columns for its text, and the gap to the next card.
const CARD_WIDTHS: [u32; 4] = [8, 94, 90, GAP];
const CARD_COLS: usize = SMALL_BOARD + CARD_WIDTHS.len();
const CARDS_ACROSS: usize = 4;
/// How many columns each button takes, when the columns of one card are used for three buttons of equal width.
const BUTTON_COLS: [usize; 3] = [SMALL_BOARD, 2, 2];
const BUTTONS_ACROSS: usize = CARDS_ACROSS * BUTTON_COLS.len();

pub fn start_sheet(view: &StartView) -> Sheet {
    let page = &view.page;
    let mut sheet = Sheet::blank(page);
    let card = [&[SMALL_CELL; SMALL_BOARD][..], &CARD_WIDTHS].concat();
    sheet.widths = [vec![MARGIN], card.repeat(CARDS_ACROSS)].concat();
    sheet.heights = vec![MARGIN / 2];
    // The column letters are hidden, since the small boards' columns are too narrow for them.
    sheet.hides_headings = true;

    let row = add_row(&mut sheet, TITLE_ROW);
    put_text(&mut sheet, page, card_area(row, 0, 1), &view.title);
    for (button, place) in view.controls.iter().zip((0..BUTTONS_ACROSS).rev()) {
        control_layout::place(&mut sheet, page, button, button_area(row, place));
    }
    place_choices(&mut sheet, page, &view.looks);
    let row = add_row(&mut sheet, ROW);
    put_text(&mut sheet, page, card_area(row, 0, 1).spanning(card_area(row, CARDS_ACROSS - 1, 1)), &view.help);

    for cards in view.cards.chunks(CARDS_ACROSS) {
        let top = sheet.heights.len();
        sheet.heights.extend([SMALL_CELL; SMALL_BOARD]);
        sheet.heights.push(GAP);
        for (place, card) in cards.iter().enumerate() {
            place_card(&mut sheet, page, card, card_area(top, place, SMALL_BOARD));
        }
    }
    if !view.under_way.is_empty() {
        let row = add_row(&mut sheet, ROW);
        put_text(&mut sheet, page, card_area(row, 0, 1), &view.heading);
    }
    for buttons in view.under_way.chunks(CARDS_ACROSS) {
        let row = add_row(&mut sheet, ROW);
        for (place, button) in buttons.iter().enumerate() {
            control_layout::place(&mut sheet, page, button, card_area(row, place, 1));
        }
    }
    sheet
}

/// Adds a row of this height, and returns its index.
fn add_row(sheet: &mut Sheet, pixels: u32) -> usize {
    sheet.heights.push(pixels);
    sheet.heights.len() - 1
}

/// The columns of the card at `place`, counted from the left, without the gap after it.
fn card_area(top: usize, place: usize, rows: usize) -> Area {
    Area::sized(Address::new(top, 1 + place * CARD_COLS), rows, CARD_COLS - 1)
}

/// The columns of the button at `place`, counted from the left.
fn button_area(row: usize, place: usize) -> Area {
    let card = card_area(row, place / BUTTON_COLS.len(), 1);
    let within = place % BUTTON_COLS.len();
    columns(card, BUTTON_COLS[..within].iter().sum(), BUTTON_COLS[within])
}

fn put_text(sheet: &mut Sheet, page: &Page, area: Area, style: &Style) {
    sheet.put_merged(area, style.text(), Format::new(page, style, Align::Left));
}

/// Lays out the settings. Each setting has its label and then its buttons. Settings share a row as long as they fit in
/// it whole.
fn place_choices(sheet: &mut Sheet, page: &Page, settings: &[ChoiceRow]) {
    let mut row = 0;
    let mut place = BUTTONS_ACROSS;
    for ChoiceRow { label, buttons } in settings {
        if place + 1 + buttons.len() > BUTTONS_ACROSS {
            row = add_row(sheet, ROW);
            place = 0;
        }
        sheet.put_merged(button_area(row, place), label.text(), Format::new(page, label, Align::Center));
        place += 1;
        for button in buttons {
            if place == BUTTONS_ACROSS {
                row = add_row(sheet, ROW);
                place = 1;
            }
            control_layout::place(sheet, page, button, button_area(row, place));
            place += 1;
        }
    }
}

fn place_card(sheet: &mut Sheet, page: &Page, card: &Card, area: Area) {
    const TITLE_ROWS: usize = 2;
    let about = &card.about;
    let text = columns(area, SMALL_BOARD + 1, 2);
    let below_title = Area { first: text.first.plus(Address::new(TITLE_ROWS, 0)), ..text };
    put_text(sheet, page, Area::sized(text.first, TITLE_ROWS, 2), &card.button.face);
    sheet.put_merged(below_title, about.text(), Format::new(page, about, Align::TopParagraph));
    sheet.put_merged(columns(area, SMALL_BOARD, 1), "", Format::new(page, about, Align::Left));

    let picture = columns(area, 0, SMALL_BOARD);
    match &card.board {
        Some(board) => place_small_board(sheet, page, board, picture),
        None => sheet.put_merged(picture, "", Format::new(page, about, Align::Center)),
    }
    control_layout::note(sheet, &card.button, area);
}

/// A large board shows its most varied part, and a small board gets larger cells.
fn place_small_board(sheet: &mut Sheet, page: &Page, board: &Board, area: Area) {
    let scale = (SMALL_BOARD / board.rows.max(board.cols)).max(1);
    let side = SMALL_CELL * scale as u32;
    let part = most_varied_part(board);
    let borders = [board.lines.map(|color| Border { weight: Weight::Thin, color }); 4];
    for cell in part.cells() {
        let style = &board.cells[cell.row * board.cols + cell.col];
        let offset = Address::new((cell.row - part.first.row) * scale, (cell.col - part.first.col) * scale);
        let format = Format { borders, ..cell_format(page, style, Size { wide: side, high: side }) };
        sheet.put_merged(Area::sized(area.first.plus(offset), scale, scale), style.text(), format);
    }
}

/// The part of a board, of a small board's size, in which the most cells differ from the cell at their left.
fn most_varied_part(board: &Board) -> Area {
    let rows = board.rows.min(SMALL_BOARD);
    let cols = board.cols.min(SMALL_BOARD);
    let differs_from_left = |at: &Address| {
        let index = at.row * board.cols + at.col;
        board.cells[index] != board.cells[index - 1]
    };
    let variety = |part: &Area| part.cells().filter(|at| at.col > part.first.col).filter(differs_from_left).count();
    let corners = Area::sized(Address::default(), board.rows - rows + 1, board.cols - cols + 1);
    corners.cells().map(|corner| Area::sized(corner, rows, cols)).max_by_key(variety).unwrap_or_default()
}

pub fn table(view: &TableView) -> Sheet {
    let page = &view.page;
    let mut sheet = Sheet::blank(page);
    sheet.widths = [MARGIN].into_iter().chain(view.columns.iter().map(|column| column.1)).collect();
    sheet.heights = [vec![MARGIN, TITLE_ROW], vec![ROW; view.rows.len() + 2]].concat();
    for (row, style) in [(1, &view.title), (view.rows.len() + 3, &view.note)] {
        let whole = Area::sized(Address::new(row, 1), 1, view.columns.len());
        sheet.put_merged(whole, style.text(), Format::new(page, style, Align::Left));
    }
    let headings: Vec<Style> = view.columns.iter().map(|column| column.0.clone()).collect();
    let line = headings.first().and_then(|heading| heading.fill).map(|color| Border { weight: Weight::Thin, color });
    for (cells, row) in [&headings].into_iter().chain(&view.rows).zip(2..) {
        for ((style, (_, width)), col) in cells.iter().zip(&view.columns).zip(1..) {
            let align = if *width > 150 { Align::Left } else { Align::Center };
            let format = Format { borders: [None, None, line, None], ..Format::new(page, style, align) };
            sheet.put_merged(Area::sized(Address::new(row, col), 1, 1), style.text(), format);
        }
    }
    sheet
}
