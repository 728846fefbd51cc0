//! Boards and tables for the terminal.

use anstyle::RgbColor;
use unicode_width::UnicodeWidthStr;

use crate::game::side_cells::{SideCells, Strip, strip_width};
use crate::game::{Address, Board, Color, Figure, Style, Summary, View};
use crate::text::printable;

const WIDEST_CELL: usize = 6;
/// The width of the row numbers, in terminal columns.
pub const ROW_NUMBERS: usize = 4;

/// The board with its addresses and clues, and what the panel says of the game.
pub fn picture(view: &View) -> String {
    let side = SideCells::of(view);
    let mut out = board(&view.board, &side, has_color());
    let captions = side.captions.iter().map(String::as_str);
    let panel = [view.panel.status.text()].into_iter().chain(view.panel.fact_lines()).chain([view.panel.notice.text()]);
    for (index, text) in captions.chain(panel).filter(|text| !text.is_empty()).enumerate() {
        let look = if index == 0 { anstyle::Style::new().bold() } else { anstyle::Style::new() };
        out += &format!("{look}{}{look:#}\n", printable(text));
    }
    out
}

pub fn has_color() -> bool {
    anstream::AutoStream::choice(&std::io::stdout()) != anstream::ColorChoice::Never
}

/// A cell's text in the terminal. With colour this is the sheet's text. Without colour it is usually the cell's symbol,
/// since nothing else tells the cells apart.
pub fn cell_label(style: &Style, has_color: bool) -> String {
    let is_hinted = style.text().contains(|c: char| c.is_ascii_digit() || c == '•');
    let text = if has_color || is_hinted { style.text() } else { style.symbol() };
    printable(text).replace('\n', " ").chars().take(WIDEST_CELL).collect()
}

fn board(board: &Board, side: &SideCells, has_color: bool) -> String {
    let names: Vec<String> = (0..board.cols).map(|col| Address::column_name(board.origin.col + col)).collect();
    let labels = board.cells.iter().map(|cell| cell_label(cell, has_color).width());
    let widest = labels.chain(names.iter().map(String::len)).max().unwrap_or(1).max(side.widest_column_clue());
    let width = whole_halves(board, (widest + 1).max(3));
    let shift = |row: usize| " ".repeat(board.shift(row) * width / 2);
    let indent = " ".repeat(ROW_NUMBERS + side.left.iter().map(|strip| strip_width(strip)).sum::<usize>());

    let header: String = names.iter().map(|name| colored_clue(&centred(name, width), &board.column_labels)).collect();
    let mut lines = vec![format!("{}{indent}{}", shift(0), header.trim_end())];
    for strip in &side.above {
        lines.push(format!("{indent}{}", column_clues(strip, width)));
    }
    for (row, cells) in board.cells.chunks(board.cols).enumerate() {
        let number = colored_clue(&format!("{:>3} ", board.origin.row + row + 1), &board.row_labels);
        let mut line = format!("{}{number}{}", shift(row), row_clues(&side.left, row));
        for cell in cells {
            let label = cell_label(cell, has_color);
            line += &colored(&centred(if label.is_empty() { "·" } else { &label }, width), cell);
        }
        lines.push(line + &row_clues(&side.right, row));
    }
    for strip in &side.below {
        lines.push(format!("{indent}{}", column_clues(strip, width)));
    }
    lines.join("\n") + "\n"
}

/// A cell's width, made even if the board's rows are offset by half a cell.
pub fn whole_halves(board: &Board, width: usize) -> usize {
    if board.offset.is_some() { width.next_multiple_of(2) } else { width }
}

fn column_clues(strip: &[Style], width: usize) -> String {
    strip.iter().map(|clue| colored_clue(&centred(&printable(clue.text()), width), clue)).collect()
}

fn row_clues(strips: &[Strip], row: usize) -> String {
    let mut out = String::new();
    for strip in strips {
        let text = printable(strip[row].text()).replace('\n', " ");
        let padding = " ".repeat(strip_width(strip).saturating_sub(text.width()));
        out += &colored_clue(&(padding + &text), &strip[row]);
    }
    out
}

fn centred(text: &str, width: usize) -> String {
    let spare = width.saturating_sub(text.width());
    format!("{}{text}{}", " ".repeat(spare.div_ceil(2)), " ".repeat(spare / 2))
}

fn colored(text: &str, cell: &Style) -> String {
    let ink = cell.color.or(cell.fill.map(|_| Color(0)));
    let mut look = anstyle::Style::new().bg_color(cell.fill.map(shade)).fg_color(ink.map(shade));
    if cell.outline.is_some() {
        look = look.underline().bold();
    }
    format!("{look}{text}{look:#}")
}

/// Colours a clue or a label. One with no fill keeps the terminal's own colours, since its text colour was chosen for a sheet's
/// page.
fn colored_clue(text: &str, clue: &Style) -> String {
    if clue.fill.is_some() { colored(text, clue) } else { text.into() }
}

/// Converts a colour for the terminal. A terminal without true colour gets the nearest of the usual 256 colours.
pub fn shade(color: Color) -> anstyle::Color {
    let [red, green, blue] = color.channels();
    if anstyle_query::truecolor() {
        return RgbColor(red, green, blue).into();
    }
    anstyle_lossy::rgb_to_xterm(RgbColor(red, green, blue)).into()
}

/// A summary's table, under its headings.
pub fn figures(summary: &Summary) -> Vec<String> {
    let spelled = |figure: &Figure| match figure {
        Figure::Blank => String::new(),
        Figure::Text(text) | Figure::Link(text, _) => text.clone(),
        Figure::Number(number) => Figure::rounded(*number).to_string(),
        Figure::Rate(rate) => format!("{rate:.2}"),
        Figure::Date(date) => date.to_string(),
        Figure::Share(share) => format!("{:.2}%", 100.0 * share),
    };
    let headings = summary.columns.iter().map(|(heading, _)| heading.clone()).collect();
    let rows = summary.rows.iter().map(|row| row.figures.iter().map(spelled).collect());
    table(&[headings].into_iter().chain(rows).collect::<Vec<_>>())
}

/// Lines whose columns line up. Empty columns at the end leave no spaces.
pub fn table(rows: &[Vec<String>]) -> Vec<String> {
    let widest = |col: usize| rows.iter().filter_map(|row| row.get(col)).map(|text| text.width()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(widest).collect();
    let padded = |(text, width): (&String, &usize)| format!("{text}{}  ", " ".repeat(width - text.width()));
    rows.iter().map(|row| format!("  {}", row.iter().zip(&widths).map(padded).collect::<String>().trim_end())).collect()
}
