//! Finds the training that belongs to a script and its rules.

use std::borrow::Cow;

use crate::error::Result;
use crate::game::{Manifest, TrainingPlace, Values};
use crate::lua::loading::script::Script;
use crate::lua::state::State;

pub fn read(state: &State, place: TrainingPlace) -> Result<Option<Cow<'static, [u8]>>> {
    let host = &state.script.sandbox.context.host;
    match place {
        TrainingPlace::Home => Ok(host.training(&name_of(state))?.map(Cow::Owned)),
        TrainingPlace::BuiltIn => Ok(built_in(state)?.map(Cow::Borrowed)),
    }
}

pub fn keep(state: &State, file: &[u8]) -> Result<()> {
    state.script.sandbox.context.host.keep_training(&name_of(state), file)
}

/// A name that changes with the script's code and with the rules. A script that plays by a built-in game's code shares
/// that game's training.
fn name_of(state: &State) -> String {
    let script = &state.script;
    let mut sum = crc32fast::Hasher::new();
    let rules = rules_of_play(&script.manifest, &state.saved_rules);
    sum.update(serde_json::Value::from_iter(rules).to_string().as_bytes());
    if has_built_in_code(script) {
        return format!("{}-{:08x}", script.layers.names()[0], sum.finalize());
    }
    sum.update(&script.layers.logic.unwrap_or_default().to_le_bytes());
    format!("{}-{:08x}", script.name, sum.finalize())
}

fn built_in(state: &State) -> Result<Option<&'static [u8]>> {
    let script = &state.script;
    if !has_built_in_code(script) {
        return Ok(None);
    }
    let game = script.layers.names()[0];
    // A user's layer may have changed the values in `rules`, so the usual ones come from the built-in script itself.
    let has_user_layer = script.layers.sources.iter().any(|(_, source)| source.is_users);
    let original = if has_user_layer { Some(script.built_in(game)?) } else { None };
    let manifest = original.as_ref().map_or(&script.manifest, |game| game.manifest());
    let usual = manifest.rules_for(&Values::new());
    if rules_of_play(manifest, &state.saved_rules) != rules_of_play(manifest, &usual) {
        return Ok(None);
    }
    Ok(script.sandbox.context.host.built_in_training(game))
}

/// Whether the game has no function of the user's. Any function counts, since a network for points is added to what
/// `evaluate` returns.
fn has_built_in_code(script: &Script) -> bool {
    script.layers.logic.is_none()
}

/// The rules that bear on how to play well.
fn rules_of_play(manifest: &Manifest, rules: &Values) -> Values {
    let mut rules = rules.clone();
    rules.retain(|name, _| manifest.options.get(name).is_none_or(|option| !option.deal && !option.same_training));
    rules
}
