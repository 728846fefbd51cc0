//! Lays out the panel: a block of text, and right of it a block of buttons and settings.
//!
//! The panel shares its rows with the board. So that no button ever moves, the controls have columns of their own,
//! and the panel begins at the same distance from the sheet's edge for every board that leaves room for that.

use super::board_layout::BoardRows;
use super::column_flow::{ColumnFlow, TALLEST_ROW, columns};
use super::control_layout;
use crate::game::{Address, Area, ControlPlace, Page, Style, View};
use crate::sheet::cells::{Align, Format, ONE_LETTER_COLUMNS, Sheet};

/// The panel's usual distance from the sheet's left edge. All sizes in this file are in pixels.
const PANEL_LEFT: u32 = 588;
const GAP: u32 = 18;
/// A gap is this much wider if its column has a heading of two letters.
const SECOND_LETTER: u32 = 10;
/// The widths of the text's columns. The first column holds a side cell's number, and the last column holds the clock.
const TEXT_WIDTHS: [u32; 3] = [52, 166, 116];
/// Beside a board that pushes the panel to the right, the middle column is this much narrower.
const NARROWING: u32 = 40;
/// A side cell's text that is longer than this does not fit the first column.
const LONGEST_NUMBER: usize = 3;
const TITLE_ROW: u32 = 34;
const PLAIN_ROW: u32 = 22;
/// The heights reserved for the facts and for the notice, so that texts of the usual length do not shift the panel.
const FACTS_HIGH: u32 = 40;
const NOTICE_HIGH: u32 = 56;
/// The least height of the row that grows with the help text.
const SPARE_ROW: u32 = 20;

/// Lays out the panel, and returns the height of the part of the sheet that holds the board and the controls.
pub fn place(sheet: &mut Sheet, view: &View, rows: BoardRows) -> u32 {
    let board = sheet.board.area;
    let panel = &view.panel;
    let is_playable = !panel.controls.is_empty();
    let text_col = add_text_columns(sheet, view);
    if is_playable {
        rows.continue_below_board(sheet);
    }
    // The title goes into the margin above the board, unless there is no margin or the script has put cells there.
    let title_row = board.first.row.checked_sub(1).filter(|&row| view.side.iter().all(|(at, _)| at.row != row));
    if let Some(row) = title_row {
        sheet.heights[row] = TITLE_ROW;
    }

    let flow = ColumnFlow { next: Address::new(board.first.row, text_col), columns: TEXT_WIDTHS.len() };
    let mut text = TextBlock { sheet, page: &view.page, flow };
    for (at, style) in view.side.iter().filter(|(at, _)| !board.contains(*at)) {
        text.side_cell(*at, style);
    }
    if is_playable {
        text.sheet.widths.push(GAP);
        let corner = Address::new(board.first.row, text.sheet.widths.len());
        text.sheet.widths.extend(control_layout::COLUMN_WIDTHS);
        let mut flow = ColumnFlow { next: corner, columns: control_layout::COLUMN_WIDTHS.len() };
        control_layout::place_all(text.sheet, &view.page, &panel.controls, &mut flow, rows.line, title_row);
    }
    widen_gaps_for_headings(text.sheet, text_col);
    let high = text.sheet.heights.iter().sum();

    text.title(&panel.title, panel.clock.as_ref(), title_row);
    text.links(&panel.links);
    if !is_playable {
        for style in [&panel.status, &panel.facts, &panel.notice, &panel.help] {
            if !style.text().is_empty() {
                text.paragraph(style, Align::Paragraph, 0);
            }
        }
        return high;
    }
    text.paragraph(&panel.status, Align::Paragraph, 0);
    text.paragraph(&panel.facts, Align::Paragraph, FACTS_HIGH);
    text.paragraph(&panel.notice, Align::Paragraph, NOTICE_HIGH);
    for button in panel.controls.iter().filter(|control| control.place == ControlPlace::Notice) {
        let area = text.flow.take(text.sheet, PLAIN_ROW + 4);
        control_layout::place(text.sheet, &view.page, button, area);
    }
    text.help(&panel.help);
    if let Some(command) = &panel.command {
        text.command_cell(&command.style, &command.choices);
    }
    high
}

/// Adds the gap beside the board and the columns of the text, and returns the first text column.
fn add_text_columns(sheet: &mut Sheet, view: &View) -> usize {
    let board = sheet.board.area;
    // Side cells right of the board share the text's column, as the originals' counters do.
    let side_col = view.side.iter().map(|(at, _)| at.col).filter(|&col| col > board.last.col).max();
    let text_col = side_col.unwrap_or(board.last.col + 2);
    sheet.widths.resize(text_col, GAP);

    let used: u32 = sheet.widths.iter().sum();
    if text_col > board.last.col + 1 {
        let spare = PANEL_LEFT.saturating_sub(used);
        // A board with an empty margin at its left is centred in the room that it has.
        let has_bare_margin =
            board.first.col > 0 && !sheet.board.doubled && view.side.iter().all(|(at, _)| at.col >= board.first.col);
        let left = if has_bare_margin { spare / 2 } else { 0 };
        sheet.widths[0] += left;
        sheet.widths[text_col - 1] += spare - left;
    }
    sheet.widths.extend(TEXT_WIDTHS);
    if used > PANEL_LEFT {
        sheet.widths[text_col + 1] -= NARROWING;
    }
    text_col
}

/// Makes room for the headings of the gaps on both sides of the text. The text gives up that room, so that the buttons
/// keep their place.
fn widen_gaps_for_headings(sheet: &mut Sheet, text_col: usize) {
    if sheet.board.has_labels() {
        return;
    }
    for gap in [text_col - 1, text_col + TEXT_WIDTHS.len()] {
        let is_narrow = sheet.widths.get(gap).is_some_and(|&width| width < GAP + SECOND_LETTER);
        if is_narrow && gap >= ONE_LETTER_COLUMNS && gap > sheet.board.area.last.col {
            sheet.widths[gap] += SECOND_LETTER;
            sheet.widths[text_col + 1] -= SECOND_LETTER;
        }
    }
}

/// The panel's block of text, while it is being filled.
struct TextBlock<'a> {
    sheet: &'a mut Sheet,
    page: &'a Page,
    flow: ColumnFlow,
}

impl TextBlock<'_> {
    fn put(&mut self, area: Area, style: &Style, align: Align) {
        self.sheet.put_merged(area, style.text(), Format::new(self.page, style, align));
    }

    fn height_of(&self, style: &Style) -> u32 {
        self.flow.text_height(self.sheet, style.text(), Format::new(self.page, style, Align::Left).size)
    }

    /// Draws a cell that the script has placed outside the board. If the cell is in the text's column, the text
    /// continues below it, and the cell's note stands beside it as a caption.
    fn side_cell(&mut self, at: Address, style: &Style) {
        let rows = self.sheet.heights.len().max(at.row + 1);
        self.sheet.heights.resize(rows, PLAIN_ROW);
        if !self.sheet.board.area.rows().contains(&at.row) {
            self.sheet.heights[at.row] = self.sheet.heights[at.row].max(self.height_of(style));
        }
        if at.col != self.flow.next.col {
            return self.put(Area::sized(at, 1, 1), style, Align::Left);
        }
        self.flow.next.row = self.flow.next.row.max(at.row + 1);
        let line = self.flow.row(at.row);
        match style.note.as_ref().filter(|_| style.text().chars().count() <= LONGEST_NUMBER) {
            Some(note) => {
                let caption = Style { color: style.color, ..Style::default() }.saying(note);
                self.put(columns(line, 0, 1), style, Align::Center);
                self.put(columns(line, 1, 2), &caption, Align::Left);
            }
            None => self.put(line, style, Align::Left),
        }
    }

    /// Draws the title. The clock has a cell of its own beside the title, so that a tick changes nothing else.
    fn title(&mut self, title: &Style, clock: Option<&Style>, row: Option<usize>) {
        let line = match row {
            Some(row) => self.flow.row(row),
            None => self.flow.take(self.sheet, self.height_of(title)),
        };
        match clock {
            Some(clock) => {
                self.put(columns(line, 0, 2), title, Align::Left);
                self.put(columns(line, 2, 1), clock, Align::Center);
            }
            None => self.put(line, title, Align::Left),
        }
    }

    fn links(&mut self, links: &[(Style, String)]) {
        if links.is_empty() {
            return;
        }
        let line = self.flow.take(self.sheet, PLAIN_ROW);
        for ((style, target), area) in links.iter().zip([columns(line, 0, 2), columns(line, 2, 1)]) {
            self.put(area, style, Align::Left);
            self.sheet.links.push((area.first, target.clone()));
        }
    }

    /// Draws a paragraph that is at least `kept` pixels high, even if its text is empty.
    fn paragraph(&mut self, style: &Style, align: Align, kept: u32) {
        let area = self.flow.take(self.sheet, self.height_of(style).max(kept));
        self.put(area, style, align);
    }

    /// The help takes all the rows that are left, and one more row that is as high as the help needs. So the panel
    /// covers the same cells from turn to turn, which a window paints much faster than new cells.
    fn help(&mut self, help: &Style) {
        let left: u32 = self.sheet.heights[self.flow.next.row..].iter().sum();
        let lacking = self.height_of(help).saturating_sub(left);
        self.sheet.heights.push(lacking.clamp(SPARE_ROW, TALLEST_ROW));
        self.paragraph(help, Align::TopParagraph, left + SPARE_ROW);
    }

    /// Draws the command cell. The buttons offer the same commands, so this cell is plain and comes last.
    fn command_cell(&mut self, style: &Style, choices: &[String]) {
        let line = self.flow.take(self.sheet, PLAIN_ROW);
        self.put(line, style, Align::Center);
        self.sheet.command = Some(line.first);
        self.sheet.choices = choices.to_vec();
        self.sheet.names.push(("command".into(), Area::sized(line.first, 1, 1)));
    }
}
