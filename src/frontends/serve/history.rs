//! The `history` request: brings the sheets of the earlier turns up to date before a window is saved.

use super::protocol::{Reply, Request, read_save};
use crate::error::Result;
use crate::session::Context;
use crate::sheet::history;
use crate::store::render::history_sheets;
use crate::store::saved_game::SavedGame;

pub fn answer(context: &Context, request: &Request, shown: &SavedGame) -> Result<Reply> {
    let since = request.since.as_deref().and_then(|lines| read_save(lines).ok());
    let earlier = since.and_then(|since| history_sheets(context, &since.save).ok()).unwrap_or_default();
    let changes = history::changes(&request.sheets, earlier, history_sheets(context, &shown.save)?)?;
    Ok(Reply { history: Some(changes), save: Some(request.save.clone()), ..Reply::default() })
}
