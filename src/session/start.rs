//! New games.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::context::Context;
use super::inputs::transcript;
use super::live_game::{LiveGame, Step};
use super::saving::save::{DataSheet, Help, Save, TurnLog};
use super::turns::seats::{self, is_seat_option};
use super::turns::{daily, scores};
use crate::error::{Code, Result};
use crate::game::{Appearance, Game, HistoryLength, Manifest, Origin, PRESET, Position, Settings, Status, Values};

/// What a new game is made from.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    pub game: String,
    pub seed: Option<u64>,
    pub settings: Settings,
}

/// Where a new game's deal comes from.
#[derive(Clone, Copy)]
pub enum Dealing {
    Random,
    Seed(u64),
    Daily,
}

pub fn start(context: &Context, setup: &Setup) -> Result<Step> {
    start_by(context, setup, setup.seed.map_or(Dealing::Random, Dealing::Seed))
}

/// Starts today's deal.
pub fn start_daily(context: &Context, setup: &Setup) -> Result<Step> {
    start_by(context, setup, Dealing::Daily)
}

fn start_by(context: &Context, Setup { game, settings, .. }: &Setup, dealing: Dealing) -> Result<Step> {
    let mut game = load_with(context, game, Appearance::default(), None, settings)?;
    let options = game.manifest().parse_options(&settings.options)?;
    if settings.theme.is_none() {
        game = in_usual_theme(context, game, &options, None)?;
    }
    let mut live = deal(context, game, options, dealing, settings.history.unwrap_or_default())?;
    live.save.has_chosen_theme = settings.theme.is_some();
    live.close()
}

/// The same game, in the theme that goes with these options.
fn in_usual_theme(
    context: &Context,
    game: Rc<dyn Game>,
    options: &Values,
    origin: Option<&Origin>,
) -> Result<Rc<dyn Game>> {
    let theme = game.manifest().usual_theme(options).to_owned();
    context.load(game.name(), &Appearance { theme, ..game.appearance().clone() }, origin)
}

/// Loads a game in the language and theme that the settings ask for, which must exist.
pub fn load_with(
    context: &Context,
    name: &str,
    usual: Appearance,
    origin: Option<&Origin>,
    settings: &Settings,
) -> Result<Rc<dyn Game>> {
    if let Some(theme) = &settings.theme {
        context.library.require_theme(theme)?;
    }
    let game = context.load(name, &settings.applied_to(usual), origin)?;
    if let Some(language) = &settings.language {
        context.library.require_language(game.as_ref(), language)?;
    }
    Ok(game)
}

/// Whether the game has been won, and its state names the level of the next game.
pub fn leads_on(save: &Save, position: &dyn Position) -> Result<bool> {
    let mut fields = position.game().manifest().options.values().filter_map(|option| option.carry.as_ref());
    Ok(fields.any(|field| save.current.state.get(field).is_some()) && position.outcome()?.status == Status::Won)
}

/// A new deal for the players of `old`. It has the options of `old`, except where `changed` has others.
pub fn deal_again(context: &Context, old: &Save, changed: Values, dealing: Dealing) -> Result<LiveGame> {
    // If a substitute script was playing the old game, the new game belongs to that script and drops the old origin.
    let origin = context.game(old)?.substitution().is_none().then_some(&old.origin);
    let game = context.load(&old.game, &old.appearance, origin)?;
    let manifest = game.manifest();
    let mut options = options_after(old, manifest);
    options.retain(|name, _| !manifest.chooses_deal(name));
    // A newly chosen preset removes the single options that would override it.
    options.retain(|name, _| !changed.contains_key(PRESET) || !manifest.is_in_a_preset(name));
    options.extend(changed);
    let has_usual_theme = !old.has_chosen_theme && old.appearance.theme == manifest.usual_theme(&old.options);
    let game = if has_usual_theme { in_usual_theme(context, game, &options, origin)? } else { game };
    let mut live = deal(context, game, options, dealing, old.history)?;
    live.save.has_chosen_theme = old.has_chosen_theme;
    live.save.names.clone_from(&old.names);
    if old.data_sheet != DataSheet::None {
        scores::keep_scores(context, &mut live.save)?;
        live.save.data_sheet = old.data_sheet;
    }
    Ok(live)
}

/// The options of `old`, plus the options that its deal implied and the options that carry over to the next game.
fn options_after(old: &Save, manifest: &Manifest) -> Values {
    let mut options = old.options.clone();
    let chosen = old.options.keys().filter_map(|name| manifest.options.get(name));
    for (name, field) in chosen.flat_map(|option| &option.implies) {
        if let Some(value) = old.snapshots.get(&0).and_then(|dealt| dealt.state.get(field)) {
            options.insert(name.clone(), value.clone());
        }
    }
    for (name, option) in &manifest.options {
        let carried = option.carry.as_ref().and_then(|field| old.current.state.get(field));
        if let Some(value) = carried.filter(|value| option.allows(value)) {
            options.insert(name.clone(), value.clone());
        }
    }
    options
}

fn deal(
    context: &Context,
    game: Rc<dyn Game>,
    mut options: Values,
    dealing: Dealing,
    history: HistoryLength,
) -> Result<LiveGame> {
    let manifest = game.manifest();
    // The seats are stored in full, so that editing the script cannot hand a side to the computer in mid-game.
    options.extend(manifest.resolve(&options).into_iter().filter(|(name, _)| is_seat_option(manifest, name)));
    seats::require_valid(manifest, &options)?;
    transcript::tidy(manifest, &mut options);
    let mut day = None;
    let seed = match dealing {
        Dealing::Random => (context.random)(),
        Dealing::Seed(seed) => seed,
        Dealing::Daily => daily::seed(game.as_ref(), *day.insert(daily::today(context, game.as_ref())?)),
    };
    if let Some(name) = options.keys().find(|name| day.is_some() && manifest.chooses_deal(name)) {
        return Err(Code::BadOption.because(format!("{name} chooses the deal, so it does not go with the daily one")));
    }
    let dealt = game.clone().start(&options, seed)?.snapshot()?;
    let seed_matters = matches!(dealing, Dealing::Seed(_)) && (dealt.random != seed || manifest.has_hidden_state());
    let is_chosen = seed_matters || options.keys().any(|name| manifest.chooses_deal(name));
    let save = Save {
        game: game.name().into(),
        id: context.new_game_id(),
        revision: 0,
        seed: seed.to_string(),
        options,
        appearance: game.appearance().clone(),
        has_chosen_theme: false,
        history,
        script: game.fingerprint(),
        origin: game.origin().clone(),
        edited_logic: None,
        turns: TurnLog::default(),
        cursor: 0,
        opening: 0,
        undone: Vec::new(),
        snapshots: BTreeMap::from([(0, dealt.clone())]),
        checkpoint: None,
        run_ends: BTreeMap::new(),
        unfinished: None,
        current: dealt,
        selection: Vec::new(),
        helped: is_chosen.then_some(Help::Deal).into_iter().collect(),
        attempt: 0,
        milliseconds: manifest.clock.then_some(0),
        names: BTreeMap::new(),
        owners: BTreeMap::new(),
        last_visit: None,
        seated: None,
        seats_taken_over: 0,
        daily: day,
        data_sheet: DataSheet::None,
    };
    let mut live = LiveGame::open(game, save)?;
    transcript::play(&mut live)?;
    if day.is_some() {
        daily::play_opening(&mut live)?;
    }
    // A game that a transcript finished is not the player's result.
    live.results.clear();
    live.end_turn()?;
    live.save.opening = live.save.cursor;
    live.save.snapshots.insert(live.save.cursor, live.save.current.clone());
    Ok(live)
}
