//! A game as the fields that `--json` prints.

use serde_json::{Map, Value as Json, json};

use super::result_line::result_line;
use crate::error::Result;
use crate::game::{Address, Move, Scene, Status};
use crate::session::context::Context;
use crate::session::live_game::News;
use crate::session::saving::save::Save;
use crate::session::turns::seats::Seats;
use crate::session::turns::secrets;

pub fn report(context: &Context, save: &Save, news: &News) -> Result<Map<String, Json>> {
    let position = context.position(save)?;
    let viewer = secrets::viewer(context, save, position.as_ref())?;
    let may_move = viewer.sees_as(position.to_move()?.as_deref());
    let picture = position.view(Scene::earlier(&viewer))?;
    let outcome = position.outcome()?;
    let manifest = position.game().manifest();
    let mut report = picture.report;
    let mut put = |name: &str, value: Json| report.insert(name.into(), value);
    put("game", json!(save.game));
    put("turn", json!(save.cursor));
    put("status", json!(outcome.status));
    put("winner", json!(outcome.winner));
    put("moves", save.moves().map(|played| played.spelled(&viewer, position.board().first)).collect());
    put("notices", json!(news.notices));
    put("board", json!(picture.board.symbols()));
    if manifest.has_sides() {
        put("to_move", json!(position.to_move()?.filter(|_| outcome.status == Status::Playing)));
        put("human_side", json!(Seats::of(manifest, &save.options).human));
    }
    if manifest.has_secrets() {
        put("viewer", json!(viewer.side));
    }
    if manifest.sides.len() > 2 {
        put("computer_sides", json!(Seats::of(manifest, &save.options).computers));
    }
    if let Some(day) = save.daily {
        put("daily", json!(day));
        put("result_line", json!(result_line(save, position.as_ref())?));
    }
    if may_move && !save.selection.is_empty() {
        put("selection", save.selection.iter().map(|&cell| position.spell(&Move::on(cell))).collect());
    }
    if let Some(advice) = news.advice.as_ref().filter(|_| may_move) {
        let name = |cell: &Address| position.board().first.plus(*cell).to_string();
        let cells: Map<_, _> = advice.values.iter().map(|(cell, value)| (name(cell), json!(value))).collect();
        let chosen = advice.chosen.as_ref().map(|chosen| position.spell(chosen));
        put("hint", json!({ "move": chosen, "why": advice.why, "exact": advice.exact, "cells": cells }));
    }
    Ok(report)
}
