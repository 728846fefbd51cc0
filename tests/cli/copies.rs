//! Random histories of playing, undoing, copying and mailing one game between two computers.

use std::collections::BTreeSet;
use std::fs;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::support::{Desk, FILE, joined};

/// What the test knows of a workbook. Each move is on a cell of its own, so it names one turn.
#[derive(Clone, Default)]
struct Known {
    played: Vec<String>,
    undone: BTreeSet<String>,
}

struct Computer {
    desk: Desk,
    file: Known,
    /// What cellplay last wrote here.
    latest: Known,
}

impl Computer {
    fn has_backup_of(&self, moves: &[String]) -> bool {
        let kept = fs::read_dir(self.desk.path(".cellplay/game-xlsx")).unwrap().flatten();
        let names =
            kept.map(|file| file.file_name().into_string().unwrap()).filter(|name| name.starts_with("previous"));
        let shown = |name| joined(&self.desk.json(&format!("show .cellplay/game-xlsx/{name}"))["moves"]);
        names.map(shown).any(|kept| kept == moves.join(" "))
    }

    /// Returns whether the command was refused as stale.
    fn run(&mut self, command: &str, keep_older: bool) -> bool {
        let (mut next, flag) = (self.file.clone(), if keep_older { "--keep-older" } else { "" });
        let loses_turns =
            self.latest.played.iter().any(|turn| !next.played.contains(turn) && !next.undone.contains(turn));
        let (verb, cell) = command.split_once(' ').unwrap_or((command, ""));
        match verb {
            "move" => next.played.push(cell.into()),
            "undo" => next.undone.extend(next.played.pop()),
            _ => {}
        }
        // One person plays both sides on both computers.
        let done = self.desk.run(&format!("{verb} {FILE} {cell} {flag} --take-seat --json"));
        let report: serde_json::Value = serde_json::from_slice(&done.stdout).unwrap();
        if !done.status.success() {
            let is_stale = report["error"]["code"] == "stale";
            assert!(is_stale || verb == "undo", "{report}");
            assert!(!is_stale || self.file.played != self.latest.played, "the latest turn was called stale");
            return is_stale;
        }
        assert_eq!(joined(&report["moves"]), next.played.join(" "));
        assert!(!loses_turns || keep_older, "{command} replaced {:?} unasked", self.latest.played);
        assert!(!loses_turns || self.has_backup_of(&self.latest.played), "{:?} has no backup", self.latest.played);
        if self.file.played == self.latest.played {
            next.undone.extend(self.latest.undone.clone());
        }
        (self.file, self.latest) = (next.clone(), next);
        false
    }
}

#[test]
fn no_turn_is_replaced_unasked_or_without_a_backup() {
    let mut refusals = 0;
    for seed in 0..6 {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut below = |bound: usize| random.next_u32() as usize % bound;
        let first = Desk::with("gomoku", "size=8 length=8 --history=0");
        let mut copies = vec![(fs::read(first.path(FILE)).unwrap(), Known::default())];
        let mut computers =
            [first, Desk::empty()].map(|desk| Computer { desk, file: Known::default(), latest: Known::default() });
        fs::write(computers[1].desk.path(FILE), &copies[0].0).unwrap();
        for turn in 0..50 {
            let computer = &mut computers[below(2)];
            let command = match below(10) {
                0..3 => format!("move {}{}", char::from(b'A' + turn % 8), turn / 8 + 1),
                3 => "undo".into(),
                4 => "redraw".into(),
                5..8 => {
                    copies.push((fs::read(computer.desk.path(FILE)).unwrap(), computer.file.clone()));
                    continue;
                }
                _ => {
                    let (bytes, known) = &copies[copies.len() - 1 - below(copies.len().min(4))];
                    fs::write(computer.desk.path(FILE), bytes).unwrap();
                    computer.file = known.clone();
                    continue;
                }
            };
            if computer.run(&command, false) {
                refusals += 1;
                if below(2) == 0 {
                    assert!(!computer.run(&command, true));
                } else {
                    assert_eq!(joined(&computer.desk.on("restore")["moves"]), computer.latest.played.join(" "));
                    computer.file = computer.latest.clone();
                }
            }
        }
    }
    assert!(refusals > 5, "the histories held only {refusals} stale copies");
}
