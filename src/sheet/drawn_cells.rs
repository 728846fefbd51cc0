//! What was written to the sheet to mark. A mark is a difference from this, never from a fresh drawing.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::cells::{Placement, Sheet};
use super::guide::Guide;
use crate::game::{Address, Area, Color};

/// A cell's text, its fill, and a checksum of its whole format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Look(pub String, pub Option<Color>, pub u32);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DrawnCells {
    pub board: Placement,
    pub command: Option<Address>,
    pub choices: Vec<String>,
    /// The first is the bare page.
    looks: Vec<Look>,
    /// Indexes into `looks`. Guides are left out: they follow from the sizes.
    rows: Vec<Vec<usize>>,
    pub merges: Vec<Area>,
    pub heights: Vec<u32>,
    pub widths: Vec<u32>,
}

impl DrawnCells {
    pub fn of(sheet: &Sheet) -> Self {
        let sums: Vec<u32> = sheet
            .formats
            .iter()
            .map(|format| crc32fast::hash(&serde_json::to_vec(format).unwrap_or_default()))
            .collect();
        let mut looks = Vec::new();
        let mut known = HashMap::new();
        let mut look_id = |text, format: usize| {
            *known.entry((text, format)).or_insert_with(|| {
                looks.push(Look(String::from(text), sheet.formats[format].fill, sums[format]));
                looks.len() - 1
            })
        };
        look_id("", 0);
        let mut rows = Vec::new();
        for cells in &sheet.rows {
            let drawn = cells.iter().take_while(|cell| Guide::parse(&cell.text).is_none());
            rows.push(drawn.map(|cell| look_id(&cell.text, cell.format)).collect());
        }
        let Sheet { board, command, choices, merges, heights, widths, .. } = sheet;
        let (choices, merges, heights, widths) = (choices.clone(), merges.clone(), heights.clone(), widths.clone());
        Self { board: *board, command: *command, choices, looks, rows, merges, heights, widths }
    }

    pub fn look(&self, at: Address) -> Option<&Look> {
        self.looks.get(self.rows.get(at.row).and_then(|row| row.get(at.col)).copied().unwrap_or(0))
    }

    pub fn text(&self, at: Address) -> &str {
        self.look(at).map_or("", |look| &look.0)
    }

    pub fn fill(&self, at: Address) -> Option<Color> {
        self.look(at)?.1
    }

    /// Everything that was laid out, with the guides in its last row and column.
    pub fn extent(&self) -> Area {
        Area::sized(Address::default(), self.heights.len(), self.widths.len())
    }

    /// Checks the sizes, which bound the work of reading a sheet against this.
    pub fn is_sound(&self) -> bool {
        let extent = self.extent();
        extent.last.row < 1000 && extent.last.col < 400 && extent.contains(self.board.area.last)
    }
}
