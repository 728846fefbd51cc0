//! Turns what the extension has read from a workbook into the fields of an event.

use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::error::Result;
use crate::frontends::serve::protocol::bad_request;
use crate::game::{Address, Area};
use crate::sheet::{WINDOW, rectangles};

/// A rectangle of filled cells. Each value is a text, a number, or null for an error.
#[derive(Deserialize)]
struct Block {
    area: Area,
    rows: Vec<Vec<Json>>,
}

/// Turns one of the extension's events into the form that `docs/serve.md` gives.
pub fn to_event(mut event: Json) -> Result<Json> {
    translate(&mut event)?;
    if let Some(workbook) = event.get_mut("workbook") {
        translate(workbook)?;
    }
    if let Some(Json::Array(sheets)) = event.get_mut("sheets") {
        sheets.iter_mut().try_for_each(translate)?;
    }
    Ok(event)
}

/// Replaces `blocks` with `cells`, and `visible` with the rows and columns that are hidden.
fn translate(object: &mut Json) -> Result<()> {
    let Some(fields) = object.as_object_mut() else { return Ok(()) };
    if let Some(blocks) = fields.remove("blocks") {
        let blocks: Vec<Block> = serde_json::from_value(blocks).map_err(bad_request)?;
        fields.insert("cells".into(), json!(rows_of_texts(&blocks)?));
    }
    if let Some(visible) = fields.remove("visible") {
        let visible: Vec<Area> = serde_json::from_value(visible).map_err(bad_request)?;
        let rows = WINDOW.rows().filter(|row| !visible.iter().any(|area| area.rows().contains(row)));
        let cols = WINDOW.cols().filter(|col| !visible.iter().any(|area| area.cols().contains(col)));
        fields.insert("hidden_rows".into(), json!(rectangles(rows.map(|row| Address::new(row, 0)))));
        fields.insert("hidden_columns".into(), json!(rectangles(cols.map(|col| Address::new(0, col)))));
    }
    Ok(())
}

fn rows_of_texts(blocks: &[Block]) -> Result<Vec<Vec<String>>> {
    let mut rows: Vec<Vec<String>> = Vec::new();
    for block in blocks {
        if !WINDOW.contains(block.area.last) {
            return Err(bad_request(format!("blocks: {} lies outside {WINDOW}", block.area)));
        }
        rows.resize(rows.len().max(block.area.last.row + 1), Vec::new());
        for (row, values) in block.area.rows().zip(&block.rows) {
            let texts = &mut rows[row];
            texts.resize(texts.len().max(block.area.last.col + 1), String::new());
            for (col, value) in block.area.cols().zip(values) {
                texts[col] = text_of(value);
            }
        }
    }
    Ok(rows)
}

fn text_of(value: &Json) -> String {
    match (value.as_str(), value.as_f64()) {
        (Some(text), _) => text.into(),
        // A spreadsheet shows 15 digits, so that 0.1 + 0.2 reads as 0.3.
        (_, Some(number)) => format!("{number:.14e}").parse().unwrap_or(number).to_string(),
        _ => "#ERROR".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_become_rows_of_texts() {
        let blocks = json!([
            { "area": "C1:D1", "rows": [[7.0, 0.1 + 0.2]] },
            { "area": "A1", "rows": [["x"]] },
            { "area": "B3", "rows": [[null]] },
        ]);
        let cells = json!([["x", "", "7", "0.3"], [], ["", "#ERROR"]]);
        assert_eq!(to_event(json!({ "blocks": blocks })).unwrap(), json!({ "cells": cells }));
        assert_eq!(to_event(json!({ "sheets": [{ "blocks": blocks }] })).unwrap()["sheets"][0]["cells"], cells);
        assert!(to_event(json!({ "blocks": [{ "area": "A1048576", "rows": [["x"]] }] })).is_err());
    }

    #[test]
    fn the_gaps_between_visible_areas_are_hidden() {
        let visible = ["A1:B4", "D1:ADT4", "A8:B2000", "D8:ADT2000"];
        let workbook = &to_event(json!({ "workbook": { "visible": visible } })).unwrap()["workbook"];
        assert_eq!(*workbook, json!({ "hidden_rows": ["A5:A7"], "hidden_columns": ["C1:C1"] }));
    }
}
