//! Serves a host that keeps a game open. Each request line holds an event, and its reply holds the effects.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value as Json;

use super::client::{self, Client};
use super::protocol::{bad_request, fields_of};
use crate::error::Result;
use crate::frontends::driver::{Driver, Watch};
use crate::frontends::wording;
use crate::midend::{Effect, Event, Opening, Pace};
use crate::session::Context;
use crate::store::game_file::GameFile;
use crate::store::home::Home;
use crate::store::location::Location;
use crate::store::writing;

/// The fields of a line that are for the driver, and not for the midend.
#[derive(Deserialize)]
struct Envelope {
    event: String,
    #[serde(default)]
    read_only: bool,
    file: Option<PathBuf>,
    #[serde(default)]
    save: Vec<String>,
    #[serde(default)]
    client: Client,
}

/// Returns the effects that the client is to carry out for an event.
pub fn answer<'a>(
    context: &'a Context<'a>,
    home: &'a Home,
    open_game: &mut Option<Driver<'a>>,
    line: &Json,
) -> Result<Vec<Effect>> {
    let envelope: Envelope = fields_of(line)?;
    let read_only = envelope.read_only;
    let file = client::local(envelope.file.as_deref());
    let event = if envelope.event == "open" {
        // The previous game is closed first, so that its unstored turns are not lost.
        if let Some(mut driver) = open_game.take() {
            driver.send(Event::Close);
        }
        *open_game = Some(open(context, home, envelope)?);
        Event::Wake
    } else {
        fields_of(line)?
    };
    let driver = open_game.as_mut().ok_or_else(|| bad_request("no game is open; send the event open first"))?;
    match event {
        Event::Saving { .. } => {
            expect_save(context, home, driver);
            driver.hide_own_writes();
        }
        Event::Saved => driver.note_saved_as(file),
        _ => {}
    }
    driver.midend.set_read_only(read_only);
    Ok(driver.send(event))
}

fn open<'a>(context: &'a Context<'a>, home: &'a Home, envelope: Envelope) -> Result<Driver<'a>> {
    let Envelope { file, save, client, .. } = envelope;
    let watch = match client {
        Client::Extension => Watch::ScriptsAndFile,
        Client::Macros => Watch::ScriptsOnEvents,
    };
    let errands = client.errands(context, home, file.as_deref());
    let mut driver = Driver::open(errands, client.host(file.as_deref(), Pace::Live), Opening::Workbook(save), watch)?;
    match client::require_fresh(driver.file(), driver.midend.save()) {
        // A turn was played elsewhere while the window was loading.
        Err(_) if watch == Watch::ScriptsAndFile && driver.file().is_some_and(has_latest_turn) => driver.reload_soon(),
        other => other?,
    }
    Ok(driver)
}

fn has_latest_turn(file: &Path) -> bool {
    GameFile::read(file, Location::for_file(file)).is_ok_and(|game| !game.is_stale())
}

/// Notes the turn that the spreadsheet program is about to save, so that `restore` knows it.
fn expect_save(context: &Context, home: &Home, driver: &Driver) {
    if let (Some(file), Some(save)) = (driver.file(), driver.midend.save()) {
        // A failure is ignored, since the window must be saved even if no copy can be kept beside its file.
        let _ = writing::expect_save(context, home, save, file, &wording::run_advance);
    }
}
