//! Sorts the cells that a script puts outside its board, for a screen that has no sheet to put them on.

use std::collections::BTreeMap;

use unicode_width::UnicodeWidthStr;

use super::view::{Style, View};
use crate::game::address::{Address, Area};

/// A text with a wider word than this is a caption, unless it stands left of the board.
const WIDEST_CLUE: usize = 3;

/// A line of cells along one edge of the board, with one cell for each of the board's columns or rows.
pub type Strip = Vec<Style>;

/// A view's `side`. Clues, such as a nonogram's, stay in line with their column or row. The rest are captions.
#[derive(Default)]
pub struct SideCells {
    /// The strips above the board, from the top down.
    pub above: Vec<Strip>,
    pub below: Vec<Strip>,
    /// The strips to the left of the board, from left to right.
    pub left: Vec<Strip>,
    pub right: Vec<Strip>,
    /// The captions, with one line for each row of the sheet that has a caption.
    pub captions: Vec<String>,
}

impl SideCells {
    pub fn of(view: &View) -> Self {
        let board = Area::sized(view.board.origin, view.board.rows, view.board.cols);
        let mut rows = BTreeMap::<usize, Strip>::new();
        let mut columns = BTreeMap::<usize, Strip>::new();
        let mut captions = BTreeMap::<usize, Vec<&str>>::new();
        for (at, style) in view.side.iter().filter(|(at, _)| !board.contains(*at)) {
            if !is_clue(view, board, *at, style) {
                let note = style.note.as_deref().unwrap_or_default();
                for words in [style.text(), note].into_iter().filter(|words| !words.is_empty()) {
                    captions.entry(at.row).or_default().push(words);
                }
            } else if board.cols().contains(&at.col) {
                let strip = rows.entry(at.row).or_insert_with(|| vec![Style::default(); view.board.cols]);
                strip[at.col - board.first.col] = style.clone();
            } else {
                let strip = columns.entry(at.col).or_insert_with(|| vec![Style::default(); view.board.rows]);
                strip[at.row - board.first.row] = style.clone();
            }
        }
        let below = rows.split_off(&board.first.row);
        let right = columns.split_off(&board.first.col);
        Self {
            above: rows.values().flat_map(|strip| stack_words(strip, Edge::Top)).collect(),
            below: below.values().flat_map(|strip| stack_words(strip, Edge::Bottom)).collect(),
            left: columns.into_values().collect(),
            right: right.into_values().collect(),
            captions: captions.values().map(|words| words.join(" ")).collect(),
        }
    }

    /// The width that a cell of the board needs for the clues of its column.
    pub fn widest_column_clue(&self) -> usize {
        self.above.iter().chain(&self.below).map(|strip| text_width(strip)).max().unwrap_or(0)
    }
}

/// The width of a strip left or right of the board, with a space before each clue.
pub fn strip_width(strip: &[Style]) -> usize {
    1 + text_width(strip).max(1)
}

fn text_width(strip: &[Style]) -> usize {
    strip.iter().map(|clue| clue.text().width()).max().unwrap_or(0)
}

fn is_clue(view: &View, board: Area, at: Address, style: &Style) -> bool {
    // On a sheet each crossing takes two rows and two columns, so a side cell is never in line with a crossing.
    // Nor can it be in line with the cells of offset rows.
    if view.board.crossings || view.board.offset.is_some() {
        return false;
    }
    if !board.rows().contains(&at.row) {
        return board.cols().contains(&at.col) && is_short(style);
    }
    if at.col < board.first.col {
        return true;
    }
    // On the right, a single cell that stands apart from the board is a counter.
    let in_row = view.side.iter().filter(|(other, _)| other.row == at.row && other.col > board.last.col);
    let touches_board = in_row.filter(|(other, _)| other.col <= at.col).count() == at.col - board.last.col;
    let in_column = view.side.iter().filter(|(other, style)| other.col == at.col && is_short(style));
    is_short(style) && (touches_board || in_column.count() > 1)
}

fn is_short(style: &Style) -> bool {
    style.note.is_none() && style.text().split_whitespace().all(|word| word.width() <= WIDEST_CLUE)
}

/// The edge of the board that a strip runs along.
#[derive(Clone, Copy)]
enum Edge {
    Top,
    Bottom,
}

/// Gives each word of a clue such as `3 1 2` a line of its own. Shorter clues stay next to the board.
fn stack_words(strip: &[Style], edge: Edge) -> Vec<Strip> {
    let height = strip.iter().map(|clue| clue.text().split_whitespace().count()).max().unwrap_or(0).max(1);
    let mut lines = vec![vec![Style::default(); strip.len()]; height];
    for (col, clue) in strip.iter().enumerate() {
        let mut words: Vec<&str> = clue.text().split_whitespace().collect();
        if words.is_empty() {
            words.push("");
        }
        let first_line = match edge {
            Edge::Top => height - words.len(),
            Edge::Bottom => 0,
        };
        for (line, word) in lines[first_line..].iter_mut().zip(words) {
            line[col] = clue.clone().saying(word);
        }
    }
    lines
}
