//! Gathers a game's phrases from its script and the language files.

use std::collections::{BTreeMap, HashMap};

use serde::Deserialize;

use super::sandbox::Sandbox;
use crate::error::Result;
use crate::game::{FALLBACK_LANGUAGE, Manifest, Phrases};

type PhraseTable = BTreeMap<String, String>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Language {
    text: PhraseTable,
    games: BTreeMap<String, PhraseTable>,
}

/// English stands in for whatever a language lacks, and for a language that this computer lacks.
pub fn phrases(sandbox: &Sandbox, game: &str, manifest: &Manifest, language: &str) -> Result<Phrases> {
    let host = &sandbox.context.host;
    let mut phrases = HashMap::from([("title".to_owned(), game.to_owned())]);
    for code in [FALLBACK_LANGUAGE].into_iter().chain((language != FALLBACK_LANGUAGE).then_some(language)) {
        let (versions, mut for_this_game) =
            (host.language(code)?, manifest.text.get(code).cloned().unwrap_or_default());
        for source in versions.built_in.iter().chain(&versions.user) {
            let mut file: Language = sandbox.data_from(source)?;
            if source.is_users() {
                let own = file.games.get(game).into_iter().flat_map(PhraseTable::keys);
                let known = || phrases.keys().chain(for_this_game.keys());
                source.check_keys("games", file.games.keys(), &host.game_names())?;
                source.check_keys("text", file.text.keys(), known())?;
                source.check_keys(&format!("games.{game}"), own, known())?;
            }
            phrases.extend(file.text);
            for_this_game.extend(file.games.remove(game).unwrap_or_default());
        }
        phrases.extend(for_this_game);
    }
    Ok(Phrases(phrases))
}
