//! A view as the JSON that the page draws.

use std::time::Duration;

use serde::Serialize;
use serde_json::{Value as Json, json};

use crate::game::side_cells::{SideCells, Strip};
use crate::game::{Address, Board, Color, Control, ControlPlace, Page, Style};
use crate::midend::Shown;
use crate::sheet::{self, Size};

/// A finger that stays on a cell for this long makes a right-click.
const LONG_PRESS: Duration = Duration::from_millis(400);
/// A cell of this size gets a font of as many points as its text takes hundredths of the cell's height.
const MEASURING_CELL: Size = Size { wide: 133, high: 133 };

/// How a cell looks.
#[derive(PartialEq, Serialize)]
struct Look<'a> {
    text: &'a str,
    note: Option<&'a str>,
    /// What a screen reader says. Two cells may have the same text in different colours, but not the same symbol.
    symbol: Option<&'a str>,
    fill: Option<Color>,
    color: Color,
    outline: Option<Color>,
    edges: [Option<Color>; 4],
    bold: bool,
    font: Option<&'a str>,
    /// The text's height in percent of the cell's.
    size: u32,
}

/// The looks of one board. Most cells share a few, so a cell is sent as the number of its look.
struct Palette<'a> {
    page: &'a Page,
    styles: Vec<&'a Style>,
}

impl<'a> Palette<'a> {
    /// A board whose cells all differ must not take long, so only the latest styles are searched.
    const SEARCHED: usize = 64;

    fn number(&mut self, style: &'a Style) -> usize {
        let first = self.styles.len().saturating_sub(Self::SEARCHED);
        let known = self.styles[first..].iter().position(|known| std::ptr::eq(*known, style) || *known == style);
        known.map(|index| first + index).unwrap_or_else(|| {
            self.styles.push(style);
            self.styles.len() - 1
        })
    }

    fn strips(&mut self, strips: &'a [Strip]) -> Vec<Vec<usize>> {
        strips.iter().map(|strip| strip.iter().map(|style| self.number(style)).collect()).collect()
    }

    fn look(&self, style: &'a Style) -> Look<'a> {
        let format = sheet::cell_format(self.page, style, MEASURING_CELL);
        Look {
            text: style.text(),
            note: style.shown_note(),
            symbol: Some(style.symbol()).filter(|symbol| *symbol != "."),
            fill: style.fill,
            color: format.color,
            outline: style.outline,
            edges: style.edges(),
            bold: format.bold,
            font: style.font.as_deref(),
            size: format.size,
        }
    }
}

pub fn view(shown: &Shown) -> Json {
    let Shown { game, view, .. } = shown;
    let panel = &view.panel;
    let side = SideCells::of(view);
    let idle = game.style("idle_button").ok();
    let controls: Vec<Json> = panel.controls.iter().map(|it| control(it, idle.as_ref())).collect();
    let digits = if shown.takes_values { view.board.rows.max(view.board.cols).min(9) } else { 0 };
    json!({
        "language": game.appearance().language,
        "is_dark": is_dark(&view.page),
        "board": board(&view.page, &view.board, &side),
        "captions": side.captions,
        "focus": { "row": view.focus.row, "col": view.focus.col },
        "title": panel.title.text(),
        "clock": panel.clock.as_ref().map(Style::text),
        "status": panel.status.text(),
        "facts": panel.facts.text(),
        "notice": panel.notice.text(),
        "is_refusal": shown.is_refusal,
        "help": panel.help.text(),
        "controls": controls,
        "takes_values": game.manifest().marks.typed,
        "digits": (1..=digits).map(|digit| digit.to_string()).collect::<Vec<_>>(),
        "game_keys": game.manifest().keys,
        "long_press": LONG_PRESS.as_millis() as u64,
    })
}

pub fn board(page: &Page, board: &Board, side: &SideCells) -> Json {
    let mut palette = Palette { page, styles: Vec::new() };
    let cells: Vec<usize> = board.cells.iter().map(|style| palette.number(style)).collect();
    let clues = json!({
        "above": palette.strips(&side.above),
        "below": palette.strips(&side.below),
        "left": palette.strips(&side.left),
        "right": palette.strips(&side.right),
    });
    let offset = board.offset.map(|offset| {
        json!({
            "shifts": (0..board.rows).map(|row| offset.shift(row)).collect::<Vec<_>>(),
            "row_labels": { "fill": board.row_labels.fill, "color": board.row_labels.color },
            "column_labels": { "fill": board.column_labels.fill, "color": board.column_labels.color },
        })
    });
    json!({
        "columns": (0..board.cols).map(|col| Address::column_name(board.origin.col + col)).collect::<Vec<_>>(),
        "rows": (1..=board.rows).map(|row| (board.origin.row + row).to_string()).collect::<Vec<_>>(),
        "cells": cells,
        "clues": clues,
        "looks": palette.styles.iter().map(|style| palette.look(style)).collect::<Vec<_>>(),
        "cell_size": board.cell_size,
        "crossings": board.crossings,
        "offset": offset,
        "lines": board.lines,
        "frame": board.frame,
        "page_fill": page.fill,
        "page_color": page.color,
    })
}

/// Whether a theme has a dark page, which the controls around the board are to match.
pub fn is_dark(page: &Page) -> bool {
    page.fill.is_some_and(|fill| fill.channels().iter().all(|&channel| channel < 0x80))
}

/// `idle` is the style of a button that is of no use now.
fn control(control: &Control, idle: Option<&Style>) -> Json {
    let place = match control.place {
        ControlPlace::Header => "header",
        ControlPlace::Grid => "grid",
        ControlPlace::Notice => "notice",
    };
    let choices = control.choices.iter().map(|(value, caption)| json!({ "value": value, "caption": caption }));
    json!({
        "name": control.name,
        "caption": control.face.text(),
        "label": control.label.as_ref().map(Style::text),
        "choices": choices.collect::<Vec<_>>(),
        "place": place,
        "is_idle": idle.is_some_and(|idle| idle.clone().saying(control.face.text()) == control.face),
    })
}
