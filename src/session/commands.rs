//! Carries out one command on the working copy of a game.

use super::context::Context;
use super::inputs::typed_moves;
use super::live_game::{LiveGame, require_playing};
use super::saving::save::{DataSheet, Help, Save};
use super::showing::controls::{LANGUAGE, THEME};
use super::start::{self, Dealing};
use super::studies::practice::{self, Practice};
use super::turns::correspondence::NAME_PREFIX;
use super::turns::seats::{self, is_seat_option};
use super::turns::{autoplay, scores, secrets, undo};
use crate::error::{Code, Result};
use crate::game::{Command, Manifest, PRESET, Settings, TICK, Values};
use crate::search::computer;

pub fn carry_out(context: &Context, live: &mut LiveGame, command: &Command) -> Result<()> {
    match command {
        Command::Undo => undo::undo(live),
        Command::Redo => undo::redo(live),
        Command::Restart => undo::restart(live),
        Command::AdoptRules => {
            adopt_own_script(context, live)?;
            undo::adopt_rules(live)
        }
        Command::Hint => hint(context, live),
        Command::Auto(autoplay) => autoplay::play(context, live, autoplay),
        Command::Configure(settings) => configure(context, live, settings),
        Command::New => deal_again(context, live, Values::new(), Dealing::Random),
        Command::Daily => deal_again(context, live, Values::new(), Dealing::Daily),
        Command::DataSheet => ask_for_data_sheet(context, live),
        Command::Practise => practise(context, live),
        Command::PlayOnFrom(turns) => undo::branch_off(context, live, *turns),
        Command::Choose { name, value } => choose(context, live, name, value),
        Command::Open(document) => {
            live.news.open = Some(*document);
            Ok(())
        }
        // There is nothing left to do, since the seat was taken before the step's moves were played.
        Command::TakeSeat | Command::Sit => Ok(()),
        Command::LookAgain => secrets::look_again(context, live),
        Command::Cover => secrets::cover(live),
        // Only the midend makes ticks run, so here the game is paused already.
        Command::Pause => Ok(()),
        Command::Resume => typed_moves::play(live, &[TICK]),
    }
}

/// Replaces the current game with a new game. `changed` are the options in which the new game differs.
fn deal_again(context: &Context, live: &mut LiveGame, changed: Values, dealing: Dealing) -> Result<()> {
    let old = std::mem::replace(live, start::deal_again(context, &live.save, changed, dealing)?);
    live.news.choices = old.news.choices;
    live.replaced = old.replaced.or(Some(old.save));
    Ok(())
}

fn ask_for_data_sheet(context: &Context, live: &mut LiveGame) -> Result<()> {
    scores::keep_scores(context, &mut live.save)?;
    live.save.data_sheet = DataSheet::Wanted;
    live.news.notices.push(live.game.phrases().plain("data_added"));
    Ok(())
}

fn practise(context: &Context, live: &mut LiveGame) -> Result<()> {
    let manifest = live.game.manifest();
    // The game keeps the rules that it began with, whatever the script says now.
    let mut options = live.save.options.clone();
    options.extend(live.save.current.rules.clone());
    options.retain(|name, _| !manifest.chooses_deal(name));
    let asked = Practice { game: &live.game, origin: Some(&live.save.origin), options: &options, anew: false };
    let progress = practice::practise(context, &asked, &|_| {})?;
    live.news.notices.push(practice::describe(&progress, live.game.phrases()));
    Ok(())
}

/// Gives one of the settings on the sheet a new value. A new value for a rule begins a new game.
fn choose(context: &Context, live: &mut LiveGame, name: &str, value: &str) -> Result<()> {
    const LONGEST_NAME: usize = 30;
    if let Some(side) = name.strip_prefix(NAME_PREFIX) {
        live.save.names.insert(side.into(), value.chars().take(LONGEST_NAME).collect());
        live.save.names.retain(|_, name| !name.is_empty());
        return Ok(());
    }
    live.news.choices.push((name.into(), value.into()));
    // A preset takes the place of the single options that were chosen before it.
    if name == PRESET {
        let manifest = live.game.manifest();
        let overridden = manifest.options.keys().filter(|option| manifest.is_in_a_preset(option));
        live.news.choices.extend(overridden.map(|option| (option.clone(), String::new())));
    }
    let mut settings = Settings::default();
    match name {
        THEME => settings.theme = Some(value.into()),
        LANGUAGE => settings.language = Some(value.into()),
        _ => settings.options.push(format!("{name}={value}")),
    }
    let options = live.game.manifest().parse_options(&settings.options)?;
    let manifest = live.game.manifest();
    let keeps_game =
        |name: &String| manifest.is_any_time(name) && !shows_other_secrets(manifest, &live.save, &options, name);
    if options.keys().all(keeps_game) {
        configure(context, live, &settings)
    } else {
        deal_again(context, live, options, Dealing::Random)
    }
}

/// Whether the option `name` of `changed` would move a person to another side in a game with secrets. They would then
/// see that side's secrets, so the change needs a new game.
fn shows_other_secrets(manifest: &Manifest, save: &Save, changed: &Values, name: &str) -> bool {
    let moves_people = is_seat_option(manifest, name) && name != "strength";
    manifest.has_secrets() && moves_people && save.options.get(name) != changed.get(name)
}

fn hint(context: &Context, live: &mut LiveGame) -> Result<()> {
    require_playing(live.position.as_ref())?;
    secrets::require_seated(live)?;
    live.news.advice = Some(computer::advise(live.position.as_ref(), &context.limit.start())?);
    live.save.helped.insert(Help::Hint);
    Ok(())
}

/// Switches a game that came from another home to the user's own script of the same name, if they have one. While the
/// script that the game carries has new rules to adopt, the game stays with that script.
fn adopt_own_script(context: &Context, live: &mut LiveGame) -> Result<()> {
    let save = &live.save;
    let has_new_rules = live.game.substitution().is_none() && !save.changed_rules(live.game.manifest()).is_empty();
    if has_new_rules || !context.library.has_game(&save.game) {
        return Ok(());
    }
    let own = context.load(&save.game, &save.appearance, None)?;
    if !own.origin().files.is_empty() {
        live.game = own;
        live.set_position(live.save.current.clone())?;
        live.note_scripts();
    }
    Ok(())
}

/// Changes the settings that may change in mid-game: the language, the theme, and options such as the opponent.
fn configure(context: &Context, live: &mut LiveGame, settings: &Settings) -> Result<()> {
    let save = &mut live.save;
    live.game = start::load_with(context, &save.game, save.appearance.clone(), Some(&save.origin), settings)?;
    let manifest = live.game.manifest();
    let options = manifest.parse_options(&settings.options)?;
    if let Some(rule) = options.keys().find(|name| !manifest.is_any_time(name)) {
        return Err(Code::BadOption.because(format!("{rule} is a rule, and so needs a new game")));
    }
    if let Some(name) = options.keys().find(|name| shows_other_secrets(manifest, save, &options, name)) {
        return Err(Code::BadOption.because(format!("each side has secrets, so changing {name} needs a new game")));
    }
    let changes_seats =
        options.iter().any(|(name, new)| is_seat_option(manifest, name) && save.options.get(name) != Some(new));
    if changes_seats && save.cursor > 0 {
        save.helped.insert(Help::Computer);
    }
    save.options.extend(options);
    seats::require_valid(manifest, &save.options)?;
    save.appearance = live.game.appearance().clone();
    save.has_chosen_theme |= settings.theme.is_some();
    save.history = settings.history.unwrap_or(save.history);
    live.set_position(live.save.current.clone())?;
    live.end_turn()
}
