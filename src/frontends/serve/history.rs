//! The `history` request: brings the sheets of the earlier turns up to date before a window is saved.

use super::protocol::{Reply, Request};
use crate::error::Result;
use crate::session::Context;
use crate::sheet::history::{self, ShownSheet};
use crate::store::render::history_sheets;
use crate::store::saved_game::SavedGame;

pub fn answer(context: &Context, request: &Request, shown: &SavedGame) -> Result<Reply> {
    let sheets = request.sheets.iter().map(ShownSheet::to_raw).collect::<Result<Vec<_>>>()?;
    let changes = history::changes(&sheets, history_sheets(context, &shown.save)?);
    Ok(Reply { history: Some(changes), save: Some(request.save.clone()), ..Reply::default() })
}
