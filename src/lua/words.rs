//! A game's text in one language.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Display;

use mlua::Value;
use serde::Deserialize;

use super::FALLBACK_LANGUAGE;
use super::library::ScriptKind;
use super::manifest::Manifest;
use super::sandbox::Sandbox;
use crate::error::Result;
use crate::store::home::Home;

type PhraseTable = BTreeMap<String, String>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Language {
    text: PhraseTable,
    games: BTreeMap<String, PhraseTable>,
}

pub struct Phrases(HashMap<String, String>);

impl Phrases {
    /// English stands in for whatever a language lacks, and for a language that this computer lacks.
    pub(super) fn gather(
        sandbox: &Sandbox,
        home: &Home,
        game: &str,
        manifest: &Manifest,
        language: &str,
    ) -> Result<Self> {
        let mut phrases = HashMap::from([("title".to_owned(), game.to_owned())]);
        for code in [FALLBACK_LANGUAGE].into_iter().chain((language != FALLBACK_LANGUAGE).then_some(language)) {
            let own = ScriptKind::Languages
                .user_file(home, code)
                .map(|_| ScriptKind::Languages.read(home, code))
                .transpose()?;
            let mut for_this_game = manifest.text.get(code).cloned().unwrap_or_default();
            for source in ScriptKind::Languages.built_in_source(code).into_iter().chain(own) {
                let mut file: Language = sandbox.read(&source, "", Value::Table(sandbox.table_from(&source)?))?;
                if source.path.is_some() {
                    let (games, own) =
                        (ScriptKind::Games.names(home), file.games.get(game).into_iter().flat_map(PhraseTable::keys));
                    let known = || phrases.keys().chain(for_this_game.keys()).map(String::as_str).collect();
                    source.check_keys("games", file.games.keys(), games.iter().map(String::as_str).collect())?;
                    source.check_keys("text", file.text.keys(), known())?;
                    source.check_keys(&format!("games.{game}"), own, known())?;
                }
                phrases.extend(file.text);
                for_this_game.extend(file.games.remove(game).unwrap_or_default());
            }
            phrases.extend(for_this_game);
        }
        Ok(Self(phrases))
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    pub(super) fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// The phrase with `{1}`, `{2}` and so on filled in. A key without a phrase stands for itself.
    pub fn say(&self, key: &str, values: &[&dyn Display]) -> String {
        let mut pieces = self.0.get(key).map_or(key, String::as_str).split('{');
        let mut said = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let filled = piece.split_once('}').and_then(|(number, rest)| {
                Some(format!("{}{rest}", values.get(number.parse::<usize>().ok()?.checked_sub(1)?)?))
            });
            said += &filled.unwrap_or_else(|| format!("{{{piece}"));
        }
        said
    }

    pub fn plain(&self, key: &str) -> String {
        self.say(key, &[])
    }

    /// The sentence that follows every answer of the computer's.
    pub fn certainty(&self, is_exact: bool) -> String {
        self.plain(if is_exact { "is_exact" } else { "is_estimate" })
    }
}
