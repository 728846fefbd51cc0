//! Boards and tables for the terminal.

use anstyle::RgbColor;
use unicode_width::UnicodeWidthStr;

use crate::game::{Address, Board, Color, Figure, Style, Summary, View};
use crate::text::printable;

const WIDEST_CELL: usize = 6;

/// The board with its addresses, and what the panel says of the game.
pub fn picture(view: &View) -> String {
    let panel = &view.panel;
    let (bold, mut out) = (anstyle::Style::new().bold(), board(&view.board, has_color()));
    let side = view.side.iter().map(|(_, style)| style).filter(|style| style.text().parse::<f64>().is_err());
    for (index, style) in
        side.chain([&panel.status, &panel.facts, &panel.notice]).filter(|it| !it.text().is_empty()).enumerate()
    {
        let look = if index == 0 { bold } else { anstyle::Style::new() };
        out += &format!("{look}{}{look:#}\n", printable(style.text()));
    }
    out
}

pub fn has_color() -> bool {
    anstream::AutoStream::choice(&std::io::stdout()) != anstream::ColorChoice::Never
}

/// With colour a cell shows what the sheet shows. Without, its symbol must tell it apart.
pub fn cell_label(style: &Style, has_color: bool) -> String {
    let is_hinted = style.text().contains(|c: char| c.is_ascii_digit() || c == '•');
    let text = if has_color || is_hinted { style.text() } else { style.symbol() };
    printable(text).replace('\n', " ").chars().take(WIDEST_CELL).collect()
}

fn board(board: &Board, has_color: bool) -> String {
    let label = |style: &Style| cell_label(style, has_color);
    let names: Vec<String> = (0..board.cols).map(|col| Address::column_name(board.origin.col + col)).collect();
    let widest =
        board.cells.iter().map(|cell| label(cell).width()).chain(names.iter().map(String::len)).max().unwrap_or(1);
    let centred = |text: &str| {
        let spare = (widest + 1).max(3).saturating_sub(text.width());
        format!("{}{text}{}", " ".repeat(spare.div_ceil(2)), " ".repeat(spare / 2))
    };
    let mut out = format!("    {}\n", names.iter().map(|name| centred(name)).collect::<String>().trim_end());
    for (cells, row) in board.cells.chunks(board.cols).zip(board.origin.row + 1..) {
        out += &format!("{row:>3} ");
        for cell in cells {
            let text = Some(label(cell)).filter(|text| !text.is_empty()).unwrap_or_else(|| "·".into());
            let ink = cell.color.or(cell.fill.map(|_| Color(0)));
            let mut look = anstyle::Style::new().bg_color(cell.fill.map(shade)).fg_color(ink.map(shade));
            if cell.outline.is_some() {
                look = look.underline().bold();
            }
            out += &format!("{look}{}{look:#}", centred(&text));
        }
        out.push('\n');
    }
    out
}

/// Terminals that do not announce all colours get the nearest of the usual 256.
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
        Figure::Share(share) => format!("{:.2}%", 100.0 * share),
    };
    let headings = summary.columns.iter().map(|(heading, _)| heading.clone()).collect();
    let rows = summary.rows.iter().map(|(figures, _)| figures.iter().map(spelled).collect());
    table(&[headings].into_iter().chain(rows).collect::<Vec<_>>())
}

/// Lines whose columns line up. Empty columns at the end leave no spaces.
pub fn table(rows: &[Vec<String>]) -> Vec<String> {
    let widest = |col: usize| rows.iter().filter_map(|row| row.get(col)).map(|text| text.width()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(widest).collect();
    let padded = |(text, width): (&String, &usize)| format!("{text}{}  ", " ".repeat(width - text.width()));
    rows.iter().map(|row| format!("  {}", row.iter().zip(&widths).map(padded).collect::<String>().trim_end())).collect()
}
