//! How `play` finds LibreOffice and sets up the extension. Two shell scripts stand in for LibreOffice.
#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::pty::Pty;
use crate::support::{Desk, assert_has, text};
use crate::watching::wait_for;

const QUESTION: &str = "Add it now? [Y/n]";
const UNOPKG: &str = r#"#!/bin/sh
case $1 in
  add) [ -e refuse ] && echo 'no Python' && exit 1; echo added >> extension ;;
  list) [ -e extension ] && echo cellplay.calc && echo 'is registered: yes' ;;
esac"#;

fn with_office() -> Desk {
    let desk = Desk::empty();
    for (name, script) in
        [("soffice", "#!/bin/sh\necho \"$1\" > opened"), ("unopkg", UNOPKG), ("xdg-open", "#!/bin/sh")]
    {
        desk.write(&format!("bin/{name}"), script);
        fs::set_permissions(desk.path(&format!("bin/{name}")), fs::Permissions::from_mode(0o755)).unwrap();
    }
    desk
}

fn on_desktop(desk: &Desk) -> Command {
    let mut command = desk.command();
    command.env("PATH", desk.path("bin")).env("DISPLAY", "none").env("XDG_CONFIG_HOME", desk.path("config"));
    command
}

fn play(desk: &Desk, words: &str) -> Pty {
    Pty::start(on_desktop(desk), &format!("play {words}"), 60, 160)
}

fn times_added(desk: &Desk) -> usize {
    fs::read_to_string(desk.path("extension")).unwrap_or_default().lines().count()
}

#[track_caller]
fn assert_ends_in_clicks(terminal: &mut Pty) {
    terminal.shows("Play gomoku.xlsx in LibreOffice");
    assert!(terminal.exit_status().success() && terminal.is_restored());
}

#[test]
fn one_yes_installs_the_extension_and_later_versions() {
    let desk = with_office();
    assert!(!play(&desk, "gomuko").shows("did you mean").screen().contents().contains(QUESTION));
    let mut first = play(&desk, "gomoku");
    first.shows(QUESTION);
    assert_eq!(times_added(&desk), 0);
    first.press("\n");
    assert_ends_in_clicks(&mut first);
    wait_for(|| fs::read_to_string(desk.path("opened")).is_ok_and(|opened| opened.contains("gomoku.xlsx")));

    assert_ends_in_clicks(&mut play(&desk, "gomoku"));
    assert_eq!(times_added(&desk), 1);
    // An earlier release left no note of what it installed.
    fs::remove_file(desk.path("home/addin/libreoffice.json")).unwrap();
    assert_has(&text(&on_desktop(&desk).args(["play", "gomoku"]).output().unwrap().stdout), "Updating");
    assert_eq!(times_added(&desk), 2);
}

#[test]
fn a_no_is_remembered_and_leaves_marks() {
    let desk = with_office();
    play(&desk, "gomoku --json").shows("Watching");
    play(&desk, "gomoku --lang ru").shows("Добавить?").press("что\nНет\n").shows("Watching");
    play(&desk, "gomoku").shows("Watching");
    assert_eq!(times_added(&desk), 0);
    assert!(on_desktop(&desk).args(["addin", "install"]).output().unwrap().status.success());
    assert_ends_in_clicks(&mut play(&desk, "gomoku"));
}

#[test]
fn a_failed_installation_leaves_marks_and_is_tried_again() {
    let desk = with_office();
    desk.write("refuse", "");
    play(&desk, "gomoku").shows(QUESTION).press("y\n").shows("no Python").shows("Watching");
    fs::remove_file(desk.path("refuse")).unwrap();
    assert_ends_in_clicks(&mut play(&desk, "gomoku"));
}

#[test]
fn a_running_libreoffice_must_be_closed_first() {
    let (desk, lock) = (with_office(), "config/libreoffice/4/.lock");
    desk.write(lock, "");
    let stays_open = play(&desk, "gomoku");
    stays_open.shows(QUESTION).press("y\n").shows("Close all its windows").press("\n");
    stays_open.shows("played by marks").shows("Watching");
    drop(stays_open);
    let mut closed = play(&desk, "gomoku");
    closed.shows("Close all its windows");
    fs::remove_file(desk.path(lock)).unwrap();
    closed.press("\n");
    assert_ends_in_clicks(&mut closed);
}
