//! Workbooks with macros. `tests/excel` and `tests/desktop` run them.

use calamine::{Reader, Xlsx};

use crate::sheet::Book;
use crate::support::{Desk, assert_has, joined};

fn macros_of(book: &Book) -> Option<Vec<String>> {
    let mut file: Xlsx<_> = calamine::open_workbook(&book.0).unwrap();
    let project = file.vba_project().unwrap()?;
    let mut modules: Vec<String> =
        project.get_module_names().iter().map(|it| project.get_module(it).unwrap()).collect();
    modules.sort();
    Some(modules)
}

#[test]
fn an_xlsm_plays_by_marks_and_keeps_the_one_fixed_shim() {
    let desk = Desk::with("gomoku", "");
    assert_eq!(macros_of(&desk.book()), None);
    desk.says("new gomoku -o 五子棋.xlsm");
    desk.says("new othello -o other.xlsm");
    let book = Book(desk.path("五子棋.xlsm"));
    assert_has(&book.words(), "Double-click");
    assert_has(&book.words(), "cellplay advance 五子棋.xlsm");
    book.type_in("H8", "x");
    let report = desk.json("advance 五子棋.xlsm");
    assert_eq!((joined(&report["moves"]), &report["file"]), ("H8".into(), &"五子棋.xlsm".into()));
    assert_has(&book.part("[Content_Types].xml"), "macroEnabled");
    assert_has(&macros_of(&book).unwrap().concat(), "Worksheet_BeforeDoubleClick");
    assert_eq!(macros_of(&book), macros_of(&Book(desk.path("other.xlsm"))));
}
