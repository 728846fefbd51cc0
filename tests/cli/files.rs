//! Broken files, backups, stale windows, and writes that go wrong.

use std::fs;

use crate::sheet::{BOARD, Book, STRINGS};
use crate::support::{Desk, FILE, assert_has, joined};

fn encrypted() -> Vec<u8> {
    let mut file = cfb::CompoundFile::create(std::io::Cursor::new(Vec::new())).unwrap();
    file.create_stream("EncryptedPackage").unwrap();
    file.into_inner().into_inner()
}

#[test]
fn each_kind_of_broken_file_gets_its_own_message_and_can_be_restored() {
    type Break = fn(&Book);
    let cases: [(Break, &str, &str); 9] = [
        (|book| fs::write(&book.0, "").unwrap(), "empty_file", "empty"),
        (|book| fs::write(&book.0, &fs::read(&book.0).unwrap()[..3000]).unwrap(), "damaged_file", "incomplete"),
        (|book| fs::write(&book.0, ",,x\n").unwrap(), "not_a_workbook", "CSV"),
        (|book| fs::write(&book.0, encrypted()).unwrap(), "encrypted", "password"),
        (|book| book.change(BOARD, |xml| xml.replace("</sheetData>", "<c r=")), "damaged_file", "damaged"),
        (|book| book.change(STRINGS, |xml| xml.replace("cellplay-", "")), "no_save", "deleted"),
        (
            |book| book.change(STRINGS, |xml| xml.replace("cellplay-data 1 ", "cellplay-data 1 A")),
            "damaged_save",
            "changed",
        ),
        (|book| book.change(STRINGS, |xml| xml.replace("cellplay-save 2", "cellplay-save 4")), "newer_save", "update"),
        (|book| drop(rust_xlsxwriter::Workbook::new().save(&book.0)), "no_save", "no cellplay game"),
    ];
    for (damage, code, said) in cases {
        let desk = Desk::with("gomoku", "transcript=h8");
        damage(&desk.book());
        assert_has(&desk.refuses_on("advance", code), said);
        assert_eq!(joined(&desk.on("restore")["moves"]), "H8");
    }
}

#[test]
fn files_past_the_limits_are_refused() {
    let desk = Desk::with("gomoku", "");
    desk.book().change("xl/padding.xml", |_| " ".repeat(257 << 20));
    assert_has(&desk.refuses_on("advance", "limit"), "256 MB");
    fs::File::create(desk.path("huge.xlsx")).unwrap().set_len(33 << 20).unwrap();
    assert_has(&desk.refuses("advance huge.xlsx", "limit"), "32 MB");
}

#[test]
fn the_largest_board_plays() {
    let desk = Desk::with("gomoku", "size=100 look=lines");
    assert_eq!(joined(&desk.mark("GS201=x").on("advance")["moves"]), "CV100");
}

#[test]
fn a_copy_plays_on_another_computer() {
    let here = Desk::with("minesweeper", "mines_at=C5");
    let there = Desk::empty();
    fs::copy(here.path(FILE), there.path("扫雷.XLSX")).unwrap();
    Book(there.path("扫雷.XLSX")).type_in("C5", "f");
    assert_eq!(there.json("advance 扫雷.XLSX")["status"], "won");
}

#[test]
fn unhiding_the_save_shows_no_mine_and_no_seed() {
    let desk = Desk::with("minesweeper", "mines_at=D6,I6 --seed=1405202108700589");
    let text = desk.book().part(STRINGS);
    assert!(text.contains("cellplay-data") && !text.contains("D6,I6") && !text.contains("1405202108700589"));
}

#[test]
fn five_backups_are_kept_and_can_be_gone_back_to() {
    let desk = Desk::with("gomoku", "");
    for row in 1..=8 {
        desk.on(&format!("move A{row}"));
    }
    desk.refuses_on("restore --back 6", "nothing_to_do");
    let oldest = desk.on("restore --back 5");
    assert_eq!(oldest["turn"], 3);
    assert_eq!(desk.on("restore --back 1")["turn"], 8);
    let kept = fs::read_dir(desk.path(".cellplay/game-xlsx")).unwrap().flatten();
    assert_eq!(kept.filter(|file| file.file_name().to_string_lossy().starts_with("previous")).count(), 5);
}

#[test]
fn going_back_brings_back_the_whole_file_and_keeps_the_present_one() {
    let desk = Desk::with("gomoku", "");
    desk.book().type_in("B30", "my plan");
    desk.book().type_in("B31", "stays");
    desk.on("move H8");
    desk.book().type_in("B30", "");
    desk.book().type_in("B32", "written since");
    let present = fs::read(desk.path(FILE)).unwrap();
    let remarks = joined(&desk.on("restore --back 1")["remarks"]);
    assert_eq!([desk.book().cell("B30").text, desk.book().cell("B32").text], ["my plan", ""]);
    let kept = remarks.rsplit(' ').next().unwrap().trim_end_matches('.');
    assert!(fs::read(desk.path(kept)).unwrap() == present, "{remarks}");
}

#[test]
fn a_name_and_a_page_header_go_into_a_new_game_or_are_kept() {
    const HEADER: &str = "<headerFooter><oddHeader>&amp;CClub</oddHeader></headerFooter>";
    const NAME: &str = r#"<definedName name="centre">Board!$G$7:$I$9</definedName>"#;
    let desk = Desk::with("gomoku", "");
    desk.book().change(BOARD, |xml| xml.replace("<ignoredErrors>", &format!("{HEADER}<ignoredErrors>")));
    desk.book().change("xl/workbook.xml", |xml| xml.replace("</definedNames>", &format!("{NAME}</definedNames>")));
    desk.start("othello", "");
    assert_eq!(desk.book().name("centre"), "G7:I9");
    assert_has(&desk.book().part(BOARD), HEADER);

    desk.says("new gomoku -o other.xlsx");
    assert_has(&desk.says("redraw other.xlsx -o game.xlsx --force"), "kept-");
}

#[test]
fn notes_and_formulas_stay_in_their_cells() {
    let desk = Desk::with("othello", "");
    let notes = [("B12", "call the bank"), ("B10", "Score"), ("B150", "over a guide"), ("BL3", "and another")];
    notes.iter().for_each(|(at, note)| desk.book().type_in(at, note));
    desk.book().put(BOARD, "J4", "><f>COUNTA(B4:I4)</f><v>0</v>");
    desk.mark("F4=x").on("advance");
    desk.on("auto --moves 6 --player random");
    assert_eq!(notes.map(|(at, _)| desk.book().cell(at).text), notes.map(|(_, note)| note));
    assert_has(&desk.book().part(BOARD), "<f>COUNTA(B4:I4)</f></c>");
}

#[test]
fn a_stale_window_is_noticed_and_either_turn_can_be_kept() {
    for (way, moves) in [("restore", "A1 A2"), ("advance --keep-older", "H8")] {
        let desk = Desk::with("gomoku", "");
        let window = fs::read(desk.path(FILE)).unwrap();
        desk.on("move A1 A2");
        fs::write(desk.path(FILE), window).unwrap();
        assert_has(&desk.mark("H8=x").refuses_on("advance", "stale"), "cellplay restore game.xlsx");
        assert_eq!(joined(&desk.on(way)["moves"]), moves);
        assert_eq!(desk.on("move O15")["status"], "playing");
    }
}

#[test]
fn the_turn_given_up_for_a_stale_window_is_among_the_backups() {
    let desk = Desk::with("gomoku", "");
    let window = fs::read(desk.path(FILE)).unwrap();
    desk.on("move A1 A2");
    fs::write(desk.path(FILE), window).unwrap();
    desk.on("move H8 --keep-older");
    assert_eq!(joined(&desk.on("restore --back 1")["moves"]), "A1 A2");
}

#[test]
fn a_window_is_stale_after_a_new_game_but_not_after_a_hint() {
    let desk = Desk::with("gomoku", "");
    let window = fs::read(desk.path(FILE)).unwrap();
    desk.on("hint");
    fs::write(desk.path(FILE), &window).unwrap();
    assert_eq!(desk.mark("A1=x").on("advance")["turn"], 1);
    desk.start("othello", "");
    fs::write(desk.path(FILE), &window).unwrap();
    desk.refuses_on("move A1", "stale");
}

#[test]
#[cfg(not(windows))]
fn an_open_workbook_is_played_with_advice_to_reload() {
    let desk = Desk::with("gomoku", "");
    desk.write(".~lock.game.xlsx#", "");
    assert_has(
        &desk.mark("H8=x").says("advance game.xlsx"),
        "open in LibreOffice: without the add-in, use File > Reload",
    );
}

#[test]
fn commands_at_once_each_play_or_are_refused() {
    let desk = Desk::with("gomoku", "");
    let spawn = |row| {
        desk.command()
            .args(["move", FILE, &format!("A{row}")])
            .stdout(std::process::Stdio::piped())
            .stderr(std::process::Stdio::piped())
            .spawn()
            .unwrap()
    };
    let children: Vec<_> = (1..=8).map(spawn).collect();
    let done =
        children.into_iter().map(|child| child.wait_with_output().unwrap()).filter(|it| it.status.success()).count();
    assert!(done >= 1);
    assert_eq!(desk.on("move O15")["turn"], done + 1);
}

#[test]
fn a_folder_that_cannot_be_written_leaves_the_game() {
    let desk = Desk::with("gomoku", "");
    fs::remove_dir_all(desk.path(".cellplay")).unwrap();
    desk.write(".cellplay", "in the way");
    assert_has(&desk.mark("H8=x").refuses_on("advance", "io"), "game.xlsx: cannot write");
}

#[test]
#[cfg(unix)]
fn a_full_disk_leaves_the_game() {
    let desk = Desk::with("gomoku", "");
    let marked = fs::read(desk.mark("H8=x").path(FILE)).unwrap();
    let script = r#"trap "" XFSZ; ulimit -f 4; cd "$1" && "$0" advance game.xlsx"#;
    let mut shell = std::process::Command::new("sh");
    let done = shell
        .args(["-c", script, env!("CARGO_BIN_EXE_cellplay")])
        .arg(desk.path(""))
        .env("CELLPLAY_HOME", desk.path("home"))
        .output()
        .unwrap();
    assert_has(&crate::support::text(&done.stderr), "cannot write");
    assert!(fs::read(desk.path(FILE)).unwrap() == marked);
    assert_eq!(
        fs::read_dir(desk.path(".cellplay/game-xlsx")).unwrap().count(),
        3,
        "only the lock, ledger and latest copy"
    );
}

#[test]
#[cfg(unix)]
fn a_link_stays_a_link_and_a_private_file_private() {
    use std::os::unix::fs::PermissionsExt;
    let desk = Desk::with("gomoku", "");
    fs::set_permissions(desk.path(FILE), fs::Permissions::from_mode(0o600)).unwrap();
    std::os::unix::fs::symlink(FILE, desk.path("link.xlsx")).unwrap();
    desk.says("move link.xlsx A1");
    assert!(desk.path("link.xlsx").is_symlink() && desk.on("show")["turn"] == 1);
    assert_eq!(desk.path(FILE).metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_game_that_comes_back_by_mail_is_not_stale_but_a_window_from_before_an_undo_is() {
    let here = Desk::with("gomoku", "transcript=a1");
    let there = Desk::empty();
    fs::copy(here.path(FILE), there.path(FILE)).unwrap();
    there.on("move B2");
    here.on("redraw");
    here.on("redraw");
    fs::copy(there.path(FILE), here.path(FILE)).unwrap();
    assert_eq!(joined(&here.on("move C3")["moves"]), "A1 B2 C3");

    let window = fs::read(here.path(FILE)).unwrap();
    here.on("undo");
    fs::write(here.path(FILE), window).unwrap();
    here.refuses_on("move D4", "stale");
}

#[test]
fn a_window_of_the_same_turn_does_not_bring_old_settings_back() {
    let desk = Desk::with("gomoku", "");
    let window = fs::read(desk.path(FILE)).unwrap();
    desk.on("redraw --set opponent=computer --set look=lines");
    fs::write(desk.path(FILE), window).unwrap();
    let report = desk.mark("H8=x").on("advance");
    assert!(report["moves"][0] == "H8" && report["moves"][1].is_string(), "{report}");
}

#[test]
fn no_command_writes_over_marks_or_later_turns_unasked() {
    let desk = Desk::with("gomoku", "");
    fs::copy(desk.path(FILE), desk.path("early.xlsx")).unwrap();
    desk.mark("C3=x").refuses("move early.xlsx B2 -o game.xlsx", "pending_marks");
    desk.refuses_on("restore", "pending_marks");
    assert_has(&joined(&desk.on("show")["remarks"]), "C3\nPlay them with cellplay advance game.xlsx");
    desk.on("move A1 A2 --discard-marks");
    desk.refuses("redraw early.xlsx -o game.xlsx", "stale");
    assert_eq!(desk.json("redraw early.xlsx -o game.xlsx --force")["turn"], 0);
}
