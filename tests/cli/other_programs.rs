//! Workbooks that real spreadsheet programs have saved again or printed.

use std::io::Write;
use std::process::Command;

use crate::sheet::Book;
use crate::support::{Desk, assert_has, joined};

/// Says so when it is not, and fails if `CELLPLAY_NO_SKIP` is set.
fn is_installed(program: &str) -> bool {
    let found = which::which(program).is_ok();
    assert!(found || std::env::var_os("CELLPLAY_NO_SKIP").is_none(), "{program} is not installed");
    if !found {
        // The test harness hides what `eprintln!` prints.
        std::io::stderr().write_all(format!("skipped: {program} is not installed\n").as_bytes()).unwrap();
    }
    found
}

/// A file's name, its game and options, its moves, its marks, and all the moves after `advance`.
const CASES: [(&str, &str, &str, &str, &str); 6] = [
    (
        "mines",
        "minesweeper --set mines_at=C5,D6,L14 --seed 1405202108700589 --lang ru",
        "D5 flag:L5",
        "C5=f C6=x L5=",
        "D5 flag:L5 flag:C5 flag:L5 C6",
    ),
    ("blocks", "blue-blocks --set level=4 --theme dark --lang zh", "A1", "B2=x D4=1", "A1 B2 D4"),
    ("othello", "othello --theme office --lang ja", "F4", "G4=–x", "F4 G4"),
    ("lines", "gomoku --set look=lines --theme modern", "A1", "Q17=ｘ", "A1 H8"),
    ("painted", "color-junction --set grid=0011/2233", "A1", "", "A1 C1"),
    ("far", "gomoku", "A1", "H8=x IV65536=oops", "A1 H8"),
];

fn marked() -> Desk {
    let desk = Desk::empty();
    for (name, game, moves, marks, _) in CASES {
        desk.says(&format!("new {game} -o {name}.xlsx"));
        desk.says(&format!("move {name}.xlsx {moves}"));
        let book = Book(desk.path(&format!("{name}.xlsx")));
        marks.split(' ').filter_map(|mark| mark.split_once('=')).for_each(|(cell, typed)| book.type_in(cell, typed));
    }
    Book(desk.path("painted.xlsx")).paint("C1", "FF00FF");
    desk
}

fn assert_all_play(desk: &Desk, folder: &str, extension: &str) {
    for (name, .., all_moves) in CASES {
        let line = format!("advance {folder}/{name}.{extension}");
        if name == "painted" && extension == "xls" {
            assert_has(&desk.refuses(&line, "no_mark"), "cannot be read from .xls");
            continue;
        }
        let report = desk.json(&line);
        assert_eq!(joined(&report["moves"]), all_moves, "{line}");
        assert_eq!(report["file"], format!("{folder}/{name}.xlsx"));
        if name == "far" {
            assert_eq!(Book(desk.path(&format!("{folder}/far.xlsx"))).cell("IV65536").text, "oops", "{line}");
        }
    }
}

/// Into a folder named after the extension.
fn convert_in_libreoffice(desk: &Desk, files: &[String], extension: &str) {
    let profile = format!("-env:UserInstallation=file://{}", desk.path("profile").display());
    let mut office = Command::new("soffice");
    office.current_dir(desk.path("")).args([&profile, "--headless", "--convert-to", extension, "--outdir", extension]);
    assert!(office.args(files).output().unwrap().status.success());
}

#[test]
fn libreoffice_saves_marks_in_three_formats() {
    if !is_installed("soffice") {
        return;
    }
    let desk = marked();
    for extension in ["xlsx", "ods", "xls"] {
        convert_in_libreoffice(&desk, &CASES.map(|case| format!("{}.xlsx", case.0)), extension);
        assert_all_play(&desk, extension, extension);
    }

    // The player took the offer to save as .ods, and then named the .xlsx.
    desk.says("new gomoku -o unrelated.xlsx");
    std::fs::copy(desk.path("ods/far.ods"), desk.path("unrelated.ods")).unwrap();
    desk.refuses("advance unrelated.xlsx", "no_mark");
    desk.refuses("advance unrelated.ods", "file_exists");
    std::fs::copy(desk.path("ods/lines.ods"), desk.path("lines.ods")).unwrap();
    Book(desk.path("lines.xlsx")).type_in("Q17", "");
    assert_has(&desk.refuses("advance lines.xlsx", "marks_elsewhere"), "cellplay advance lines.ods");
    Book(desk.path("lines.xlsx")).type_in("D5", "x");
    desk.refuses("advance lines.ods", "pending_marks");
    Book(desk.path("lines.xlsx")).type_in("D5", "");
    assert_has(&desk.says("advance lines.ods"), "The game is now in lines.xlsx");
    desk.refuses("advance lines.ods", "stale");
    assert_eq!(desk.json("move lines.xlsx B1")["turn"], 3);
}

#[test]
fn libreoffice_prints_nothing_of_a_reviews_hidden_columns() {
    if !is_installed("soffice") || !is_installed("pdftotext") {
        return;
    }
    let desk = Desk::with("othello", "");
    desk.on("move F4");
    desk.on("review -o review.xlsx");
    convert_in_libreoffice(&desk, &["review.xlsx".into()], "pdf");
    let printed = Command::new("pdftotext").arg(desk.path("pdf/review.pdf")).arg("-").output().unwrap().stdout;
    let printed = String::from_utf8(printed).unwrap();
    assert_has(&printed, "Verdict");
    assert!(!printed.contains('#'), "{printed}");
}

#[test]
fn gnumeric_saves_marks() {
    if !is_installed("ssconvert") {
        return;
    }
    let desk = marked();
    std::fs::create_dir(desk.path("saved")).unwrap();
    for (name, ..) in CASES {
        let mut convert = Command::new("ssconvert");
        convert.current_dir(desk.path("")).args([format!("{name}.xlsx"), format!("saved/{name}.xlsx")]);
        assert!(convert.output().unwrap().status.success());
    }
    assert_all_play(&desk, "saved", "xlsx");
}
