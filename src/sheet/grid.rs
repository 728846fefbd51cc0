//! Where the rows and columns of a drawing are on its sheet, after the player has inserted or deleted some.

use serde::{Deserialize, Serialize};

use crate::game::{Address, Area};

/// The sheet's row for each row of a drawing, or the same for columns. `None` is a margin that the player deleted.
/// Lines past the end of the list follow its last one without a gap.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lines(Vec<Option<usize>>);

impl Lines {
    pub fn new(mut lines: Vec<Option<usize>>) -> Self {
        while let Some(last) = lines.pop() {
            let follows = lines.last().map_or(Some(0), |previous| previous.map(|line| line + 1));
            if last != follows {
                lines.push(last);
                break;
            }
        }
        Self(lines)
    }

    pub fn get(&self, line: usize) -> Option<usize> {
        match (self.0.get(line), self.0.last()) {
            (Some(found), _) => *found,
            (None, Some(last)) => Some(last.map_or(0, |last| last + 1) + line - self.0.len()),
            (None, None) => Some(line),
        }
    }

    fn ends(&self, lines: std::ops::RangeInclusive<usize>) -> Option<(usize, usize)> {
        let mut placed = lines.filter_map(|line| self.get(line));
        let first = placed.next()?;
        Some((first, placed.next_back().unwrap_or(first)))
    }

    fn is_sound(&self, limit: usize) -> bool {
        let placed = self.0.iter().flatten();
        self.0.len() <= 1000 && placed.clone().is_sorted() && placed.max().is_none_or(|&last| last < limit)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Grid {
    pub rows: Lines,
    pub cols: Lines,
}

impl Grid {
    pub fn cell(&self, at: Address) -> Option<Address> {
        Some(Address::new(self.rows.get(at.row)?, self.cols.get(at.col)?))
    }

    /// Includes the lines that were inserted within it.
    pub fn area(&self, area: Area) -> Option<Area> {
        let ((top, bottom), (left, right)) = (self.rows.ends(area.rows())?, self.cols.ends(area.cols())?);
        Some(Area { first: Address::new(top, left), last: Address::new(bottom, right) })
    }

    pub fn is_sound(&self) -> bool {
        self.rows.is_sound(1 << 20) && self.cols.is_sound(1 << 14)
    }

    /// Rewrites each address in a text that names a cell of `board`, as it is on the sheet.
    pub fn rename_cells(&self, text: &str, board: Area) -> String {
        let rename = |piece: &str| {
            let word = piece.trim_end_matches(|c: char| !c.is_ascii_alphanumeric());
            let named = word.parse::<Address>().ok().filter(|at| at.to_string() == word && board.contains(*at));
            named.and_then(|at| self.cell(at)).map_or(piece.to_owned(), |at| format!("{at}{}", &piece[word.len()..]))
        };
        text.split_inclusive(|c: char| !c.is_ascii_alphanumeric()).map(rename).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_go_on_after_the_last_gap() {
        let lines = Lines::new(vec![None, Some(0), Some(3), Some(4)]);
        assert_eq!([0, 1, 2, 3, 9].map(|line| lines.get(line)), [None, Some(0), Some(3), Some(4), Some(10)]);
        assert_eq!(Lines::new(vec![Some(0), Some(1)]), Lines::default());
    }

    #[test]
    fn only_cells_of_the_board_are_renamed() {
        let grid = Grid { rows: Lines::new(vec![Some(2)]), cols: Lines::new(vec![Some(1)]) };
        let board = Area::sized(Address::default(), 9, 9);
        assert_eq!(grid.rename_cells("flag:C5、H8 a1 Z9 AC5", board), "flag:D7、I10 a1 Z9 AC5");
    }
}
