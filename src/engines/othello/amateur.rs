//! Weak play that errs as people do: it grabs discs, and fails to see some moves and some replies.

use super::cpu::{Cpu, Portable};
use super::evaluation::{DISC, TRAINED};
use super::patterns::Node;
use super::position::{Position, Squares};
use crate::engines::random::Random;

#[derive(Clone, Copy)]
pub struct Amateur {
    /// The percentage of its judgement that is the count of discs now. The rest is the trained evaluation.
    pub greed: i32,
    /// The percentage of moves that it fails to see. Twice as many escape it of those that turn only a diagonal.
    pub blindness: usize,
    pub depth: u32,
}

impl Amateur {
    pub fn choose(self, position: Position, random: &mut Random) -> Option<usize> {
        self.best_seen(position, self.depth, random).map(|(_, square)| square)
    }

    /// The score and square of the best move that it sees. It looks on until it has seen at least one.
    fn best_seen(self, position: Position, depth: u32, random: &mut Random) -> Option<(i32, usize)> {
        let mut squares: Vec<usize> = Squares(position.moves()).collect();
        random.shuffle(&mut squares);
        let mut seen: Vec<usize> = squares.iter().copied().filter(|&at| self.sees(position, at, random)).collect();
        if seen.is_empty() {
            seen.extend(squares.first());
        }
        let rated = seen.into_iter().map(|square| (-self.judge(position.play(square), depth - 1, random), square));
        rated.max_by_key(|&(score, _)| score)
    }

    fn sees(self, position: Position, square: usize, random: &mut Random) -> bool {
        let row_and_column = 0xff << (square / 8 * 8) | 0x0101_0101_0101_0101 << (square % 8);
        let only_diagonal = Portable.flips(position, square) & row_and_column == 0;
        random.below(100) >= self.blindness << usize::from(only_diagonal)
    }

    fn judge(self, position: Position, depth: u32, random: &mut Random) -> i32 {
        if depth > 0
            && let Some((score, _)) = self.best_seen(position, depth, random)
        {
            return score;
        }
        let lead = position.own.count_ones() as i32 - position.other.count_ones() as i32;
        self.greed * lead * DISC + (100 - self.greed) * TRAINED.score(Portable, &Node::new(position))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::othello::oracle::random_positions;

    #[test]
    fn pure_greed_turns_the_most_discs_unless_it_overlooks_the_move() {
        let greediest = |blindness| {
            let amateur = Amateur { greed: 100, blindness, depth: 1 };
            let turns_most = |&position: &Position| {
                let turned = |square| Portable.flips(position, square).count_ones();
                amateur.choose(position, &mut Random::new(position.own)).map(turned)
                    == Squares(position.moves()).map(turned).max()
            };
            random_positions(1, 30).take(100).filter(turns_most).count()
        };
        assert_eq!(greediest(0), 100);
        assert!((50..90).contains(&greediest(30)));
    }
}
