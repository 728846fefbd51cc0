//! The Lua files inside the program.

use include_dir::{Dir, include_dir};

pub static GAMES: Dir = include_dir!("$CARGO_MANIFEST_DIR/scripts");
pub static THEMES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates/themes");
pub static LANGUAGES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates/languages");
/// The game that `script new` writes.
pub const STARTER: &str = include_str!("../../../templates/starter.lua");
/// The declarations with which an editor checks a script.
pub const TYPE_STUBS: &str = include_str!("../../../scripts/types/cellplay.lua");
const TWEAK: &str = include_str!("../../../templates/tweak.lua");

/// The games of the first release. No user's own game can have one of these names, so their copies need no notice.
const FIRST_GAMES: [&str; 10] = [
    "2048",
    "blue-blocks",
    "checkers",
    "color-junction",
    "connect-four",
    "gomoku",
    "minesweeper",
    "othello",
    "sokoban",
    "sudoku",
];

/// The comment by which a whole copy of a built-in game is told from a user's own game of the same name.
pub(super) fn copy_notice(game: &str) -> Option<String> {
    (!FIRST_GAMES.contains(&game)).then(|| format!("-- This is a copy of the built-in game {game}."))
}

/// A file in the folder of a built-in game. The game's own script has the name `game`.
pub fn game_file(game: &str, name: &str) -> Option<&'static str> {
    GAMES.get_file(format!("{game}/{name}.lua"))?.contents_utf8()
}

/// A built-in game as one file, which a user can read, change and save under any name.
///
/// Each line `require("name", game)` is replaced by the text of that file, without its line `local game = ...`. A file
/// that returns a value, as for `local logic = require("logic")`, stands at the top and is kept in the table `modules`.
pub fn whole_copy(game: &str) -> Option<String> {
    let mut modules = Vec::new();
    let script = joined_file(game, "game", &mut modules)?;
    let mut copy = String::new();
    if let Some(notice) = copy_notice(game) {
        copy += &format!("{notice} Keep this line, so that the themes know the game.\n\n");
    }
    if !modules.is_empty() {
        copy += "-- The game's helpers come first. The game itself begins at `local game`.\nlocal modules = {}\n\n";
    }
    for (name, text) in modules {
        copy += &format!("modules[\"{name}\"] = (function()\n{text}end)()\n\n");
    }
    Some(copy + &script)
}

/// The text of one file with no `require` left in it. The name and text of each module that it needs are added to
/// `modules`, after the modules that the module itself needs.
fn joined_file(game: &str, name: &str, modules: &mut Vec<(String, String)>) -> Option<String> {
    let mut text = String::new();
    for line in game_file(game, name)?.split_inclusive('\n') {
        if let Some(part) = line.strip_prefix("require(\"").and_then(|rest| rest.strip_suffix("\", game)\n")) {
            text += &joined_file(game, part, modules)?;
            text.push('\n');
        } else if let Some((local, module)) =
            line.strip_suffix("\")\n").and_then(|rest| rest.split_once(" = require(\""))
        {
            if !modules.iter().any(|(known, _)| known == module) {
                let module_text = joined_file(game, module, modules)?;
                modules.push((module.to_owned(), module_text));
            }
            text += &format!("{local} = modules[\"{module}\"]\n");
        } else if !line.starts_with("local game = ...") {
            text += line;
        }
    }
    Some(text)
}

/// A script that extends a built-in game and changes nothing yet. It repeats the rules and styles with their comments.
pub fn tweak_of(name: &str, example_move: &str) -> Option<String> {
    let script = game_file(name, "game")?;
    let lines: Vec<&str> = script.lines().collect();
    let fields: Vec<String> = ["rules", "styles"].into_iter().filter_map(|key| field_text(&lines, key)).collect();
    let data = fields.join("\n\n");
    Some(TWEAK.replace("NAME", name).replace("MOVE", example_move).replace("  -- RULES AND STYLES", &data))
}

/// The lines that set one field of the table at the top of a built-in script, with the comment above them.
fn field_text(lines: &[&str], key: &str) -> Option<String> {
    let start = lines.iter().position(|line| line.starts_with(&format!("  {key} = ")))?;
    let comment_lines = lines[..start].iter().rev().take_while(|line| line.starts_with("  --")).count();
    let goes_on = lines[start].matches('{').count() > lines[start].matches('}').count();
    let further_lines = if goes_on { lines[start..].iter().position(|line| line.starts_with("  }"))? } else { 0 };
    Some(lines[start - comment_lines..=start + further_lines].join("\n"))
}
