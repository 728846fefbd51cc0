//! `cellplay play`: opens a workbook and plays its marks at every save.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::app::App;
use super::args::{Output, Search, Start};
use super::report::{Report, print_error};
use super::{addin, process, turn};
use crate::error::{Code, Error, Remedy, Result};
use crate::frontends::launch;
use crate::frontends::wording::shell_word;
use crate::game::{Command, Input, Library};
use crate::session::{self, Context, HowToPlay, Step};
use crate::sheet;
use crate::store::disk::has_extension;
use crate::store::game_file::GameFile;
use crate::store::location::{Location, READ_ONLY_FORMATS, WRITTEN_FORMATS};
use crate::store::writing::{self, Destination, Overwrite, Written};

/// Polling a few files costs next to nothing, and works on network drives too, where change events do not.
const POLL_EVERY: Duration = Duration::from_millis(60);
/// For how many polls a file may be unreadable before that is reported: it may be half written.
const RETRIES: u32 = 50;

/// A file as it was last seen.
#[derive(Default)]
struct Polled {
    modified_and_size: Option<(SystemTime, u64)>,
    /// The polls since it changed, until that change has been played.
    waited: Option<u32>,
}

struct Watcher<'a> {
    app: &'a App,
    context: Context<'a>,
    main_file: PathBuf,
    how: HowToPlay,
    files: HashMap<PathBuf, Polled>,
    /// The checksum of our own last write, which is no save of the player's.
    written: u32,
}

pub fn play(app: &App, game_or_file: &Path, start: &Start, output: &Output) -> Result<Report> {
    let name = game_or_file.to_string_lossy();
    let is_file = has_extension(game_or_file, &[WRITTEN_FORMATS, READ_ONLY_FORMATS].concat())
        || (game_or_file.is_file() && !app.scripts.has_game(&name));
    if is_file && (output.output.is_some() || output.force || start.seed.is_some()) {
        return Err(Code::BadOption.because("-o, --force and --seed go with a game's name, not with a workbook"));
    }
    let main_file = Location::for_file(output.output.as_deref().unwrap_or(game_or_file)).path;
    let path = if is_file { game_or_file.to_owned() } else { main_file.clone() };
    let mut context = app.context(Search::default().limit());
    context.limit.budget.interrupted = process::interruption();
    let office = launch::has_display().then(|| addin::office_with_extension(&app.home)).flatten();
    // Only LibreOffice can reload, and Windows lets nobody replace an open file.
    let how = if office.is_some() { HowToPlay::Clicks } else { HowToPlay::Watched { reload: !cfg!(windows) } };
    let mut watcher = Watcher { app, context, main_file, how, files: HashMap::new(), written: 0 };
    watcher.poll();
    watcher.files.values_mut().for_each(|file| file.waited = None);

    let written = if is_file || (path.exists() && !output.force) {
        watcher.resume(&path, (!is_file).then_some(&name), start)?
    } else {
        let step = session::start(&watcher.context, &start.setup(&app.home, &name))?;
        watcher.write(step, Destination { path: Some(&path), ..turn::destination(None, output) })?
    };
    if let Some(office) = office {
        launch::launch(&written.path, office.soffice.to_str()).map_err(|advice| Code::Addin.because(advice))?;
        watcher.say([format!("Play {} in LibreOffice. It is saved whenever you pause.", written.path.display())])?;
        return Ok(Report::none());
    }
    watcher.say(launch::still_open(&written.path).or_else(|| launch::workbook(&written.path).err()))?;
    watcher.say([format!("Watching {}. Mark a cell there and save; Ctrl+C here ends.", written.path.display())])?;
    watcher.say(["To play by clicks, with no saving or reloading: cellplay addin install".into()])?;
    watcher.watch()
}

fn needs_answer(file: &GameFile) -> bool {
    file.has_input() || file.entries.is_err()
}

/// The file that was saved last wins over marks in the one that it replaces.
fn from_file(file: &GameFile) -> Destination<'_> {
    Destination { source: Some(file), overwrite: Overwrite::Marks, ..Destination::default() }
}

impl Watcher<'_> {
    fn resume(&mut self, path: &Path, game_name: Option<&str>, start: &Start) -> Result<Written> {
        let file = GameFile::open(path)?;
        if game_name.is_some_and(|name| name != file.save.game) || start.seed.is_some() {
            return Err(Code::FileExists
                .because("the file holds a game already")
                .in_file(path)
                .remedy(Remedy::Overwrite));
        }
        let mut file = file.marked_elsewhere().unwrap_or(file);
        file.require_fresh()?;
        let configure = Input::Command(Command::Configure(start.look.settings()));
        let step = session::step(&self.context, &file.save, &[configure]).map_err(|error| match error.code {
            Code::BadOption => error.in_file(path).remedy(Remedy::Overwrite),
            _ => error,
        })?;
        if needs_answer(&file) {
            file.save = step.save;
            return self.take_turn(&file);
        }
        let written = self.write(step, from_file(&file))?;
        let afresh = if game_name.is_some() { ", or run this again with --force" } else { "" };
        let is_over = self.context.position(&written.save)?.is_over()?;
        self.say(is_over.then(|| format!("This game is over. For another, choose new on the sheet{afresh}.")))?;
        Ok(written)
    }

    fn watch(mut self) -> Result<Report> {
        let may_pass = |error: &Error| {
            matches!(error.code, Code::EmptyFile | Code::DamagedFile | Code::Io | Code::ChangedMeanwhile)
        };
        while !self.context.limit.budget.is_interrupted() {
            std::thread::sleep(POLL_EVERY);
            for (path, waited) in self.poll() {
                let outcome = self.on_save(&path);
                if !outcome.as_ref().is_err_and(may_pass) || waited >= RETRIES {
                    self.files.entry(path).or_default().waited = None;
                    outcome.unwrap_or_else(|error| print_error(&error, self.app.json));
                }
            }
        }
        let _ = Location::for_file(&self.main_file).leave_sibling();
        let (file, word) = (Location::for_file(&self.main_file).current_file(), shell_word(&self.main_file));
        let report = Report::default().with("file", file.to_string_lossy());
        Ok(report.line(format!("\nThe game is in {}. To go on: cellplay play {word}", file.display())))
    }

    /// The files that have changed and then stayed the same for one poll, with how long each has waited.
    fn poll(&mut self) -> Vec<(PathBuf, u32)> {
        let own = [self.main_file.clone()].into_iter().chain(Location::for_file(&self.main_file).sibling());
        let mut ready = Vec::new();
        for path in own.flat_map(|path| [path.with_extension("ods"), path.with_extension("xls"), path]) {
            let now = path.metadata().ok().and_then(|found| Some((found.modified().ok()?, found.len())));
            let file = self.files.entry(path.clone()).or_default();
            if std::mem::replace(&mut file.modified_and_size, now) != now {
                file.waited = now.map(|_| 0);
            } else if let Some(waited) = &mut file.waited {
                *waited += 1;
                ready.push((path, *waited));
            }
        }
        ready
    }

    fn on_save(&mut self, path: &Path) -> Result<()> {
        let file = GameFile::open(path)?;
        if crc32fast::hash(&file.bytes) == self.written && file.require_fresh().is_ok() {
            return Ok(());
        }
        self.context.refresh();
        let written = if file.is_stale() {
            // The player forgot to reload. Their window goes among the backups, and the newer turn comes back.
            let latest = GameFile::read(&file.location.latest_copy(), file.location.clone())?;
            self.write(self.with_problem(&latest, "stale_window")?, Destination::restoring(&latest))?
        } else {
            file.require_fresh()?;
            if !needs_answer(&file) {
                return self.say([format!("{} was saved with no mark on the board.", path.display())]);
            }
            self.take_turn(&file)?
        };
        if written.path == path {
            return self
                .say([launch::still_open(path).unwrap_or_else(|| "Use File > Reload to see this turn.".into())]);
        }
        let opened = launch::still_open(&written.path).or_else(|| launch::workbook(&written.path).err());
        self.say(opened.into_iter().chain([format!("Close the window of {}.", path.display())]))
    }

    /// A refusal goes into the panel, with the marks as they were.
    fn take_turn(&mut self, file: &GameFile) -> Result<Written> {
        if file.entries.as_ref().is_err_and(|error| error.code == Code::BoardMoved) {
            return self.write(self.with_problem(file, "board_redrawn")?, from_file(file));
        }
        let entries = file.entries.clone()?.moved_back(&file.drawn);
        match sheet::play_entries(&self.context, &file.save, &file.drawn, &entries) {
            Ok(step) => self.write(step, from_file(file)),
            Err(refusal) => {
                // As text, it is printed with the panel.
                if self.app.json {
                    print_error(&refusal, true);
                }
                let step = Step::unchanged(&file.save, Some(refusal.on_sheet()));
                self.write(step, Destination { marks: Some(&entries), ..from_file(file) })
            }
        }
    }

    fn with_problem(&self, file: &GameFile, phrase: &str) -> Result<Step> {
        Ok(Step::unchanged(&file.save, Some(self.context.game(&file.save)?.phrases().plain(phrase))))
    }

    fn write(&mut self, step: Step, to: Destination) -> Result<Written> {
        let written = writing::write(&self.context, &self.app.home, step, to, &|_| self.how.clone())?;
        self.written = written.checksum;
        turn::describe(self.app, &self.context, &written)?.print(self.app.json).map(|()| written)
    }

    fn say(&self, lines: impl IntoIterator<Item = String>) -> Result<()> {
        let lines: Vec<String> = lines.into_iter().collect();
        if lines.is_empty() { Ok(()) } else { Report::default().remarks(lines).print(self.app.json) }
    }
}
