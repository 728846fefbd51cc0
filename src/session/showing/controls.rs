//! The buttons and settings beside a board.

use serde_json::Value as Json;

use crate::error::Result;
use crate::game::{Choice, Command, Control, ControlPlace, Game, Manifest, PRESET, Position, Values, Viewer};
use crate::session::context::Context;
use crate::session::saving::save::Save;
use crate::session::turns::correspondence::{self, NAME_PREFIX};
use crate::session::turns::seats::{Seats, is_seat_option};
use crate::session::turns::{secrets, undo};

/// The names of the two settings that are not options of a game.
pub const THEME: &str = "theme";
pub const LANGUAGE: &str = "language";

/// These buttons lead away from the game, so they stand apart from the buttons that play it.
const HEADER_BUTTONS: [&str; 3] = ["records", "games", "edit"];

/// The buttons, and then the settings.
pub fn controls(context: &Context, save: &Save, position: &dyn Position, viewer: &Viewer) -> Result<Vec<Control>> {
    let game = position.game();
    let mut controls = buttons(save, position, viewer)?;
    let is_against_computer = Seats::of(game.manifest(), &save.options).human.is_some();

    let mut values = game.manifest().resolve(&save.options);
    values.extend(save.options.clone());
    values.extend(save.current.rules.clone());
    if departs_from_preset(game.manifest(), &save.options) {
        values.insert(PRESET.into(), "custom".into());
    }
    for (name, option) in options_on_sheet(game.manifest(), is_against_computer) {
        let value = values.get(name).unwrap_or(&option.default);
        controls.push(option_setting(game, name, &option.offered_in(&save.current.state, value), value)?);
    }
    if !is_against_computer {
        for side in &game.manifest().sides {
            controls.push(name_setting(game, save, side)?);
        }
    }
    let appearance = game.appearance();
    controls.push(list_setting(game, THEME, &appearance.theme, context.library.theme_names())?);
    controls.push(list_setting(game, LANGUAGE, &appearance.language, context.library.language_names())?);
    Ok(controls)
}

/// Whether a setting on the sheet has another value than the preset gives it.
fn departs_from_preset(manifest: &Manifest, options: &Values) -> bool {
    let mut preset_alone = options.clone();
    preset_alone.retain(|name, _| name == PRESET);
    let usual = manifest.resolve(&preset_alone);
    let is_on_sheet = |name: &str| manifest.options.get(name).is_some_and(|option| option.on_sheet);
    options
        .iter()
        .any(|(name, value)| is_on_sheet(name) && manifest.is_in_a_preset(name) && usual.get(name) != Some(value))
}

fn buttons(save: &Save, position: &dyn Position, viewer: &Viewer) -> Result<Vec<Control>> {
    let game = position.game();
    let mut buttons = Vec::new();
    for (name, command) in Command::MENU {
        if HEADER_BUTTONS.contains(&name) {
            buttons.push(header_button(game, name)?);
        } else if is_of_use(&command, save, position, viewer)? {
            buttons.push(button(game, name)?);
        } else {
            buttons.push(styled_button(game, name, "idle_button")?);
        }
    }
    buttons.push(button(game, "data")?);
    if game.manifest().has_daily_deal {
        buttons.push(button(game, "daily")?);
    }
    if can_practise(save, position) {
        buttons.push(button(game, "practise")?);
    }
    if !save.changed_rules(game.manifest()).is_empty() {
        buttons.push(notice_button(game, "adopt")?);
    }
    if secrets::are_between_people(game.manifest(), save) {
        buttons.extend(seat_buttons(save, position, viewer)?);
    } else if correspondence::is_shared(save) {
        buttons.push(notice_button(game, "take_seat")?);
    }
    Ok(buttons)
}

/// Whether the general search gives this game's advice, and has something to learn. A one-player game that is dealt
/// without chance is taken for a puzzle, which the search solves without practice.
fn can_practise(save: &Save, position: &dyn Position) -> bool {
    let is_dealt_by_chance = save.snapshots.get(&0).is_some_and(|dealt| dealt.random.to_string() != save.seed);
    !position.has_own_advice() && (position.game().manifest().has_sides() || is_dealt_by_chance)
}

/// A button for the side to move, and one for the side that has just moved. Each uncovers the sheet and covers it again
/// in the same place, so that a double-click never shows the other side's secrets.
fn seat_buttons(save: &Save, position: &dyn Position, viewer: &Viewer) -> Result<Vec<Control>> {
    let game = position.game();
    let phrases = game.phrases();
    let mut buttons = Vec::new();
    if viewer.sees_all {
        return Ok(buttons);
    }
    for (command, side) in [("sit", position.to_move()?), ("look_again", secrets::last_mover(save, position)?)] {
        let Some(side) = side else { continue };
        let caption = phrases.say(command, &[&correspondence::name(save, phrases, &side)]);
        let button = match &viewer.side {
            None => Control::button(command, game.style("panel_button")?.saying(caption)),
            Some(seated) if *seated == side => button(game, "cover")?,
            Some(_) => Control::button("", game.style("idle_button")?.saying(caption)),
        };
        buttons.push(Control { place: ControlPlace::Notice, ..button });
    }
    Ok(buttons)
}

/// Whether a button is useful now. A useless button is dimmed but stays, so that the other buttons keep their places.
fn is_of_use(command: &Command, save: &Save, position: &dyn Position, viewer: &Viewer) -> Result<bool> {
    Ok(match command {
        Command::Undo => undo::turn_to_undo(save, &Seats::of(position.game().manifest(), &save.options)).is_some(),
        Command::Redo => save.cursor < save.turns.len(),
        Command::Hint => !position.is_over()? && viewer.sees_as(position.to_move()?.as_deref()),
        _ => true,
    })
}

/// A button whose caption is the phrase of its name.
pub fn button(game: &dyn Game, name: &str) -> Result<Control> {
    styled_button(game, name, "panel_button")
}

/// A button in the line of the title.
pub fn header_button(game: &dyn Game, name: &str) -> Result<Control> {
    Ok(Control { place: ControlPlace::Header, ..styled_button(game, name, "header_button")? })
}

/// A button that is shown only at times, below the notice that explains it.
fn notice_button(game: &dyn Game, name: &str) -> Result<Control> {
    Ok(Control { place: ControlPlace::Notice, ..button(game, name)? })
}

pub fn styled_button(game: &dyn Game, name: &str, style: &str) -> Result<Control> {
    Ok(Control::button(name, game.style(style)?.saying(game.phrases().plain(name))))
}

/// The options to show beside the board: first the preset or the size, then the options with `on_sheet`, then the
/// seats.
fn options_on_sheet(manifest: &Manifest, is_against_computer: bool) -> Vec<(&String, &Choice)> {
    let size = if manifest.presets.is_empty() { "size" } else { PRESET };
    let is_seat = |name: &str| is_seat_option(manifest, name) && (is_against_computer || name == "opponent");
    let mut shown: Vec<(&String, &Choice)> =
        manifest.options.iter().filter(|(name, option)| *name == size || option.on_sheet || is_seat(name)).collect();
    shown.sort_by_key(|(name, option)| (*name != size, is_seat(name), option.order));
    shown
}

fn option_setting(game: &dyn Game, name: &str, option: &Choice, value: &Json) -> Result<Control> {
    let Some(number) = value.as_i64().filter(|_| !option.default.is_f64()) else {
        return list_setting(game, name, &spelled(value), option.listed_values());
    };
    // A number stops at the ends of its range.
    let mut previous = number.checked_sub(1);
    let mut next = number.checked_add(1);
    let steps = option.steps();
    if !steps.is_empty() {
        previous = steps.iter().copied().filter(|&step| step < number).max();
        next = steps.iter().copied().filter(|&step| step > number).min();
    }
    let allowed = |step: Option<i64>| step.filter(|&step| option.allows(&step.into())).map(|step| step.to_string());
    let mut control = setting(game, name, &number.to_string(), option.listed_values())?;
    control.steps = step_buttons(game, name, allowed(previous), allowed(next))?;
    Ok(control)
}

/// A setting whose buttons go round its list of values.
fn list_setting(game: &dyn Game, name: &str, value: &str, values: Vec<String>) -> Result<Control> {
    let mut steps = Vec::new();
    if values.len() > 1 {
        let at = values.iter().position(|listed| listed == value);
        let previous = at.and_then(|at| at.checked_sub(1)).unwrap_or(values.len() - 1);
        let next = at.map_or(0, |at| (at + 1) % values.len());
        steps = step_buttons(game, name, Some(values[previous].clone()), Some(values[next].clone()))?;
    }
    Ok(Control { steps, ..setting(game, name, value, values)? })
}

/// The two arrows beside a setting. An arrow that has no value to go to is dimmed, and does nothing.
fn step_buttons(game: &dyn Game, name: &str, previous: Option<String>, next: Option<String>) -> Result<Vec<Control>> {
    let mut buttons = Vec::new();
    for (arrow, value) in [("previous_value", previous), ("next_value", next)] {
        let caption = game.phrases().plain(arrow);
        buttons.push(match value {
            Some(value) => {
                Control::button(Command::name_of_choice(name, &value), game.style("panel_button")?.saying(caption))
            }
            None => Control::button("", game.style("idle_button")?.saying(caption)),
        });
    }
    Ok(buttons)
}

fn setting(game: &dyn Game, name: &str, value: &str, values: Vec<String>) -> Result<Control> {
    let face = game.style("command")?.saying(value_caption(game, name, value));
    Ok(Control {
        label: Some(game.style("label")?.saying(phrase_or_word(game, "option_", name))),
        choices: values.into_iter().map(|value| (value.clone(), value_caption(game, name, &value))).collect(),
        ..Control::button(name, face)
    })
}

/// The cell into which a player types their name.
fn name_setting(game: &dyn Game, save: &Save, side: &str) -> Result<Control> {
    let phrases = game.phrases();
    let face = game.style("command")?.saying(save.names.get(side).map_or("", String::as_str));
    let label = game.style("label")?.saying(phrases.say("name_of", &[&phrases.plain(side)]));
    Ok(Control { label: Some(label), ..Control::button(format!("{NAME_PREFIX}{side}"), face) })
}

/// How a value of a setting is shown.
pub fn value_caption(game: &dyn Game, setting: &str, value: &str) -> String {
    phrase_or_word(game, if setting == LANGUAGE { "language_" } else { "" }, value)
}

/// An option's value as `--set` takes it.
pub fn spelled(value: &Json) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

/// The phrase whose key is `prefix` and `word` together. A word that has no phrase is shown as it is.
pub fn phrase_or_word(game: &dyn Game, prefix: &str, word: &str) -> String {
    let key = format!("{prefix}{word}");
    if game.phrases().has(&key) { game.phrases().plain(&key) } else { word.into() }
}

/// The fewest settings that give these rules, each as a name and a value. A preset comes first.
pub fn rule_settings(rules: &Values, manifest: Option<&Manifest>) -> Vec<(String, String)> {
    let mut fewest = settings_over(rules, manifest, &Values::new());
    for preset in manifest.iter().flat_map(|manifest| manifest.presets.keys()) {
        let options = Values::from([(PRESET.to_owned(), preset.as_str().into())]);
        let settings = settings_over(rules, manifest, &options);
        if settings.len() < fewest.len() {
            fewest = settings;
        }
    }
    fewest
}

/// Lists `options`, and then each rule whose value differs from the value that these options give it. The level is
/// always listed.
fn settings_over(rules: &Values, manifest: Option<&Manifest>, options: &Values) -> Vec<(String, String)> {
    let usual = manifest.map(|manifest| manifest.rules_for(options)).unwrap_or_default();
    let changed = rules.iter().filter(|&(name, value)| usual.get(name) != Some(value) || name == "level");
    options.iter().chain(changed).map(|(name, value)| (name.clone(), spelled(value))).collect()
}

/// Settings in the game's own words.
pub fn describe_rules(game: &dyn Game, settings: &[(String, String)]) -> String {
    let describe = |(name, value): &(String, String)| {
        format!("{}: {}", phrase_or_word(game, "option_", name), phrase_or_word(game, "", value))
    };
    settings.iter().map(describe).collect::<Vec<_>>().join(", ")
}
