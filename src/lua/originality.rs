//! Notices when a copy of a built-in game has had its logic changed, so that its solver no longer fits it.

use mlua::{Function, Table};

use super::host::Host;
use super::source::Source;

const LOGIC: [&str; 3] = ["moves", "apply", "status"];
const ADVICE: [&str; 3] = ["advise", "solve", "judge"];

/// If the logic is not a built-in's, removes the advice that was copied along unchanged, which leaves the general
/// search to play by the new rules. Advice that the user wrote is theirs to trust.
///
/// Returns whether both the logic and `why_not` are a built-in's.
pub fn drop_outdated_advice(host: &dyn Host, source: &Source, game: &Table) -> mlua::Result<bool> {
    if !source.is_users() {
        return game.contains_key("why_not");
    }
    let built_ins = host.game_names().into_iter().filter_map(|name| host.game(&name).ok()?.built_in);
    let built_ins: Vec<String> = built_ins.map(|source| bare(source.text.lines())).collect();
    let code_of = |table: &Table, name: &str| -> mlua::Result<Option<String>> {
        Ok(table.raw_get::<Option<Function>>(name)?.and_then(|function| code(source, &function)))
    };
    let logic = LOGIC.iter().map(|name| code_of(game, name)).collect::<mlua::Result<Vec<_>>>()?;
    let stands_in = |text: &str, code: &Option<String>| code.as_ref().is_some_and(|code| text.contains(code));
    if let Some(text) = built_ins.iter().find(|text| logic.iter().all(|code| stands_in(text, code))) {
        return Ok(stands_in(text, &code_of(game, "why_not")?));
    }
    let players: Option<Table> = game.raw_get("players")?;
    for (table, name) in ADVICE.iter().map(|&name| (game, name)).chain(players.iter().map(|table| (table, "best"))) {
        let code = code_of(table, name)?;
        if built_ins.iter().any(|text| stands_in(text, &code)) {
            table.raw_set(name, mlua::Nil)?;
        }
    }
    Ok(false)
}

fn code(source: &Source, function: &Function) -> Option<String> {
    let info = function.info();
    let (first, last) = (info.line_defined?, info.last_line_defined?);
    let is_in_source = info.source?.strip_prefix('=') == Some(&source.file);
    is_in_source.then(|| bare(source.text.lines().take(last).skip(first.saturating_sub(1))))
}

/// Without comments and spaces.
fn bare<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    lines.flat_map(|line| line.split("--").next().unwrap_or_default().split_whitespace()).collect()
}
