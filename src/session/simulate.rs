//! Compares players on the same deals.

use std::rc::Rc;

use serde::Serialize;

use super::SearchLimit;
use super::autoplay::{Driver, patience};
use super::workers::Workers;
use crate::engines::random::Random;
use crate::error::{Code, Result};
use crate::game::Library;
use crate::game::{Appearance, Event, Game, Player, Status, Values};
use crate::game::{Chart, Figure, Summary};
use crate::store::home::Home;

pub struct Trial {
    pub game: String,
    pub settings: Vec<String>,
    /// For each player, or with two sides for each pair of players.
    pub games: usize,
    pub players: Vec<String>,
    pub seed: u64,
}

#[derive(Debug, Default, Serialize)]
pub struct Standing {
    pub name: String,
    pub games: usize,
    pub won: usize,
    pub drawn: usize,
    /// The share of the points, with a half for a draw.
    pub rate: f64,
    /// The standard error of `rate`.
    pub error: f64,
    /// The mean of the game's own measure, such as blocks left.
    pub mean: Option<f64>,
}

#[derive(Debug, Serialize)]
pub struct Results {
    pub game: String,
    pub seed: String,
    pub players: Vec<Standing>,
    /// What `mean` counts.
    pub measure: Option<String>,
    pub interrupted: bool,
}

/// How one player did in one game.
struct Mark {
    player: usize,
    points: f64,
    measure: Option<(f64, String)>,
}

struct Table {
    script: Rc<dyn Game>,
    options: Values,
    players: Vec<Player>,
}

pub fn simulate(home: &Home, trial: &Trial, pace: &SearchLimit) -> Result<Results> {
    let dress = Appearance::default();
    let script = crate::store::library::Scripts::new(home).load(&trial.game, &dress)?;
    let options = script.manifest().parse_options(&trial.settings)?;
    let mut names = if trial.players.is_empty() { script.own_players() } else { trial.players.clone() };
    if script.manifest().has_sides() && names.len() == 1 {
        names.push("random".into());
    }
    let everyone = 0..names.len();
    let lineups: Vec<Vec<usize>> = if script.manifest().has_sides() {
        everyone.clone().flat_map(|one| (one + 1..names.len()).map(move |other| vec![one, other])).collect()
    } else {
        everyone.map(|player| vec![player]).collect()
    };

    let workers = Workers { home, game: &trial.game, dress: &dress, budget: &pace.budget };
    let each = SearchLimit { budget: workers.budget_of_one(), think: pace.think };
    let seat = |script: Rc<dyn Game>| {
        let players = names.iter().map(|name| script.player(name)).collect::<Result<_>>()?;
        Ok(Table { script, options: options.clone(), players })
    };
    let base = Random::new(trial.seed).bits();
    let games = workers.run(trial.games.saturating_mul(lineups.len()), seat, |table, job| {
        let (number, mut lineup) = (job / lineups.len(), lineups[job % lineups.len()].clone());
        // Each opening is played from both sides.
        let (deal, seats) = (number / lineup.len(), lineup.len());
        lineup.rotate_left(number % seats);
        table.play(&lineup, base.wrapping_add(deal as u64), &each)
    })?;

    let marks: Vec<Mark> = games.into_iter().flat_map(|(_, marks)| marks).collect();
    let measure = marks.iter().find_map(|mark| mark.measure.as_ref()).map(|(_, unit)| script.phrases().plain(unit));
    let players = names.into_iter().enumerate().map(|(player, name)| standing(name, player, &marks)).collect();
    let (game, interrupted) = (trial.game.clone(), pace.budget.is_interrupted());
    Ok(Results { game, seed: trial.seed.to_string(), players, measure, interrupted })
}

impl Table {
    fn play(&self, lineup: &[usize], seed: u64, pace: &SearchLimit) -> Result<Vec<Mark>> {
        let mut position = self.script.clone().start(&self.options, seed)?;
        let mut chance = Random::new(!seed);
        let sides = Some(&self.script.manifest().sides).filter(|sides| !sides.is_empty());
        if sides.is_some() && !position.is_over()? {
            for chosen in crate::game::computer::plan(&*position, &Player::opening(), &pace.budget, chance.bits())? {
                if !position.is_over()? && position.why_illegal(&chosen)?.is_none() {
                    position.apply(&chosen)?;
                }
            }
        }
        let mut drivers: Vec<Driver> = lineup.iter().map(|&player| Driver::new(&self.players[player])).collect();
        let mut is_cleared = false;
        for _ in 0..patience(&*position) {
            if is_cleared || position.is_over()? {
                break;
            }
            let seat = usize::from(sides.zip(position.to_move()?).is_some_and(|(sides, side)| side == sides[1]));
            let next = match position.forced_pass()? {
                None => drivers[seat].next(&*position, pace, chance.bits()),
                pass => Ok(pass),
            };
            match next {
                Ok(Some(chosen)) => is_cleared = position.apply(&chosen)? == Some(Event::Level),
                Err(error) if error.code != Code::NothingToDo => return Err(error),
                _ => break,
            }
        }
        let outcome = position.outcome()?;
        let mark = |(seat, &player): (usize, &usize)| {
            let side = sides.map(|sides| sides[seat].as_str());
            let has_won = is_cleared || (outcome.status == Status::Won && outcome.winner.as_deref() == side);
            let is_drawn = outcome.status == Status::Draw || (side.is_some() && outcome.status == Status::Playing);
            let measure = position.score(side)?.and_then(|score| Some((score.value?, score.unit)));
            Ok(Mark {
                player,
                points: if has_won {
                    1.0
                } else if is_drawn {
                    0.5
                } else {
                    0.0
                },
                measure,
            })
        };
        lineup.iter().enumerate().map(mark).collect()
    }
}

fn standing(name: String, player: usize, marks: &[Mark]) -> Standing {
    let own = || marks.iter().filter(move |mark| mark.player == player);
    let mean = |values: Vec<f64>| (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64);
    let (games, rate) = (own().count(), mean(own().map(|mark| mark.points).collect()).unwrap_or(0.0));
    // One made-up win and one loss keep a short or one-sided run from claiming no error at all.
    let padded = || own().map(|mark| mark.points).chain([0.0, 1.0]);
    let centre = mean(padded().collect()).unwrap_or(0.0);
    let variance = mean(padded().map(|points| (points - centre).powi(2)).collect()).unwrap_or(0.0);
    Standing {
        name,
        games,
        won: own().filter(|mark| mark.points == 1.0).count(),
        drawn: own().filter(|mark| mark.points == 0.5).count(),
        rate,
        error: (variance / (games + 2) as f64).sqrt(),
        mean: mean(own().filter_map(|mark| Some(mark.measure.as_ref()?.0)).collect()),
    }
}

impl Results {
    pub fn summary(&self, trial: &Trial) -> Summary {
        let headings = ["Player", "Games", "Won", "Drawn", "Win rate", "± 2 standard errors"].map(String::from);
        let headings = headings.into_iter().chain(self.measure.iter().map(|measure| format!("{measure}, mean")));
        let row = |player: &Standing| {
            let counts = [player.games, player.won, player.drawn].map(|count| Figure::Number(count as f64));
            let shares = [player.rate, 2.0 * player.error].map(Figure::Share);
            let mean = player.mean.map_or(Figure::Blank, Figure::Number);
            ([Figure::Text(player.name.clone())].into_iter().chain(counts).chain(shares).chain([mean]).collect(), false)
        };
        let settings = trial.settings.iter().map(|setting| format!(", {setting}")).collect::<String>();
        Summary {
            sheet_name: "Results".into(),
            title: format!("{}: the players compared", self.game),
            remarks: vec![format!("Seed {}{settings}. A draw counts as half a win.", self.seed)],
            columns: headings.zip([130, 70, 70, 70, 80, 140, 140]).collect(),
            rows: self.players.iter().map(row).collect(),
            chart: Chart::Bars { values: 4, errors: 5 },
        }
    }
}
