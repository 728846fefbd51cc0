//! Seeded properties of the whole path: export, mark, import.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::sheet::offset;
use crate::support::{Desk, FILE, joined};

fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn marks_play_the_cells_that_they_were_typed_in(
        cells in prop::collection::btree_map((0..7usize, 0..7usize), "[a-zA-Z0-9а-я一-龥✓=+'<&]{1,3}", 1..6),
        theme in prop::sample::select(vec!["original", "modern", "dark", "colorblind", "office"]),
        language in prop::sample::select(vec!["en", "zh", "ja", "ru"]),
        (down, right) in (0..4usize, 0..4usize),
    ) {
        let desk = Desk::with("blue-blocks", &format!("level=7 --theme={theme} --lang={language}"));
        desk.book().rearrange(|row, col| Some((row + down as u32, col + right as u16)));
        for (&(row, col), typed) in &cells {
            desk.book().type_in(&offset("A1", row + down, col + right), typed);
        }
        let wanted: Vec<String> = cells.keys().map(|&(row, col)| offset("A1", row, col)).collect();
        prop_assert_eq!(joined(&desk.on("advance")["moves"]), wanted.join(" "));
    }

    #[test]
    fn a_mark_does_what_the_same_move_does(
        game in prop::sample::select(vec!["minesweeper", "othello", "color-junction", "gomoku", "connect-four"]),
        seed in 0..1000u32,
        before in 0..6usize,
    ) {
        let desk = Desk::with(game, &format!("--seed={seed}"));
        desk.on(&format!("auto --player random --moves {before}"));
        if desk.on("show")["status"] == "playing" {
            let moved = desk.on("auto --player random --moves 1 -o moved.xlsx");
            let cell = moved["moves"][before].as_str().unwrap();
            desk.book().type_in(cell.trim_start_matches("flag:"), if cell.starts_with("flag:") { "f" } else { "x" });
            prop_assert_eq!(&desk.on("advance")["board"], &moved["board"]);
        }
    }

    #[test]
    fn a_damaged_sheet_is_refused_or_read_rightly(cuts in prop::collection::vec((0.0..1.0, 0..40usize), 1..4)) {
        let desk = Desk::with("gomoku", "size=6");
        desk.book().type_in("C3", "x");
        desk.book().change(crate::sheet::BOARD, |xml| {
            let mut bytes = xml.into_bytes();
            for (share, length) in cuts {
                let start = (share * bytes.len() as f64) as usize;
                bytes.drain(start..bytes.len().min(start + length));
            }
            String::from_utf8_lossy(&bytes).into()
        });
        let status = desk.run(&format!("advance {FILE}")).status.code();
        prop_assert!(status == Some(1) || (status == Some(0) && desk.on("show")["turn"] == 1));
    }
}
