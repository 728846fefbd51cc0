//! The weak levels: a player who does not calculate, and who fails to notice some lines.

use super::board::{Board, Point};
use super::moves;
use super::shape::{Cross, Pattern, PatternTable, Shape, Threat};
use super::weights::Weights;
use crate::engines::random::Random;
use crate::engines::side::Side;

#[derive(Clone, Copy)]
pub struct Amateur {
    /// The chance of missing the opponent's unbroken three in a row or column. Other shapes are harder or easier to see.
    pub blindness: f64,
    /// The chance of seeing what two lines make together, and not just each by itself.
    pub insight: f64,
    /// At 1, a move is played as often as it would be the best. Less is more erratic.
    pub focus: f32,
}

/// A move as the amateur sees it.
struct Seen {
    point: Point,
    own: Pattern,
    other: Pattern,
}

impl Amateur {
    /// None if the board is full.
    pub fn choose(self, board: &Board, weights: &Weights, random: &mut Random) -> Option<Point> {
        let mut seen = self.look(board, random);
        let duties: [fn(&Seen) -> bool; 3] = [
            |seen| seen.own.threat == Threat::Five,
            |seen| seen.other.threat == Threat::Five,
            |seen| seen.own.threat == Threat::OpenFour,
        ];
        let has_duty = duties.into_iter().any(|duty| narrow(&mut seen, duty));
        let threatened = seen.iter().any(|seen| seen.other.threat == Threat::OpenFour);
        if !has_duty && threatened {
            narrow(&mut seen, |seen| seen.other.threat == Threat::OpenFour || seen.own.threat == Threat::FourThree);
        } else if !has_duty && !narrow(&mut seen, |seen| seen.own.threat.max(seen.other.threat) > Threat::None) {
            narrow(&mut seen, |seen| seen.own.index > 0 || seen.other.index > 0);
        }

        let mood = if threatened { moves::THREATENED } else { moves::CALM };
        let ranks = |pattern: Pattern| weights.ranks[usize::from(pattern.index)][mood];
        let odds = |seen: &Seen| f64::from(moves::odds(self.focus * (ranks(seen.own)[0] + ranks(seen.other)[1])));
        let mut lot = random.unit() * seen.iter().map(odds).sum::<f64>();
        let drawn = seen.iter().find(|seen| {
            lot -= odds(seen);
            lot < 0.0
        });
        drawn.or(seen.last()).map(|seen| seen.point)
    }

    fn look(self, board: &Board, random: &mut Random) -> Vec<Seen> {
        let size = board.rules().size;
        // One draw for each line of the board, so that a three is missed at both its ends or at neither.
        let attention: Vec<f64> = (0..4 * 2 * size).map(|_| random.unit()).collect();
        let combines = random.unit() < self.insight;
        let pattern = |point: Point, side: Side| {
            let (row, col) = (board.cell(point) / size, board.cell(point) % size);
            let lines = [row, col, size + row - col, row + col];
            let mut shapes: [Shape; 4] = std::array::from_fn(|direction| {
                let shape = board.shape(point, side, direction);
                let chance_to_miss = self.blindness * obscurity(board, point, side, direction);
                let missed = attention[2 * size * direction + lines[direction]] < chance_to_miss;
                if missed { shape.min(Shape::OpenOne) } else { shape }
            });
            shapes.sort_unstable();
            if !combines {
                shapes[..3].iter_mut().for_each(|shape| *shape = Shape::OpenOne.min(*shape));
            }
            PatternTable::get().of((0..4).fold(Cross::default(), |cross, line| cross.with(line, shapes[line])))
        };
        let (own, other) = (board.to_move(), board.to_move().other());
        board
            .empty_points()
            .map(|point| Seen { point, own: pattern(point, own), other: pattern(point, other) })
            .collect()
    }
}

/// People miss diagonals and gaps most, and see their own plans and four stones in a line best.
fn obscurity(board: &Board, point: Point, side: Side, direction: usize) -> f64 {
    let in_gap = [-1, 1].into_iter().all(|way| !board.is_empty(board.step(point, direction, way)));
    let is_five = board.shape(point, side, direction) == Shape::Five;
    let factors = [(direction >= 2, 1.6), (in_gap, 1.6), (side == board.to_move(), 0.4), (is_five, 0.3)];
    factors.into_iter().filter(|&(applies, _)| applies).map(|(_, factor)| factor).product()
}

/// Keeps only the wanted moves, if there are any.
fn narrow(seen: &mut Vec<Seen>, wanted: fn(&Seen) -> bool) -> bool {
    let any = seen.iter().any(wanted);
    if any {
        seen.retain(wanted);
    }
    any
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::gomoku::oracle::Plain;

    /// How often in 300 tries White's line is left with its open four or five.
    fn misses(blindness: f64, rows: &[&str]) -> usize {
        let (board, mut random) = (Plain::drawn(rows).board(), Random::new(5));
        let amateur = Amateur { blindness, insight: 1.0, focus: 1.0 };
        let moves = (0..300).filter_map(|_| amateur.choose(&board, &Weights::built_in(), &mut random));
        moves.filter(|&point| board.pattern(point, Side::White).threat < Threat::OpenFour).count()
    }

    #[test]
    fn a_broken_diagonal_is_missed_most_and_a_four_least() {
        let lines: [&[&str]; 3] = [&["XOOOO", "", "..XX"], &[".OOO", "", "..XX"], &["O", ".O", "", "XX.O"]];
        let [four, row, diagonal] = lines.map(|rows| misses(0.3, rows));
        assert!(0 < four && four < row && row < diagonal && diagonal < 250, "{four} {row} {diagonal}");
        assert_eq!(lines.map(|rows| misses(0.0, rows)), [0; 3]);
    }
}
