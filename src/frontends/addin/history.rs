//! The `history` request: brings the sheets of the earlier turns up to date before a window is saved.

use std::collections::HashMap;

use super::Host;
use super::protocol::{HistoryChange, NewSheet, Reply, Request, read_save};
use super::window::raw_sheet;
use crate::error::Result;
use crate::session::{Match, Save};
use crate::sheet::history_sums::{self, Change};
use crate::sheet::patch::Paint;
use crate::sheet::{DrawnCells, Guide, Sheet};
use crate::xlsx::export::legal_name;

pub fn update(host: &Host, request: &Request, save: Save) -> Result<Reply> {
    let mut game = host.resume(save)?;
    let wanted = sheets_of(&mut game)?;
    // The sums on a sheet cover only its texts, so its colours are known only from the save that it was drawn for.
    let earlier =
        request.since.as_deref().and_then(|lines| sheets_of(&mut host.resume(read_save(lines).ok()?).ok()?).ok());
    let imprints = |sheets: &[(String, Sheet)]| -> HashMap<String, DrawnCells> {
        sheets.iter().map(|(name, sheet)| (name.clone(), DrawnCells::of(sheet))).collect()
    };
    let (before, after) = (imprints(&earlier.unwrap_or_default()), imprints(&wanted));

    let (mut remove, mut staying) = (Vec::new(), Vec::new());
    for shown in &request.sheets {
        let (name, sheet) = (&shown.name, raw_sheet(&shown.name, &shown.cells)?);
        let is_outdated = match sheet.identity() {
            // A sheet that the player has written on is theirs.
            Some((corner, Guide::History(sums))) if history_sums::compare(&sums, &sheet) == Change::None => {
                let fresh = wanted.iter().find(|(wanted, _)| wanted == name).and_then(|(_, it)| it.cell(corner));
                fresh.is_none_or(|cell| Guide::parse(&cell.text) != Some(Guide::History(sums)))
                    || before.get(name) != after.get(name)
            }
            _ => false,
        };
        if is_outdated { remove.push(name.clone()) } else { staying.push(name.to_lowercase()) }
    }
    let previous = [None].into_iter().chain(wanted.iter().map(|(name, _)| Some(name.clone())));
    let missing = wanted.iter().zip(previous).filter(|((name, _), _)| !staying.contains(&name.to_lowercase()));
    let add = missing.map(|((name, sheet), after)| NewSheet { name: name.clone(), after, paint: Paint::whole(sheet) });
    let history = HistoryChange { remove, add: add.collect() };
    Ok(Reply { history: Some(history), save: Some(game.save.to_lines()?), ..Reply::default() })
}

fn sheets_of(game: &mut Match) -> Result<Vec<(String, Sheet)>> {
    let with_guides = |(name, mut sheet): (String, Sheet)| {
        history_sums::add_to(&mut sheet);
        (legal_name(&name), sheet)
    };
    Ok(game.history_sheets()?.into_iter().map(with_guides).collect())
}
