//! Runs the examples in the manual and in `--help`.

use std::fs;

use crate::support::{Desk, assert_has, project};

/// These wait for a person or another program, or change the machine.
const NOT_RUN: [&str; 4] = ["play", "addin", "serve", "engine"];

fn run_example(desk: &Desk, line: &str) {
    let words = line.trim().strip_prefix("cellplay ").unwrap().split(" #").next().unwrap();
    if NOT_RUN.iter().any(|command| words.starts_with(command)) {
        // Their flags can still be checked.
        desk.says(&format!("{} --help", words.split(['<', '>', '|']).next().unwrap()));
    } else {
        desk.says(&words.split('>').next().unwrap().replace(" --open", ""));
    }
}

/// A `sh` block is run. A `lua` block that starts with `-- FOLDER/NAME.lua` is saved there.
fn follow(page: &str) -> usize {
    let desk = Desk::empty();
    let text = fs::read_to_string(project(page)).unwrap();
    let mut steps = 0;
    for (kind, block) in text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
        let file = block.lines().next().and_then(|line| line.strip_prefix("-- ")).filter(|name| name.ends_with(".lua"));
        match (kind, file) {
            ("sh", _) => {
                for line in block.lines().filter(|line| line.starts_with("cellplay ")) {
                    run_example(&desk, line);
                    steps += 1;
                }
            }
            ("lua", Some(file)) => desk.write(&format!("home/{file}"), block),
            _ => {}
        }
    }
    steps
}

#[test]
fn the_manuals_examples_run() {
    let pages = [
        "README.md",
        "docs/playing.md",
        "docs/games.md",
        "docs/notation.md",
        "docs/data.md",
        "docs/computer.md",
        "docs/scripting.md",
        "docs/api.md",
    ];
    for page in pages {
        assert!(follow(page) > 0, "{page} has no examples");
    }
}

#[test]
fn the_manuals_links_lead_somewhere() {
    let pages = fs::read_dir(project("docs")).unwrap().flatten().map(|page| page.path()).chain([project("README.md")]);
    for page in pages.filter(|page| page.extension().is_some_and(|extension| extension == "md")) {
        for link in
            fs::read_to_string(&page).unwrap().split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next())
        {
            assert!(link.is_empty() || page.with_file_name(link).exists(), "{page:?}: {link}");
        }
    }
}

#[test]
fn every_command_has_examples_that_run() {
    let desk = Desk::empty();
    let mut commands = Vec::new();
    let listed = |help: String, parent: &str| -> Vec<String> {
        let section = help.split("Commands:\n").nth(1).unwrap_or_default().split("\n\n").next().unwrap().to_owned();
        let names = section.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
        names.filter(|name| !["", "help"].contains(name)).map(|name| format!("{parent} {name}")).collect()
    };
    for command in listed(desk.says("--help"), "") {
        commands.extend(listed(desk.says(&format!("{command} --help")), &command));
        commands.push(command);
    }
    assert!(commands.len() > 20);
    for command in commands {
        let help = desk.says(&format!("{command} --help"));
        assert_has(&help, "Examples:");
        for example in help.split("Examples:\n").nth(1).unwrap().lines() {
            let desk = Desk::empty();
            if !example.contains("cellplay new") {
                for line in [
                    "new gomoku",
                    "move gomoku.xlsx A1 B2 C3",
                    "undo gomoku.xlsx",
                    "new minesweeper --set mines_at=C5,E5",
                ] {
                    desk.says(line);
                }
                if example.contains("cellplay seat") {
                    desk.says("new battleship --set opponent=human");
                }
                if example.contains("advance") {
                    crate::sheet::Book(desk.path("minesweeper.xlsx")).type_in("D5", "x");
                }
            }
            run_example(&desk, example);
        }
    }
}
