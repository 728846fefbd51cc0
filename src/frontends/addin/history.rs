//! The `history` request: brings the sheets of the earlier turns up to date before a window is saved.

use super::Host;
use super::protocol::{Reply, Request, read_save};
use crate::error::Result;
use crate::session::Save;
use crate::sheet::history;

pub fn update(host: &Host, request: &Request, save: Save) -> Result<Reply> {
    let mut game = host.resume(save)?;
    let earlier =
        request.since.as_deref().and_then(|lines| host.resume(read_save(lines).ok()?).ok()?.history_sheets().ok());
    let history = history::changes(&request.sheets, earlier.unwrap_or_default(), game.history_sheets()?)?;
    Ok(Reply { history: Some(history), save: Some(game.save.to_lines()?), ..Reply::default() })
}
