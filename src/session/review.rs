//! Goes over a game move by move, and shows what would have been better.

use std::collections::BTreeSet;

use serde::Serialize;

use super::save::{Actor, Step};
use super::showing::{cells_of, overlay};
use super::workers::Workers;
use super::{Match, SearchLimit};
use crate::engines::budget::Budget;
use crate::error::{Code, Result};
use crate::game::{Chart, Figure, Summary, View};
use crate::game::{Phrases, Scene, Snapshot, Verdict};
use crate::sheet::Sheet;
use crate::text;

const MOST_MOVES: usize = 2000;
/// LibreOffice opens this many in a few seconds.
const MOST_SHEETS: usize = 120;
const MOST_CELLS: usize = 100_000;
/// The share of a hint's work that each move gets, when there is no clock.
const EFFORT: f64 = 0.15;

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
    pub fn label(&self, words: &Phrases) -> String {
        self.side
            .as_ref()
            .map_or_else(|| self.played.clone(), |side| format!("{} ({})", self.played, words.plain(side)))
    }

    /// What is wrong with the move, and which was better.
    pub fn verdict(&self, words: &Phrases) -> String {
        let better = self.better.as_ref().map(|better| words.say("better", &[better]));
        [self.why.clone()].into_iter().chain(better).collect::<Vec<_>>().join(" ")
    }
}

pub struct Review {
    pub findings: Vec<Finding>,
    pub summary: Summary,
    pub sheets: Vec<(String, Sheet)>,
}

/// What one sheet shows: a turn up to the computer's reply, or one move of that reply.
struct Page {
    turn: usize,
    is_reply: bool,
    before: Snapshot,
    moves: Vec<(Step, Verdict)>,
}

impl Match {
    pub fn review(&self, pace: &SearchLimit) -> Result<Review> {
        let (pages, words) = (self.judge_turns(pace)?, self.words());
        let room = (MOST_CELLS / self.position.board().cells().count()).min(MOST_SHEETS);
        let (faulty, sound): (Vec<usize>, Vec<usize>) =
            (0..pages.len()).rev().partition(|&page| pages[page].moves.iter().any(|(_, verdict)| verdict.mistake));
        let drawn: BTreeSet<usize> = faulty.into_iter().chain(sound).take(room).collect();

        let (mut findings, mut links, mut views) = (Vec::new(), Vec::new(), Vec::new());
        for (index, page) in pages.iter().enumerate() {
            let found: Vec<Finding> = page.moves.iter().map(|(step, it)| self.finding(page.turn, step, it)).collect();
            let reply = found.first().filter(|_| page.is_reply).map(|reply| format!(" ({})", reply.played));
            let name = words.say("turn", &[&page.turn]) + &reply.unwrap_or_default();
            if drawn.contains(&index) {
                views.push((name.clone(), self.turn_view(page, &found)?));
            }
            links.extend(found.iter().map(|_| drawn.contains(&index).then(|| name.clone())));
            findings.extend(found);
        }
        let end = self.compose(&*self.position, self.position.view(Scene { earlier: true })?, self.save.cursor)?;
        let counts = words.say("review_counts", &[&self.save.cursor, &self.count_mistakes(&findings)]);
        let mut remarks = vec![format!("{}    {counts}", end.panel.status.text()).trim_start().to_owned()];
        let with_sheet: BTreeSet<usize> = drawn.iter().map(|&page| pages[page].turn).collect();
        remarks.extend((drawn.len() < pages.len()).then(|| words.say("review_left_out", &[&with_sheet.len()])));
        let unjudged = self.save.cursor - pages.iter().filter(|page| !page.is_reply).count();
        remarks.extend((unjudged > 0).then(|| words.say("review_unjudged", &[&unjudged])));
        views.push((words.plain("review_end"), end));
        Ok(Review { summary: summary(words, remarks, &findings, links), findings, sheets: self.chained(views)? })
    }

    /// Gives each sheet a link back to the summary, and one on to the next.
    fn chained(&self, views: Vec<(String, View)>) -> Result<Vec<(String, Sheet)>> {
        let (style, summary) = (self.script().style("facts")?, self.words().plain("review"));
        let (mut sheets, mut views) = (Vec::new(), views.into_iter().peekable());
        while let Some((name, mut view)) = views.next() {
            let onward = views.peek().map(|(next, _)| (style.clone().saying(format!("{next} →")), next.clone()));
            view.panel.links = vec![(style.clone().saying(format!("← {summary}")), summary.clone())];
            view.panel.links.extend(onward);
            sheets.push((name, crate::sheet::lay_out(&view)));
        }
        Ok(sheets)
    }

    fn finding(&self, turn: usize, step: &Step, verdict: &Verdict) -> Finding {
        Finding {
            turn,
            played: self.position.spell(&step.chosen),
            side: step.side.clone(),
            mistake: verdict.mistake,
            better: verdict.better.as_ref().map(|better| self.position.spell(better)),
            why: verdict.why.clone(),
            exact: verdict.exact,
            value: verdict.value.as_ref().and_then(|value| value.as_f64()),
        }
    }

    /// For each side, if there are two.
    fn count_mistakes(&self, findings: &[Finding]) -> String {
        let count = |side: Option<&String>| findings.iter().filter(|it| it.mistake && it.side.as_ref() == side).count();
        match Some(&self.script().manifest().sides).filter(|sides| !sides.is_empty()) {
            Some(sides) => {
                text::listed(sides.iter().map(|it| format!("{} {}", self.words().plain(it), count(Some(it)))))
            }
            None => count(None).to_string(),
        }
    }

    fn judge_turns(&self, pace: &SearchLimit) -> Result<Vec<Page>> {
        let (save, budget, mut moves, mut starts) = (&self.save, &pace.budget, 0, Vec::new());
        if save.cursor == 0 {
            return Err(Code::NothingToDo.because("there is no move to review yet"));
        }
        let mut first = save.cursor;
        while first > 0 && moves < MOST_MOVES {
            first -= 1;
            moves += save.turns[first].steps.len();
        }
        self.replay(first, save.cursor - 1, |turn, position| position.snapshot().map(|it| starts.push((turn, it))))?;

        let workers = Workers { home: &self.home, game: &save.game, dress: &save.dress, budget };
        let each = Budget { effort: EFFORT, ..workers.budget_of_one() };
        let pages = workers.run(starts.len(), Ok, |script, job| {
            let (turn, before) = &starts[job];
            let page = |is_reply, before| Page { turn: turn + 1, is_reply, before, moves: Vec::new() };
            let mut position = script.clone().restore(&save.options, before)?;
            let (mut pages, mut open) = (Vec::new(), page(false, before.clone()));
            for step in &save.turns[*turn].steps {
                // Under an edited script the move may be one no longer.
                if position.is_over()? || position.why_illegal(&step.chosen)?.is_some() || each.is_interrupted() {
                    break;
                }
                if step.by == Actor::Computer && !open.moves.is_empty() {
                    pages.push(std::mem::replace(&mut open, page(true, position.snapshot()?)));
                }
                if step.by != Actor::Forced {
                    open.moves.push((
                        step.clone(),
                        crate::game::computer::judge(&*position, &step.chosen, &each, pace.think)?,
                    ));
                }
                position.apply(&step.chosen)?;
            }
            pages.push(open);
            Ok(pages)
        })?;
        if budget.is_interrupted() {
            return Err(Code::Interrupted.because("interrupted; no review was written"));
        }
        Ok(pages.into_iter().flat_map(|(_, pages)| pages).collect())
    }

    fn turn_view(&self, page: &Page, findings: &[Finding]) -> Result<View> {
        let (words, style) = (self.words(), |name| self.script().style(name));
        let position = self.game.clone().restore(&self.save.options, &page.before)?;
        let mut view = self.compose(&*position, position.view(Scene { earlier: true })?, 0)?;
        for (index, (step, verdict)) in page.moves.iter().enumerate() {
            let better = verdict.better.as_ref().filter(|_| verdict.mistake || index == 0);
            let played = if verdict.mistake { "mistake" } else { "played" };
            for (chosen, look) in better.map(|better| (better, "better")).into_iter().chain([(&step.chosen, played)]) {
                let look = style(look)?;
                cells_of(&*position, chosen)?.into_iter().for_each(|cell| overlay(&mut view.board, cell, &look));
            }
        }
        let line = |finding: &Finding| {
            let verdict = format!("{} {}", finding.verdict(words), words.certainty(finding.exact));
            let verdict = if finding.why.is_empty() { "" } else { &verdict };
            format!("{} {verdict}", words.say("played", &[&finding.label(words)]))
        };
        let mut ranked: Vec<&Finding> = findings.iter().collect();
        ranked.sort_by_key(|finding| !finding.mistake && findings.len() > 8);
        let tone = if findings.iter().any(|finding| finding.mistake) { "problem" } else { "facts" };
        view.panel.facts = style("facts")?.saying(words.say("turn", &[&page.turn]));
        view.panel.notice = style(tone)?.saying(ranked.into_iter().take(8).map(line).collect::<Vec<_>>().join("\n"));
        view.panel.help = style("help")?.saying(words.plain("review_key"));
        Ok(view)
    }
}

/// `links` has the name of each finding's sheet, if it got one.
fn summary(words: &Phrases, remarks: Vec<String>, findings: &[Finding], links: Vec<Option<String>>) -> Summary {
    let row = |((finding, link), share): ((&Finding, Option<String>), f64)| {
        let (turn, value) = (finding.turn.to_string(), finding.value.map_or(Figure::Blank, Figure::Number));
        let text = |text: Option<String>| text.map_or(Figure::Blank, Figure::Text);
        let has_verdict = finding.value.is_some() || finding.mistake;
        let figures = vec![
            link.map_or(Figure::Text(turn.clone()), |sheet| Figure::Link(turn, sheet)),
            Figure::Text(finding.label(words)),
            value.clone(),
            text(finding.mistake.then(|| words.plain("yes"))),
            text(finding.better.clone()),
            text(has_verdict.then(|| words.plain(if finding.exact { "yes" } else { "no" }))),
            Figure::Text(finding.why.clone()),
            Figure::Number(finding.turn as f64 + share),
            if finding.mistake { value } else { Figure::Blank },
        ];
        (figures, finding.mistake)
    };
    // On the chart, the moves of one turn share the way to the next.
    let turns = findings.chunk_by(|one, other| one.turn == other.turn);
    let shares = turns.flat_map(|moves| (0..moves.len()).map(|index| index as f64 / moves.len() as f64));
    let columns = [
        ("column_turn", 55),
        ("column_move", 110),
        ("course", 130),
        ("mistake", 75),
        ("column_better", 85),
        ("column_exact", 65),
        ("column_verdict", 520),
        // For the chart alone.
        ("column_turn", 0),
        ("mistake", 0),
    ];
    Summary {
        sheet_name: words.plain("review"),
        title: format!("{}: {}", words.plain("title"), words.plain("review")),
        remarks,
        columns: columns.map(|(key, pixels)| (words.plain(key), pixels)).into(),
        rows: findings.iter().zip(links).zip(shares).map(row).collect(),
        chart: Chart::Course { along: 7, values: 2, dots: 8 },
    }
}
