//! How the page keeps a game in its home. `docs/web.md` describes the format.

use chrono::{DateTime, FixedOffset};
use serde::{Deserialize, Serialize};

use crate::error::{Code, Result};
use crate::home::Storage;
use crate::session::{Context, Save, encoding};

const VERSION: u32 = 1;

/// A save, with what the list of games says of it.
#[derive(Serialize, Deserialize)]
pub struct KeptGame {
    version: u32,
    pub game: String,
    pub turn: usize,
    pub is_over: bool,
    /// Nothing has been played, so it is kept only for a reload and is not listed.
    pub is_untouched: bool,
    pub is_unfinished: bool,
    pub changed: Option<DateTime<FixedOffset>>,
    pub workbook: Option<KeptWorkbook>,
    /// The lines of a workbook's hidden sheet, without drawn cells.
    save: Vec<String>,
}

/// The workbook that a game came in. It has the player's own things, and stays as it was opened.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct KeptWorkbook {
    /// The name of the player's file.
    pub name: String,
    /// Its name in the home's folder `workbooks`.
    pub copy: String,
}

impl KeptGame {
    pub fn of(context: &Context, save: &Save, workbook: Option<KeptWorkbook>) -> Result<Self> {
        Ok(Self {
            version: VERSION,
            game: save.game.clone(),
            turn: save.cursor,
            // A script that has stopped working must not keep its game from being stored.
            is_over: context.position(save).and_then(|position| position.is_over()).unwrap_or(false),
            is_untouched: save.is_untouched() && workbook.is_none(),
            is_unfinished: save.unfinished.is_some(),
            changed: (context.now)(),
            workbook,
            save: encoding::encode(save, &())?,
        })
    }

    pub fn read(home: &dyn Storage, key: &str) -> Result<Option<Self>> {
        home.read(&file_name(key))?.map(|bytes| Self::parse(&bytes)).transpose()
    }

    pub fn parse(bytes: &[u8]) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        if serde_json::from_slice::<Versioned>(bytes).is_ok_and(|found| found.version > VERSION) {
            return Err(Code::NewerSave.because("a newer cellplay stored this game; load the page again while online"));
        }
        serde_json::from_slice(bytes).map_err(encoding::damaged)
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        serde_json::to_vec(self).map_err(encoding::damaged)
    }

    pub fn save(&self) -> Result<Save> {
        save_in(self.save.iter().map(String::as_str))
    }

    /// Whether `save` is this game with the same turns or more, so that nothing is lost if it takes this one's place.
    pub fn is_continued_by(&self, save: &Save) -> bool {
        self.save().is_ok_and(|own| save.shows_turns_of(&own))
    }
}

impl KeptWorkbook {
    pub fn keep(context: &Context, home: &dyn Storage, name: String, bytes: &[u8]) -> Result<Self> {
        let workbook = Self { name, copy: format!("{:016x}", (context.random)()) };
        home.write(&workbook.file_name(), bytes)?;
        Ok(workbook)
    }

    pub fn bytes(&self, home: &dyn Storage) -> Result<Vec<u8>> {
        let missing = || Code::Io.because("this game's workbook is no longer stored here; open its file again");
        home.read(&self.file_name())?.ok_or_else(missing)
    }

    /// Removes the copy, unless some game still belongs to it.
    pub fn release(&self, home: &dyn Storage) -> Result<()> {
        let is_in_use = list(home).iter().any(|(_, kept)| kept.workbook.as_ref() == Some(self));
        if is_in_use { Ok(()) } else { home.remove(&self.file_name()) }
    }

    fn file_name(&self) -> String {
        format!("workbooks/{}", self.copy)
    }
}

/// Decodes a save that was encoded without drawn cells.
pub fn save_in<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> Result<Save> {
    let (save, ()) = encoding::decode(lines)?;
    save.ok_or_else(|| encoding::damaged("it holds no game"))
}

/// A game's key is its id. If two copies of a game have gone different ways, the second has a suffix.
pub fn file_name(key: &str) -> String {
    format!("games/{key}.json")
}

/// The key under which to keep a game that has come from elsewhere: that of an earlier copy of it, or a free one.
pub fn key_for(context: &Context, home: &dyn Storage, save: &Save) -> String {
    let earlier_copy =
        list(home).into_iter().find(|(key, kept)| key.starts_with(&save.id) && kept.is_continued_by(save));
    match earlier_copy {
        Some((key, _)) => key,
        None if home.info(&file_name(&save.id)).is_none() => save.id.clone(),
        None => format!("{}-{:08x}", save.id, (context.random)() as u32),
    }
}

/// Keeps a game that has no workbook, unless nothing has been played in it. Returns whether it was kept.
pub fn keep(context: &Context, home: &dyn Storage, save: &Save) -> Result<bool> {
    if save.is_untouched() {
        return Ok(false);
    }
    let key = key_for(context, home, save);
    // An earlier copy of the game may have come in a workbook, which stays with it.
    let workbook = KeptGame::read(home, &key)?.and_then(|earlier| earlier.workbook);
    home.write(&file_name(&key), &KeptGame::of(context, save, workbook)?.to_bytes()?)?;
    Ok(true)
}

/// Every game that can be read, with its key. The latest comes first.
pub fn list(home: &dyn Storage) -> Vec<(String, KeptGame)> {
    let mut games = Vec::new();
    for file in home.list("games") {
        if let Some(key) = file.strip_suffix(".json")
            && let Ok(Some(kept)) = KeptGame::read(home, key)
        {
            games.push((key.to_owned(), kept));
        }
    }
    games.sort_by_key(|(_, kept)| std::cmp::Reverse(kept.changed));
    games
}

pub fn forget(home: &dyn Storage, key: &str) -> Result<()> {
    let workbook = KeptGame::read(home, key)?.and_then(|kept| kept.workbook);
    home.remove(&file_name(key))?;
    workbook.map_or(Ok(()), |workbook| workbook.release(home))
}

/// Removes the deals of this game that were never played.
pub fn forget_untouched(home: &dyn Storage, game: &str) -> Result<()> {
    for (key, _) in list(home).iter().filter(|(_, kept)| kept.is_untouched && kept.game == game) {
        forget(home, key)?;
    }
    Ok(())
}
