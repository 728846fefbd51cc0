//! Goes over a game move by move, and shows what would have been better.

use std::collections::{BTreeSet, VecDeque};

use serde::Serialize;

use super::workers;
use crate::error::{Code, Result};
use crate::game::{Chart, Figure, Game, Phrases, Position, Snapshot, Summary, SummaryRow, Verdict, View, Viewer};
use crate::search::computer::{self, VerdictLimit};
use crate::session::context::Context;
use crate::session::saving::replay::{apply_again, replay};
use crate::session::saving::save::{Actor, PlayedMove, Save};
use crate::session::showing::draw::draw_earlier;
use crate::session::showing::highlights::draw_move;
use crate::session::turns::secrets;
use crate::text;

/// At most this many moves are judged, counting back from the end of the game.
const MOST_MOVES: usize = 2000;
/// Of a run of ticks, at most this many are judged, counting back from its end.
const MOST_TICKS: usize = 40;
/// Fewer moves are judged if the states before them would take more bytes than this.
const MOST_STATE_BYTES: usize = 64 << 20;
/// The most sheets in a review. LibreOffice opens a workbook with this many sheets in a few seconds.
const MOST_SHEETS: usize = 120;
/// A large board gets fewer sheets, so that all of them together have no more cells than this.
const MOST_CELLS: usize = 100_000;
/// The most verdicts in one panel. If a turn has more moves, its mistakes go first.
const MOST_LINES: usize = 8;
/// The share of a hint's work that each move gets, when there is no clock.
const EFFORT: f64 = 0.15;
/// In a game with more moves than this, each move gets less search work, so that the total stays the same.
const MOVES_AT_FULL_EFFORT: usize = 200;

/// The verdict on one move, as it is printed and given in JSON.
#[derive(Serialize)]
pub struct Finding {
    pub turn: usize,
    #[serde(rename = "move")]
    pub played: String,
    pub side: Option<String>,
    pub mistake: bool,
    pub better: Option<String>,
    pub why: String,
    pub exact: bool,
    pub value: Option<f64>,
}

impl Finding {
    /// The move, and the side that made it.
    pub fn label(&self, phrases: &Phrases) -> String {
        match &self.side {
            Some(side) => format!("{} ({})", self.played, phrases.plain(side)),
            None => self.played.clone(),
        }
    }

    /// What is wrong with the move, and which was better.
    pub fn verdict(&self, phrases: &Phrases) -> String {
        match &self.better {
            Some(better) => format!("{} {}", self.why, phrases.say("better", &[better])),
            None => self.why.clone(),
        }
    }

    /// The move and its verdict, as a line of the panel.
    fn panel_line(&self, phrases: &Phrases) -> String {
        let played = phrases.say("played", &[&self.label(phrases)]);
        if self.why.is_empty() {
            return format!("{played} ");
        }
        format!("{played} {} {}", self.verdict(phrases), phrases.certainty(self.exact))
    }

    /// The move's row in the summary. `sheet` is the name of the sheet that shows it, and `along` its place on the chart.
    fn figures(&self, phrases: &Phrases, sheet: Option<&String>, along: f64) -> Vec<Figure> {
        let turn = self.turn.to_string();
        let value = self.value.map_or(Figure::Blank, Figure::Number);
        let yes_or_no = |is_so| Figure::Text(phrases.plain(if is_so { "yes" } else { "no" }));
        let is_judged = self.value.is_some() || self.mistake;
        vec![
            match sheet {
                Some(sheet) => Figure::Link(turn, sheet.clone()),
                None => Figure::Text(turn),
            },
            Figure::Text(self.label(phrases)),
            value.clone(),
            if self.mistake { yes_or_no(true) } else { Figure::Blank },
            self.better.clone().map_or(Figure::Blank, Figure::Text),
            if is_judged { yes_or_no(self.exact) } else { Figure::Blank },
            Figure::Text(self.why.clone()),
            Figure::Number(along),
            if self.mistake { value } else { Figure::Blank },
        ]
    }
}

/// All that a review has to show: the verdicts, and the sheets of its workbook.
pub struct Review {
    pub findings: Vec<Finding>,
    pub summary: Summary,
    /// The sheets that follow the summary, each with its name.
    pub sheets: Vec<(String, View)>,
}

/// What one sheet shows: a turn up to the computer's reply, or one move of that reply.
pub(super) struct Page {
    pub turn: usize,
    pub is_reply: bool,
    /// For whom the page is drawn. In a game with secrets only that side's moves are judged, until the game is over.
    viewer: Viewer,
    before: Snapshot,
    moves: Vec<(PlayedMove, Verdict)>,
}

impl Page {
    pub fn has_mistake(&self) -> bool {
        self.moves.iter().any(|(_, verdict)| verdict.mistake)
    }

    /// The key of the phrase that grades the page's worst move.
    pub fn grade(&self) -> &'static str {
        let is_judged = |verdict: &Verdict| verdict.value.is_some() || !verdict.why.is_empty();
        if self.has_mistake() {
            "mistake"
        } else if !self.moves.iter().any(|(_, verdict)| is_judged(verdict)) {
            "grade_none"
        } else if self.moves.iter().all(|(_, verdict)| verdict.exact && verdict.better.is_none()) {
            "grade_sound"
        } else {
            "grade_good"
        }
    }

    /// The findings for the page's moves. `position` only spells the moves, so any position of the game will do.
    pub fn findings(&self, position: &dyn Position) -> Vec<Finding> {
        self.moves.iter().map(|judged| finding(position, self, judged)).collect()
    }
}

pub fn review(context: &Context, save: &Save) -> Result<Review> {
    let pages = judge_turns(context, save)?;
    let position = context.position(save)?;
    let position = position.as_ref();
    let phrases = position.game().phrases();
    let drawn = pages_to_draw(&pages, position);

    let mut findings = Vec::new();
    let mut sheets = Vec::new();
    // For each finding: the name of the sheet that shows it, if that sheet is drawn.
    let mut links = Vec::new();
    for (index, page) in pages.iter().enumerate() {
        let found = page.findings(position);
        let mut link = None;
        if drawn.contains(&index) {
            let name = sheet_name(phrases, page, &found);
            sheets.push((name.clone(), draw_page(context, save, page, &found)?));
            link = Some(name);
        }
        findings.extend(found);
        links.resize(findings.len(), link);
    }

    let viewer = secrets::viewer(context, save, position)?;
    let end = draw_earlier(save, save.cursor, position, &viewer)?;
    let counts = phrases.say("review_counts", &[&save.cursor, &count_mistakes(position.game(), &findings, &viewer)]);
    let mut remarks = vec![format!("{}    {counts}", end.panel.status.text()).trim_start().to_owned()];
    if !viewer.sees_all {
        remarks.push(phrases.plain("review_own_moves"));
    }
    if drawn.len() < pages.len() {
        let turns_drawn: BTreeSet<usize> = drawn.iter().map(|&page| pages[page].turn).collect();
        remarks.push(phrases.say("review_left_out", &[&turns_drawn.len()]));
    }
    let unjudged = save.cursor - pages.iter().filter(|page| !page.is_reply).count();
    if unjudged > 0 {
        remarks.push(phrases.say("review_unjudged", &[&unjudged]));
    }
    sheets.push((phrases.plain("review_end"), end));
    add_links(position.game(), &mut sheets)?;
    Ok(Review { summary: summary(phrases, remarks, &findings, &links), findings, sheets })
}

/// The indexes of the pages that get a sheet. Mistakes are chosen first, and later pages before earlier pages.
fn pages_to_draw(pages: &[Page], position: &dyn Position) -> BTreeSet<usize> {
    let room = (MOST_CELLS / position.cells().count()).min(MOST_SHEETS);
    let mut indexes: Vec<usize> = (0..pages.len()).rev().collect();
    indexes.sort_by_key(|&index| !pages[index].has_mistake());
    indexes.into_iter().take(room).collect()
}

/// The name of a page's sheet, such as "Turn 4", or for the computer's reply in that turn "Turn 4 (F9)".
fn sheet_name(phrases: &Phrases, page: &Page, findings: &[Finding]) -> String {
    let turn = phrases.say("turn", &[&page.turn]);
    match findings.first() {
        Some(reply) if page.is_reply => format!("{turn} ({})", reply.played),
        _ => turn,
    }
}

/// Gives each sheet a link back to the summary, and a link to the next sheet.
fn add_links(game: &dyn Game, sheets: &mut [(String, View)]) -> Result<()> {
    let style = game.style("facts")?;
    let summary = game.phrases().plain("review");
    let names: Vec<String> = sheets.iter().map(|(name, _)| name.clone()).collect();
    for (index, (_, view)) in sheets.iter_mut().enumerate() {
        view.panel.links = vec![(style.clone().saying(format!("← {summary}")), summary.clone())];
        if let Some(next) = names.get(index + 1) {
            view.panel.links.push((style.clone().saying(format!("{next} →")), next.clone()));
        }
    }
    Ok(())
}

fn finding(position: &dyn Position, page: &Page, (played, verdict): &(PlayedMove, Verdict)) -> Finding {
    Finding {
        turn: page.turn,
        played: played.spelled(&page.viewer, position.board().first),
        side: played.side.clone(),
        mistake: verdict.mistake,
        better: verdict.better.as_ref().map(|better| position.spell(better)),
        why: verdict.why.clone(),
        exact: verdict.exact,
        value: verdict.value.as_ref().and_then(|value| value.as_f64()),
    }
}

/// The number of mistakes, or in a game with sides a list such as "Black 2, White 0".
pub(super) fn count_mistakes(game: &dyn Game, findings: &[Finding], viewer: &Viewer) -> String {
    let mistakes = || findings.iter().filter(|finding| finding.mistake);
    if !game.manifest().has_sides() {
        return mistakes().count().to_string();
    }
    text::listed(game.manifest().sides.iter().filter(|side| viewer.sees_as(Some(side))).map(|side| {
        let count = mistakes().filter(|finding| finding.side.as_ref() == Some(side)).count();
        format!("{} {count}", game.phrases().plain(side))
    }))
}

/// Judges the game's last turns, side by side on the threads that the budget allows.
pub(super) fn judge_turns(context: &Context, save: &Save) -> Result<Vec<Page>> {
    if save.cursor == 0 {
        return Err(Code::NothingToDo.because("there is no move to review yet"));
    }
    let game = context.game(save)?;
    let present = context.position(save)?;
    let viewer = secrets::viewer(context, save, present.as_ref())?;
    if viewer == Viewer::default() {
        return Err(secrets::refusal(save, present.as_ref())?);
    }
    let mut first = save.cursor;
    let mut moves = 0;
    while first > 0 && moves < MOST_MOVES {
        first -= 1;
        moves += save.turns[first].moves.iter().map(|played| played.times().min(MOST_TICKS)).sum::<usize>();
    }
    let mut starts = VecDeque::new();
    let mut bytes = 0;
    replay(&game, save, first..=save.cursor - 1, |turn, position| {
        let start = position.snapshot()?;
        bytes += start.size();
        starts.push_back((turn, start));
        while bytes > MOST_STATE_BYTES {
            bytes -= starts.pop_front().map_or(0, |(_, oldest)| oldest.size());
        }
        Ok(())
    })?;
    let effort = EFFORT * (MOVES_AT_FULL_EFFORT as f64 / moves as f64).min(1.0);
    let judge = |context: &Context, job: usize| {
        let (turn, start) = &starts[job];
        judge_turn(context, save, &viewer, *turn, start, effort)
    };
    let pages = workers::run(context, game.as_ref(), Some(&save.origin), starts.len(), judge)?;
    if context.limit.budget.is_interrupted() {
        return Err(Code::Interrupted.because("interrupted; no review was written"));
    }
    Ok(pages.into_iter().flatten().collect())
}

/// Judges one turn. `before` is the position at the start of the turn `index`, which counts from 0.
fn judge_turn(
    context: &Context,
    save: &Save,
    viewer: &Viewer,
    index: usize,
    before: &Snapshot,
    effort: f64,
) -> Result<Vec<Page>> {
    let budget = &context.limit.budget;
    let limit = VerdictLimit { budget, think: context.limit.think, effort };
    let new_page =
        |is_reply, before| Page { turn: index + 1, is_reply, viewer: viewer.clone(), before, moves: Vec::new() };
    let mut position = context.game(save)?.restore(&save.options, before)?;
    let mut page = new_page(false, before.clone());
    let first_move = &save.turns[index].moves[0];
    if save.turns[index].run() > 1 && viewer.sees_as(first_move.side.as_deref()) {
        judge_run(&mut page, position, first_move, &limit)?;
        return Ok(vec![page]);
    }
    let mut pages = Vec::new();
    for played in &save.turns[index].moves {
        // An edited script may no longer allow the move.
        if position.is_over()? || position.why_illegal(&played.chosen)?.is_some() || budget.is_interrupted() {
            break;
        }
        let is_own = viewer.sees_as(played.side.as_deref());
        let is_secret_reply = played.by == Actor::Computer && played.public.is_some() && !is_own;
        if played.by == Actor::Computer && !is_secret_reply && !page.moves.is_empty() {
            pages.push(std::mem::replace(&mut page, new_page(true, position.snapshot()?)));
        }
        if played.by != Actor::Forced && !is_secret_reply {
            // A verdict on another side's move would rest on that side's secrets.
            let verdict =
                if is_own { computer::judge(position.as_ref(), &played.chosen, &limit)? } else { Verdict::default() };
            page.moves.push((PlayedMove { chosen: played.seen_by(viewer).clone(), ..played.clone() }, verdict));
        }
        position.apply(&played.chosen)?;
    }
    pages.push(page);
    Ok(pages)
}

/// Judges a run of ticks, which gets one page. That shows the first tick that was a mistake, or else the last tick.
fn judge_run(page: &mut Page, mut position: Box<dyn Position>, run: &PlayedMove, limit: &VerdictLimit) -> Result<()> {
    let judged = run.ticks.min(MOST_TICKS);
    apply_again(position.as_mut(), run, run.ticks - judged)?;
    for _ in 0..judged {
        if position.is_over()? || position.why_illegal(&run.chosen)?.is_some() || limit.budget.is_interrupted() {
            break;
        }
        let verdict = computer::judge(position.as_ref(), &run.chosen, limit)?;
        page.moves = vec![(run.clone(), verdict)];
        page.before = position.snapshot()?;
        if page.has_mistake() {
            break;
        }
        apply_again(position.as_mut(), run, 1)?;
    }
    Ok(())
}

pub(super) fn draw_page(context: &Context, save: &Save, page: &Page, findings: &[Finding]) -> Result<View> {
    let position = context.game(save)?.restore(&save.options, &page.before)?;
    let position = position.as_ref();
    let game = position.game();
    let phrases = game.phrases();
    let mut view = draw_earlier(save, 0, position, &page.viewer)?;
    for (index, (played, verdict)) in page.moves.iter().enumerate() {
        if let Some(better) = verdict.better.as_ref().filter(|_| verdict.mistake || index == 0) {
            draw_move(&mut view.board, position, better, "better")?;
        }
        // A move that names no cell is drawn where a mark would play it, which may depend on the mover's secrets.
        if played.chosen.cell.is_some() || page.viewer.sees_as(played.side.as_deref()) {
            draw_move(&mut view.board, position, &played.chosen, if verdict.mistake { "mistake" } else { "played" })?;
        }
    }
    let mut shown: Vec<&Finding> = findings.iter().collect();
    if shown.len() > MOST_LINES {
        shown.sort_by_key(|finding| !finding.mistake);
        shown.truncate(MOST_LINES);
    }
    let lines: Vec<String> = shown.iter().map(|finding| finding.panel_line(phrases)).collect();
    let tone = if findings.iter().any(|finding| finding.mistake) { "problem" } else { "facts" };
    view.panel.facts = game.style("facts")?.saying(phrases.say("turn", &[&page.turn]));
    view.panel.notice = game.style(tone)?.saying(lines.join("\n"));
    view.panel.help = game.style("help")?.saying(phrases.plain("review_key"));
    Ok(view)
}

/// The review's summary sheet. `links` has the name of each finding's sheet, if it got one.
fn summary(phrases: &Phrases, remarks: Vec<String>, findings: &[Finding], links: &[Option<String>]) -> Summary {
    let mut rows = Vec::new();
    for turn in findings.chunk_by(|one, other| one.turn == other.turn) {
        for (index, finding) in turn.iter().enumerate() {
            // On the chart, a turn's moves are spaced evenly between its number and the next.
            let along = finding.turn as f64 + index as f64 / turn.len() as f64;
            let figures = finding.figures(phrases, links[rows.len()].as_ref(), along);
            rows.push(SummaryRow { figures, stands_out: finding.mistake });
        }
    }
    // The key of each column's heading, and its width in pixels.
    let columns = [
        ("column_turn", 55),
        ("column_move", 110),
        ("course", 130),
        ("mistake", 75),
        ("column_better", 85),
        ("column_exact", 65),
        ("column_verdict", 520),
        // These two columns are hidden, and only the chart reads them.
        ("column_turn", 0),
        ("mistake", 0),
    ];
    Summary {
        sheet_name: phrases.plain("review"),
        title: format!("{}: {}", phrases.plain("title"), phrases.plain("review")),
        remarks,
        columns: columns.map(|(key, pixels)| (phrases.plain(key), pixels)).into(),
        rows,
        chart: Chart::Course { along: 7, values: 2, dots: Some(8) },
    }
}
