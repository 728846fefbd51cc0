//! `cellplay play`: opens a workbook and plays its marks at every save.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, SystemTime};

use super::args::{Destination, Search, Start};
use super::report::{Report, print_error};
use super::{addin, launch, process, turn};
use crate::error::{Code, Error, Result};
use crate::session::{Match, SearchLimit};
use crate::store::backups::Store;
use crate::store::game_file::{GameFile, Output, Telling, Written, is_workbook_name, store_for};
use crate::store::home::Home;
use crate::store::library::ScriptKind;
use crate::text::shell_word;

/// Looking at a few files costs next to nothing, and works on network drives too, where change events do not.
const LOOK_EVERY: Duration = Duration::from_millis(60);
/// How many looks a file may stay unreadable before that is reported: it may be half written.
const PATIENCE: u32 = 50;

type Signature = Option<(SystemTime, u64)>;

struct Watcher<'a> {
    home: &'a Home,
    /// The name that the game goes by.
    name: PathBuf,
    pace: SearchLimit,
    json: bool,
    telling: Telling,
    /// Each file as it was last seen, and for how many looks it has waited to be played.
    seen: HashMap<PathBuf, (Signature, Option<u32>)>,
    own_checksum: u32,
}

pub fn play(home: &Home, game_or_file: &Path, start: &Start, to: &Destination, json: bool) -> Result<Report> {
    let name = game_or_file.to_string_lossy();
    let is_file = is_workbook_name(game_or_file) || (game_or_file.is_file() && !ScriptKind::Games.has(home, &name));
    let path = match (is_file, &to.output) {
        (true, None) if !to.force && start.seed.is_none() => game_or_file.to_owned(),
        (true, _) => {
            return Err(Code::BadOption.because("-o, --force and --seed go with a game's name, not with a workbook"));
        }
        (false, chosen) => store_for(chosen.as_deref().unwrap_or(game_or_file)).target,
    };
    let mut pace = Search::default().pace();
    pace.budget.interrupted = process::interruption();
    let office = launch::has_display().then(|| addin::office_with_extension(home)).flatten();
    let telling = if office.is_some() { Telling::Click } else { Telling::JustSave };
    let mut watcher =
        Watcher { home, name: store_for(&path).target, pace, json, telling, seen: HashMap::new(), own_checksum: 0 };
    watcher.look();
    watcher.seen.values_mut().for_each(|(_, waiting)| *waiting = None);

    let written = if is_file || (path.exists() && !to.force) {
        watcher.resume(&path, (!is_file).then_some(&name), start)?
    } else {
        let game = Match::begin(home, &start.setup(home, &name))?;
        watcher.write(game, Output { path: Some(&path), force: to.force, ..Output::default() })?
    };
    if let Some(office) = office {
        launch::with(Command::new(office.soffice), &written.path).map_err(|advice| Code::Addin.because(advice))?;
        watcher.say([format!("Play {} in LibreOffice. It is saved whenever you pause.", written.path.display())])?;
        return Ok(Report::none());
    }
    watcher.say(launch::still_open(&written.path).or_else(|| launch::workbook(&written.path).err()))?;
    watcher.say([format!("Watching {}. Mark a cell there and save; Ctrl+C here ends.", written.path.display())])?;
    watcher.say(["To play by clicks, with no saving or reloading: cellplay addin install".into()])?;
    watcher.watch()
}

fn needs_answer(file: &GameFile) -> bool {
    file.asks_for_something() || file.entries.is_err()
}

impl Watcher<'_> {
    fn resume(&mut self, path: &Path, game_name: Option<&str>, start: &Start) -> Result<Written> {
        let mut file = GameFile::open(path)?;
        if game_name.is_some_and(|name| name != file.save.game) || start.seed.is_some() {
            return Err(Code::FileExists.because("the file holds a game already").unless_forced(path));
        }
        if let Some(other) = file.marked_elsewhere() {
            file = other;
        }
        file.require_fresh()?;
        let mut game = Match::resume(self.home, file.save.clone())?;
        turn::restyle(&mut game, &start.look).map_err(|error| match error.code {
            Code::BadOption => error.unless_forced(path),
            _ => error,
        })?;
        if needs_answer(&file) {
            return self.take_turn(&file, game);
        }
        let is_over = game.position().is_over()?;
        let written = self.write(game, Output { source: Some(&file), ..Output::default() })?;
        let afresh = if game_name.is_some() { ", or run this again with --force" } else { "" };
        self.say(is_over.then(|| format!("This game is over. For another, choose new on the sheet{afresh}.")))?;
        Ok(written)
    }

    fn watch(mut self) -> Result<Report> {
        while !self.pace.budget.is_interrupted() {
            std::thread::sleep(LOOK_EVERY);
            for (path, waited) in self.look() {
                let outcome = self.on_save(&path);
                let may_pass = |error: &Error| {
                    matches!(error.code, Code::EmptyFile | Code::DamagedFile | Code::Io | Code::ChangedMeanwhile)
                };
                if outcome.as_ref().is_err_and(may_pass) && waited < PATIENCE {
                    continue;
                }
                self.seen.entry(path).and_modify(|(_, waiting)| *waiting = None);
                outcome.unwrap_or_else(|error| print_error(&error, self.json));
            }
        }
        let _ = Store::of(&self.name).tidy();
        let (holder, word) = (Store::of(&self.name).sibling().unwrap_or(self.name.clone()), shell_word(&self.name));
        let report = Report::default().with("file", holder.to_string_lossy());
        Ok(report.line(format!("\nThe game is in {}. To go on: cellplay play {word}", holder.display())))
    }

    /// The files that have changed and then stayed the same for one look, with how long each has waited.
    fn look(&mut self) -> Vec<(PathBuf, u32)> {
        let own = [Some(self.name.clone()), Store::of(&self.name).sibling()].into_iter().flatten();
        let mut ready = Vec::new();
        for path in own.flat_map(|path| [path.with_extension("ods"), path.with_extension("xls"), path]) {
            let now = path.metadata().ok().and_then(|found| Some((found.modified().ok()?, found.len())));
            let (signature, waiting) = self.seen.entry(path.clone()).or_default();
            if std::mem::replace(signature, now) != now {
                *waiting = now.map(|_| 0);
            } else if let Some(waited) = waiting {
                *waited += 1;
                ready.push((path, *waited));
            }
        }
        ready
    }

    fn on_save(&mut self, path: &Path) -> Result<()> {
        let file = GameFile::open(path)?;
        if file.checksum() == self.own_checksum && file.require_fresh().is_ok() {
            return Ok(());
        }
        let written = if file.is_stale() {
            // The player forgot to reload. Their window goes among the backups, and the newer turn comes back.
            let latest = GameFile::read(&file.store.latest(), file.store.clone())?;
            let mut game = Match::resume(self.home, latest.save.clone())?;
            game.problem = Some(game.words().plain("stale_window"));
            self.write(game, Output { source: Some(&latest), restores: true, ..Output::default() })?
        } else {
            file.require_fresh()?;
            if !needs_answer(&file) {
                return self.say([format!("{} was saved with no mark on the board.", path.display())]);
            }
            self.take_turn(&file, Match::resume(self.home, file.save.clone())?)?
        };
        if written.path == path {
            return self
                .say([launch::still_open(path).unwrap_or_else(|| "Use File > Reload to see this turn.".into())]);
        }
        let opened = launch::still_open(&written.path).or_else(|| launch::workbook(&written.path).err());
        self.say(opened.into_iter().chain([format!("Close the window of {}.", path.display())]))
    }

    /// A refusal goes into the panel, with the marks as they were.
    fn take_turn(&mut self, file: &GameFile, mut game: Match) -> Result<Written> {
        if file.entries.as_ref().is_err_and(|error| error.code == Code::BoardMoved) {
            // Nothing is lost: a file whose marks cannot be placed is kept beside the game.
            game.problem = Some(game.words().plain("board_redrawn"));
            return self.write(game, Output { source: Some(file), ..Output::default() });
        }
        let before = game.save.clone();
        let entries = file.entries.clone()?.moved_back(&before.imprint);
        match game.respond(&entries, &self.pace) {
            Ok(old_game) => self.write(game, Output { source: Some(file), old_game, ..Output::default() }),
            Err(refusal) => {
                // As text, it is printed with the panel.
                if self.json {
                    print_error(&refusal, true);
                }
                let mut game = Match::resume(self.home, before)?;
                game.problem = Some(refusal.message);
                self.write(game, Output { source: Some(file), entries: Some(&entries), ..Output::default() })
            }
        }
    }

    fn write(&mut self, mut game: Match, output: Output) -> Result<Written> {
        let written = Output { telling: self.telling, outranks_marks: true, ..output }.write(&mut game)?;
        self.own_checksum = written.checksum;
        turn::describe(game, &written.view, &written.path).remarks(written.remarks.clone()).print(self.json)?;
        Ok(written)
    }

    fn say(&self, lines: impl IntoIterator<Item = String>) -> Result<()> {
        let lines: Vec<String> = lines.into_iter().collect();
        if lines.is_empty() { Ok(()) } else { Report::default().remarks(lines).print(self.json) }
    }
}
