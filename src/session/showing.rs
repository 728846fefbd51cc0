//! Puts a script's picture and the panel together, and reports a game as JSON.

use std::rc::Rc;

use serde_json::{Map, Value as Json, json};

use super::save::{Actor, Turn};
use super::{Command, Match};
use crate::error::Result;
use crate::game::{Address, Board, CommandCell, Panel, Style, View};
use crate::game::{Event, MAIN_ACTION, Move, Picture, Position, Scene, Status};
use crate::sheet::{DrawnCells, Guide, Sheet};
use crate::text;

/// LibreOffice takes long to open more.
const MOST_HISTORY_SHEETS: usize = 250;
const MOST_HISTORY_CELLS: usize = 150_000;

/// How the panel tells the player to move.
#[derive(Clone, Debug)]
pub enum Guidance {
    /// Mark, save, and run this command.
    Run(String),
    /// Click, or with macros off run this command.
    Macros(String),
    Clicks,
    /// Mark and save. With `reload`, the same window shows the next turn.
    Watched {
        reload: bool,
    },
}

/// The present turn, ready to be written.
pub struct Frame {
    pub view: View,
    /// With its guides.
    pub sheet: Sheet,
    pub save_lines: Vec<String>,
}

impl Match {
    /// Draws the next revision, and notes in the save what was drawn.
    pub fn next_frame(&mut self, guidance: &Guidance) -> Result<Frame> {
        self.require_within_limit()?;
        self.announce_records();
        let view = self.view(guidance)?;
        let mut sheet = crate::sheet::lay_out(&view);
        self.save.revision += 1;
        sheet.add_guides(&Guide::Board(self.save.stamp()));
        self.save.imprint = DrawnCells::of(&sheet);
        Ok(Frame { view, sheet, save_lines: self.save.to_lines()? })
    }

    pub fn view(&self, guidance: &Guidance) -> Result<View> {
        let (words, style) = (self.words(), |name| self.script().style(name));
        let picture = self.position.view(Scene::default())?;
        let help = self.help(&picture, guidance)?;
        let mut view = self.compose(&*self.position, picture, self.save.cursor)?;
        let mut notices = self.notices.clone();
        let passes =
            self.save.played().last().into_iter().flat_map(|turn| &turn.steps).filter(|step| step.by == Actor::Forced);
        notices
            .extend(passes.filter_map(|step| Some(words.say("passes", &[&words.plain(step.side.as_ref()?)]))).take(1));
        notices.extend(self.draw_advice(&mut view)?);
        let changed = self.changed_rules();
        notices.extend((!changed.is_empty()).then(|| words.say("rules_changed", &[&text::listed(changed)])));
        view.panel.notice = match &self.problem {
            Some(problem) => style("problem")?.saying(problem),
            None => style("notice")?.saying(notices.join("\n")),
        };
        view.panel.help = style("help")?.saying(help);
        view.panel.command = Some(CommandCell {
            label: style("label")?.saying(words.plain("command")),
            style: style("command")?,
            choices: Command::ALL.iter().map(|(_, name)| words.plain(name)).collect(),
        });
        Ok(view)
    }

    /// The board after so many turns, with the title, the status and the facts.
    pub(super) fn compose(&self, position: &dyn Position, picture: Picture, turns: usize) -> Result<View> {
        let (words, style) = (self.words(), |name| self.script().style(name));
        let Picture { scene, page, mut board, side, status, facts, .. } = picture;
        let last = self.save.turns[..turns].last();
        let shown: Vec<&Move> = last.map(|turn| self.moves_to_show(turn)).unwrap_or_default();
        let cells = || {
            shown
                .iter()
                .filter_map(|chosen| chosen.cell)
                .filter(|_| last.is_some_and(|it| it.event != Some(Event::Level)))
        };
        if self.script().manifest().has_style("last") {
            let outline = style("last")?;
            cells().for_each(|cell| overlay(&mut board, cell, &outline));
        }
        let mut progress = words.say("turn", &[&turns]);
        if !shown.is_empty() {
            let names = text::listed(shown.iter().map(|chosen| position.spell(chosen)));
            progress = format!("{progress}    {}", words.say("last_move", &[&names]));
        }
        let seat = self.human_side().map(|side| words.say("seat", &[&words.plain(side), &self.strength()]));
        let facts: Vec<String> = facts.into_iter().chain([progress]).chain(seat).collect();
        let title = style("title")?;
        let panel = Panel {
            title: if title.text.is_some() { title } else { title.saying(words.plain("title")) },
            status: self.status_style(position)?.saying(status.map_or_else(|| self.status_line(position, scene), Ok)?),
            facts: style("facts")?.saying(facts.join("\n")),
            ..Panel::default()
        };
        let is_in_sight = |cell: &Address| cell.row < board.rows.min(16) && cell.col < board.cols.min(30);
        let focus = cells().next_back().filter(is_in_sight).unwrap_or_default();
        Ok(View { page, board, side, panel, focus })
    }

    fn moves_to_show<'a>(&self, turn: &'a Turn) -> Vec<&'a Move> {
        let moves = turn.steps.iter().rev().filter(|step| step.by != Actor::Forced).map(|step| &step.chosen);
        let mut moves: Vec<&Move> =
            moves.take(if self.script().manifest().has_sides() { 1 } else { usize::MAX }).collect();
        moves.reverse();
        moves
    }

    /// A board that is won may look much like one that is lost, so the status takes the colour of good or bad news.
    fn status_style(&self, position: &dyn Position) -> Result<Style> {
        let (usual, outcome) = (self.script().style("status")?, position.outcome()?);
        let news = match (outcome.status, outcome.winner) {
            (Status::Playing | Status::Draw, _) => return Ok(usual),
            (Status::Won, winner) if !self.is_computer(winner.as_deref()) => "notice",
            _ => "problem",
        };
        Ok(Style { color: self.script().style(news)?.color.or(usual.color), ..usual })
    }

    fn status_line(&self, position: &dyn Position, scene: Scene) -> Result<String> {
        let (words, outcome) = (self.words(), position.outcome()?);
        Ok(match (outcome.status, outcome.winner, position.to_move()?) {
            (_, Some(winner), _) => words.say("wins", &[&words.plain(&winner)]),
            (Status::Playing, _, Some(side)) => words.say("to_move", &[&words.plain(&side)]),
            // "Your move" would invite a mark on a sheet that takes none.
            (Status::Playing, ..) if scene.earlier => String::new(),
            (Status::Playing, ..) => words.plain("playing"),
            (Status::Won, ..) => words.plain("won"),
            (Status::Lost, ..) => words.plain("lost"),
            (Status::Draw, ..) => words.plain("draw"),
        })
    }

    fn help(&self, picture: &Picture, guidance: &Guidance) -> Result<String> {
        let (words, gestures) = (self.words(), &self.script().manifest().gestures);
        let usual = if gestures.click.is_some() && matches!(guidance, Guidance::Clicks) {
            "how_click"
        } else {
            "how_double_click"
        };
        let click = words.plain(if self.script().manifest().has_text("how_to_click") { "how_to_click" } else { usual });
        let how = if self.position.is_over()? { words.plain("game_over") } else { words.plain("how") };
        let reload = words.plain("then_reload");
        let run = |command| format!("{how}\n{}\n{command}\n{reload}", words.plain("then_run"));
        let moving = match guidance {
            Guidance::Clicks if self.problem.as_ref() == Some(&how) => String::new(),
            Guidance::Clicks if self.position.is_over()? => how.clone(),
            Guidance::Clicks => format!("{click}\n{} {how}", words.plain("or_by_keys")),
            Guidance::Run(command) => run(command),
            Guidance::Macros(command) => format!("{click}\n{} {}", words.plain("without_macros"), run(command)),
            Guidance::Watched { reload: true } => format!("{how}\n{} {reload}", words.plain("then_save")),
            Guidance::Watched { reload: false } => format!("{how}\n{}", words.plain("then_save_only")),
        };
        let goal = format!("{} {}", words.plain("goal"), picture.help.join(" "));
        // The blank first line keeps it clear of the command cell.
        Ok(format!("\n{}", format!("{}\n\n{moving}", goal.trim()).trim()))
    }

    /// Returns what the hint says in words.
    fn draw_advice(&self, view: &mut View) -> Result<Option<String>> {
        let Some(advice) = &self.advice else { return Ok(None) };
        for (cell, style) in &advice.cells {
            overlay(&mut view.board, *cell, style);
        }
        let mut said = Vec::new();
        if let Some(chosen) = &advice.chosen {
            let outline = self.script().style("hint")?;
            cells_of(&*self.position, chosen)?.into_iter().for_each(|cell| overlay(&mut view.board, cell, &outline));
            said.push(self.words().say("hint_move", &[&self.position.spell(chosen)]));
        }
        said.extend([advice.why.clone(), self.words().certainty(advice.exact)]);
        said.retain(|sentence| !sentence.is_empty());
        Ok(Some(said.join(" ")))
    }

    /// The sheets of the earlier turns with their names, latest first. Call this before `next_frame`.
    pub fn history_sheets(&mut self) -> Result<Vec<(String, Sheet)>> {
        let room = (MOST_HISTORY_CELLS / self.position.board().cells().count()).min(MOST_HISTORY_SHEETS);
        let (cursor, mut sheets, mut checkpoint) = (self.save.cursor, Vec::new(), None);
        let first = cursor.saturating_sub(self.save.history.0.unwrap_or(room).min(room));
        let reminder = self.script().style("notice")?.saying(self.words().plain("earlier_turn"));
        if first < cursor {
            self.replay(first, cursor - 1, |turn, position| {
                if checkpoint.is_none() {
                    checkpoint = Some((turn, position.snapshot()?));
                }
                let mut view = self.compose(position, position.view(Scene { earlier: true })?, turn)?;
                view.panel.notice = reminder.clone();
                sheets.push((self.words().say("turn", &[&turn]), crate::sheet::lay_out(&view)));
                Ok(())
            })?;
        }
        self.save.checkpoint =
            checkpoint.or_else(|| Some((cursor, self.save.current.clone()))).filter(|(turn, _)| *turn > 0);
        sheets.reverse();
        Ok(sheets)
    }

    /// The fields that `--json` prints of a game.
    pub fn report(&self) -> Result<Map<String, Json>> {
        let (picture, outcome) = (self.position.view(Scene { earlier: true })?, self.position.outcome()?);
        let moves: Vec<String> = self.save.steps().map(|step| self.position.spell(&step.chosen)).collect();
        let mut report = picture.report;
        let mut put = |name: &str, value: Json| report.insert(name.into(), value);
        put("game", json!(self.save.game));
        put("turn", json!(self.save.cursor));
        put("status", json!(outcome.status));
        put("winner", json!(outcome.winner));
        put("moves", json!(moves));
        put("notices", json!(self.notices));
        put("board", json!(picture.board.symbols()));
        if self.script().manifest().has_sides() {
            put("to_move", json!(self.position.to_move()?.filter(|_| outcome.status == Status::Playing)));
            put("human_side", json!(self.human_side()));
        }
        if let Some(advice) = &self.advice {
            let name = |cell: &Address| self.position.board().first.plus(*cell).to_string();
            let cells: Map<_, _> = advice.values.iter().map(|(cell, value)| (name(cell), json!(value))).collect();
            let chosen = advice.chosen.as_ref().map(|chosen| self.position.spell(chosen));
            put("hint", json!({ "move": chosen, "why": advice.why, "exact": advice.exact, "cells": cells }));
        }
        Ok(report)
    }
}

/// Where a move is drawn: on its cell, or else on every cell where a mark would play it.
pub(super) fn cells_of(position: &dyn Position, chosen: &Move) -> Result<Vec<Address>> {
    if let Some(cell) = chosen.cell {
        return Ok(vec![cell]);
    }
    let mut cells = Vec::new();
    for cell in position.cells() {
        if position.mark_to_move(cell, MAIN_ACTION)?.is_ok_and(|meant| meant.as_ref() == Some(chosen)) {
            cells.push(cell);
        }
    }
    Ok(cells)
}

pub(super) fn overlay(board: &mut Board, cell: Address, top: &Style) {
    if cell.row < board.rows && cell.col < board.cols {
        Rc::make_mut(&mut board.cells[cell.row * board.cols + cell.col]).overlay(top);
    }
}
