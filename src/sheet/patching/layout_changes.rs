//! The merges, sizes, drop-down lists and settings that differ between the sheet and the new drawing.

use std::collections::{BTreeMap, BTreeSet};

use super::comparison::Comparison;
use super::patch::{self, FileDetails, List, Lists, Patch, TintedPage};
use crate::game::Area;
use crate::sheet::cells::{BARE_PAGE, PLAIN_HEIGHT, PLAIN_WIDTH, TINTED_COLUMNS};
use crate::sheet::grid::Dimension;

pub fn add_to(patch: &mut Patch, comparison: &Comparison) {
    let before = comparison.old.drawn;
    let after = comparison.after;
    add_merges(patch, comparison);
    patch.heights = patch::sizes(Dimension::Rows, changed_sizes(comparison, Dimension::Rows));
    patch.widths = patch::sizes(Dimension::Columns, changed_sizes(comparison, Dimension::Columns));
    patch.lists = changed_lists(comparison);
    patch.zoom = after.site.zoom.filter(|_| before.board != after.board && before.site.zoom != after.site.zoom);
    if before.site.hides_headings != after.site.hides_headings {
        patch.headings = Some(!after.site.hides_headings);
    }
    patch.for_file = file_details(comparison);
}

fn add_merges(patch: &mut Patch, comparison: &Comparison) {
    let Comparison { old, after, .. } = comparison;
    let old_merges: BTreeSet<Area> = old.drawn.merges.iter().filter_map(|area| old.located.area(*area)).collect();
    let new_merges: Vec<Area> = after.merges.iter().filter_map(|area| after.site.grid.area(*area)).collect();
    let mut staying = BTreeSet::new();
    if comparison.is_settled() {
        staying.extend(new_merges.iter().copied().filter(|area| old_merges.contains(area)));
    }
    patch.unmerge = old_merges.difference(&staying).copied().collect();
    patch.merge = new_merges.into_iter().filter(|area| !staying.contains(area)).collect();
}

/// The new size in pixels of each line whose size we change. A line that the player has resized keeps its size until we
/// change that line.
fn changed_sizes(comparison: &Comparison, dimension: Dimension) -> BTreeMap<usize, u32> {
    let Comparison { old, after, .. } = comparison;
    let plain = match dimension {
        Dimension::Rows => PLAIN_HEIGHT,
        Dimension::Columns => PLAIN_WIDTH,
    };
    let old_sizes = by_place(old.drawn.sizes(dimension), |line| old.located.axis(dimension).get(line));
    let new_sizes = by_place(after.sizes(dimension), |line| after.site.grid.lines(dimension).get(line));
    let new_size = |at: usize| new_sizes.get(&at).copied().unwrap_or(plain);

    let mut changed = BTreeMap::new();
    for at in old_sizes.keys().chain(new_sizes.keys()) {
        if !comparison.is_intact() || old_sizes.get(at) != new_sizes.get(at) {
            changed.insert(*at, new_size(*at));
        }
    }
    // Setting a size would unhide a line that the player has hidden, so this is done only for the board's lines.
    let hidden = comparison.claims.hidden_lines(dimension);
    let board = dimension.lines(after.board_on_sheet());
    changed.retain(|at, _| board.contains(at) || !hidden.iter().any(|lines| lines.contains(at)));

    // Some tools shift the guides' texts, and leave the hidden line where it was. Then either line may be hidden.
    let stored_corner = old.drawn.site.corner;
    let were_hidden = [old.located.corner.unwrap_or(stored_corner), stored_corner].map(|at| dimension.line(at));
    let to_hide = dimension.line(after.site.corner);
    if !comparison.is_intact() || were_hidden != [to_hide; 2] {
        changed.extend(were_hidden.map(|at| (at, new_size(at))));
        changed.insert(to_hide, 0);
    }
    changed
}

/// The sizes of a drawing's lines, keyed by the line of the sheet that `place` maps each to.
fn by_place(sizes: &[u32], place: impl Fn(usize) -> Option<usize>) -> BTreeMap<usize, u32> {
    sizes.iter().enumerate().filter_map(|(line, pixels)| Some((place(line)?, *pixels))).collect()
}

fn changed_lists(comparison: &Comparison) -> Option<Lists> {
    let Comparison { old, after, .. } = comparison;
    let old_lists = old.drawn.lists();
    let new_lists = after.lists();
    if comparison.is_settled() && old_lists == new_lists {
        return None;
    }
    let placed = |(own, choices)| Some(List { at: after.site.grid.cell(own)?, choices });
    Some(Lists {
        clear: old_lists.into_keys().filter_map(|own| old.located.cell(own)).collect(),
        add: new_lists.into_iter().filter_map(placed).collect(),
    })
}

fn file_details(comparison: &Comparison) -> FileDetails {
    let Comparison { old, sheet, after, .. } = comparison;
    let has_new_page = comparison.has_new_page();
    let has_new_gridlines = old.drawn.site.gridlines.map_or(has_new_page, |shown| shown != sheet.gridlines);
    let after_drawing = after.site.grid.cols.get(after.widths.len()).unwrap_or_default();
    FileDetails {
        page: Some(TintedPage { format: sheet.formats[BARE_PAGE].clone(), columns: after_drawing + TINTED_COLUMNS }),
        has_new_page,
        gridlines: has_new_gridlines.then_some(sheet.gridlines),
        old_zoom: old.drawn.site.zoom,
        old_commands: old.drawn.choices.clone(),
        focus: after.site.grid.cell(sheet.focus).unwrap_or_default(),
    }
}
