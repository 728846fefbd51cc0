//! Which sheets of earlier turns a window must remove and add.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::cells::{Sheet, legal_name};
use super::drawn_cells::DrawnCells;
use super::guide::Guide;
use super::history_sums::{self, Change};
use super::patch::Patch;
use super::raw::RawSheet;
use crate::error::Result;

#[derive(Deserialize)]
pub struct ShownSheet {
    pub name: String,
    pub cells: Vec<Vec<String>>,
}

#[derive(Serialize)]
pub struct HistoryChange {
    pub remove: Vec<String>,
    pub add: Vec<NewSheet>,
}

#[derive(Serialize)]
pub struct NewSheet {
    pub name: String,
    /// The earlier turn's sheet that this one follows, or none if it follows the board.
    pub after: Option<String>,
    pub paint: Patch,
}

/// The sums on a sheet cover only its texts, so `earlier` gives the sheets as they were drawn, with their colours.
pub fn changes(
    shown: &[ShownSheet],
    earlier: Vec<(String, Sheet)>,
    wanted: Vec<(String, Sheet)>,
) -> Result<HistoryChange> {
    let with_guides = |(name, mut sheet): (String, Sheet)| {
        history_sums::add_to(&mut sheet);
        (legal_name(&name), sheet)
    };
    let [earlier, wanted]: [Vec<_>; 2] = [earlier, wanted].map(|sheets| sheets.into_iter().map(with_guides).collect());
    let [before, after]: [HashMap<_, _>; 2] =
        [&earlier, &wanted].map(|sheets| sheets.iter().map(|(name, sheet)| (name, DrawnCells::of(sheet))).collect());
    let (mut remove, mut staying) = (Vec::new(), Vec::new());
    for shown in shown {
        let (name, sheet) = (&shown.name, RawSheet::from_rows(&shown.name, &shown.cells)?);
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
    let add = missing.map(|((name, sheet), after)| NewSheet { name: name.clone(), after, paint: Patch::whole(sheet) });
    Ok(HistoryChange { remove, add: add.collect() })
}
