//! Gomoku over the Gomocup protocol: freestyle (rule 0), exactly five (rule 1) and renju (rule 4).
//!
//! The protocol names no colours, only our stones and the opponent's. When it is our move, we are Black if we have at
//! least as many stones as the opponent.

mod clocks;

use std::io::{self, BufRead, Write};
use std::time::{Duration, Instant};

use self::clocks::Clocks;
use super::shorter_limit;
use crate::engines::budget::{Budget, MAX_THREADS};
use crate::engines::gomoku::opponent::{self, Player, Position, Value};
use crate::engines::gomoku::rules::Rules;
use crate::engines::random::Random;
use crate::engines::side::{FULL_STRENGTH, Side};

const EXACTLY_FIVE: u64 = 1;
const RENJU: u64 = 4;

/// The line to answer with, if the command has one, or the reason for an `ERROR`.
type Reply = Result<Option<String>, &'static str>;

/// Answers commands until `END` or the end of the input. A move takes `think`, or less if the manager's clocks ask for
/// that. Without either limit, a move is played at the top strength.
pub fn run(input: impl BufRead, mut output: impl Write, think: Option<Duration>, budget: &Budget) -> io::Result<()> {
    let mut session = Session::new(think, budget);
    for line in input.split(b'\n') {
        let line = String::from_utf8_lossy(&line?).trim().to_ascii_uppercase();
        if line == "END" {
            break;
        }
        match session.answer(&line) {
            Ok(None) => {}
            Ok(Some(reply)) => writeln!(output, "{reply}")?,
            Err(reason) => writeln!(output, "ERROR {reason}")?,
        }
        output.flush()?;
        if budget.is_interrupted() {
            break;
        }
    }
    Ok(())
}

/// Whose stone it is.
#[derive(Clone, Copy, PartialEq)]
enum Owner {
    Own,
    Other,
}

impl Owner {
    fn opponent(self) -> Self {
        match self {
            Self::Own => Self::Other,
            Self::Other => Self::Own,
        }
    }
}

type Cells = Vec<Option<Owner>>;

/// What has been read of a command that takes several lines and ends with `DONE`. A faulty line is reported only at
/// `DONE`, since the manager expects no reply before that.
enum Incoming {
    Board(Result<Cells, &'static str>),
    /// The stones of a Swap2 opening, Black's first.
    Opening(Result<Vec<usize>, &'static str>),
}

/// The game and the settings of one run of the protocol.
struct Session<'a> {
    /// The board's size, which is 0 until `START`.
    size: usize,
    cells: Cells,
    rule: u64,
    threads: usize,
    incoming: Option<Incoming>,
    clocks: Clocks,
    player: Player,
    random: Random,
    think: Option<Duration>,
    budget: &'a Budget,
}

impl<'a> Session<'a> {
    fn new(think: Option<Duration>, budget: &'a Budget) -> Self {
        Self {
            size: 0,
            cells: Vec::new(),
            rule: 0,
            threads: budget.threads,
            incoming: None,
            clocks: Clocks::default(),
            player: Player::default(),
            random: Random::new(0),
            think,
            budget,
        }
    }

    fn answer(&mut self, line: &str) -> Reply {
        if line.is_empty() {
            return Ok(None);
        }
        if let Some(incoming) = self.incoming.take() {
            return self.continue_command(incoming, line);
        }
        let (command, rest) = first_word(line);
        match command {
            "START" => self.start(numbers(rest).map(|[size]| size)?),
            "RECTSTART" => match numbers(rest)? {
                [width, height] if width == height => self.start(width),
                _ => Err("the board must be square"),
            },
            "RESTART" => self.start(self.started()?),
            "BEGIN" => self.play(),
            "TURN" => self.place(rest, Owner::Other).and_then(|_| self.play()),
            "PLAY" => self.place(rest, Owner::Own).map(|cell| Some(self.spell(cell))),
            "TAKEBACK" => {
                let cell = self.cell(numbers(rest)?)?;
                self.cells[cell].take().ok_or("there is no stone to take back")?;
                Ok(Some("OK".into()))
            }
            "BOARD" => {
                self.incoming = Some(Incoming::Board(self.started().map(|size| vec![None; size * size])));
                Ok(None)
            }
            "SWAP2BOARD" => {
                self.incoming = Some(Incoming::Opening(self.started().map(|_| Vec::new())));
                Ok(None)
            }
            "INFO" => {
                self.note(rest);
                Ok(None)
            }
            "ABOUT" => Ok(Some(format!(r#"name="cellplay", version="{}""#, env!("CARGO_PKG_VERSION")))),
            _ => Ok(Some("UNKNOWN command".into())),
        }
    }

    fn continue_command(&mut self, incoming: Incoming, line: &str) -> Reply {
        let longer = match incoming {
            Incoming::Board(cells) if line == "DONE" => {
                self.cells = cells?;
                return self.play();
            }
            Incoming::Opening(stones) if line == "DONE" => return self.swap2(&stones?),
            Incoming::Board(cells) => Incoming::Board(cells.and_then(|cells| self.with_stone(cells, line))),
            Incoming::Opening(stones) => Incoming::Opening(stones.and_then(|stones| self.with_point(stones, line))),
        };
        self.incoming = Some(longer);
        Ok(None)
    }

    fn start(&mut self, size: usize) -> Reply {
        if !(5..=100).contains(&size) {
            return Err("the size must be from 5 to 100");
        }
        self.size = size;
        self.cells = vec![None; size * size];
        self.clocks.left = self.clocks.game;
        Ok(Some("OK".into()))
    }

    /// The board's size, once `START` has given one.
    fn started(&self) -> Result<usize, &'static str> {
        if self.size == 0 { Err("START must come first") } else { Ok(self.size) }
    }

    /// Takes note of an `INFO` command. `INFO` is never answered, so anything that is not understood is ignored.
    fn note(&mut self, info: &str) {
        let (key, value) = first_word(info);
        // A side that has exceeded its time may be sent a negative time.
        let Ok(value) = value.parse::<i64>().map(|value| value.max(0) as u64) else { return };
        let time = Some(Duration::from_millis(value));
        match key {
            "TIMEOUT_TURN" => self.clocks.turn = time,
            "TIMEOUT_MATCH" => {
                self.clocks.game = time;
                self.clocks.left = time;
            }
            "TIME_LEFT" => self.clocks.left = time,
            "MAX_MEMORY" if value == 0 => self.player.limit_memory(usize::MAX),
            "MAX_MEMORY" => self.player.limit_memory(usize::try_from(value).unwrap_or(usize::MAX)),
            "THREAD_NUM" => self.threads = value.clamp(1, MAX_THREADS as u64) as usize,
            "RULE" => self.rule = value,
            _ => {}
        }
    }

    fn cell(&self, [x, y]: [usize; 2]) -> Result<usize, &'static str> {
        if x.max(y) < self.started()? { Ok(y * self.size + x) } else { Err("the point is off the board") }
    }

    fn spell(&self, cell: usize) -> String {
        format!("{},{}", cell % self.size, cell / self.size)
    }

    fn place(&mut self, point: &str, side: Owner) -> Result<usize, &'static str> {
        let cell = self.cell(numbers(point)?)?;
        put(&mut self.cells[cell], side)?;
        Ok(cell)
    }

    fn with_stone(&self, mut cells: Cells, line: &str) -> Result<Cells, &'static str> {
        let [x, y, owner] = numbers(line)?;
        let side = match owner {
            1 => Owner::Own,
            2 => Owner::Other,
            _ => return Err("a stone must belong to 1 or 2"),
        };
        put(&mut cells[self.cell([x, y])?], side)?;
        Ok(cells)
    }

    fn with_point(&self, mut stones: Vec<usize>, line: &str) -> Result<Vec<usize>, &'static str> {
        stones.push(self.cell(numbers(line)?)?);
        Ok(stones)
    }

    fn rules(&self) -> Result<Rules, &'static str> {
        // Some managers set the bit for exactly five together with that for renju.
        if self.rule & !(EXACTLY_FIVE | RENJU) != 0 {
            return Err("only rules 0, 1 and 4 are supported");
        }
        Ok(Rules { size: self.started()?, length: 5, overline: self.rule == 0, renju: self.rule & RENJU != 0 })
    }

    /// The present position, with us to move.
    fn position(&self) -> Result<Position, &'static str> {
        let count = |owner| self.cells.iter().filter(|&&stone| stone == Some(owner)).count();
        let own = if count(Owner::Own) >= count(Owner::Other) { Side::Black } else { Side::White };
        let side = |owner| if owner == Owner::Own { own } else { own.other() };
        let stones: Vec<_> = self.cells.iter().map(|stone| stone.map(side)).collect();
        Position::new(self.rules()?, &stones, own).ok_or("the size must be from 5 to 100")
    }

    /// Runs a search within the time for one move.
    fn think<T>(&mut self, search: impl FnOnce(&mut Self, &Budget) -> T) -> T {
        let began = Instant::now();
        let time = shorter_limit(self.clocks.usual_time(), self.think);
        let longest = shorter_limit(self.clocks.longest_time(), self.think);
        self.player.extension = longest.unwrap_or_default().saturating_sub(time.unwrap_or_default());
        let found = search(self, &Budget { threads: self.threads, ..self.budget.thinking(time) });
        // We count the time down ourselves, since not every manager sends `time_left`.
        self.clocks.left = self.clocks.left.map(|left| left.saturating_sub(began.elapsed()));
        found
    }

    fn play(&mut self) -> Reply {
        let position = self.position()?;
        let chosen = self.think(|this, budget| this.player.choose(&position, FULL_STRENGTH, &mut this.random, budget));
        let cell = chosen.ok_or("the board is full")?;
        self.cells[cell] = Some(Owner::Own);
        Ok(Some(self.spell(cell)))
    }

    /// Places the three stones of a Swap2 opening.
    fn propose_opening(&mut self) -> Reply {
        let rules = self.rules()?;
        let mut stones = Vec::new();
        while stones.len() != 3 {
            stones = opponent::opening(rules, &mut self.random);
        }
        self.set_up(&stones, Owner::Own)?;
        let points: Vec<String> = stones.iter().map(|&cell| self.spell(cell)).collect();
        Ok(Some(points.join(" ")))
    }

    /// Given no stones, we open the game. Given three or five, we take Black if Black is ahead, and else move for White.
    fn swap2(&mut self, stones: &[usize]) -> Reply {
        if stones.is_empty() {
            return self.propose_opening();
        }
        if ![3, 5].contains(&stones.len()) {
            return Err("an opening has three or five stones");
        }
        self.set_up(stones, Owner::Other)?;
        let position = self.position()?;
        let line = self.think(|_, budget| opponent::solve(&position, budget));
        match (line.value, line.moves.first()) {
            (Value::Loss(_) | Value::Estimate(..0), _) | (_, None) => {
                self.set_up(stones, Owner::Own)?;
                Ok(Some("SWAP".into()))
            }
            (_, Some(&cell)) => {
                self.cells[cell] = Some(Owner::Own);
                Ok(Some(self.spell(cell)))
            }
        }
    }

    /// Sets up a position. `black` owns the first stone, and every second stone after it.
    fn set_up(&mut self, stones: &[usize], black: Owner) -> Result<(), &'static str> {
        let mut cells = vec![None; self.cells.len()];
        let mut owner = black;
        for &cell in stones {
            put(&mut cells[cell], owner)?;
            owner = owner.opponent();
        }
        self.cells = cells;
        Ok(())
    }
}

fn put(stone: &mut Option<Owner>, side: Owner) -> Result<(), &'static str> {
    if stone.is_some() {
        return Err("the point is taken");
    }
    *stone = Some(side);
    Ok(())
}

/// The first word, and the rest of the text.
fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

fn numbers<const COUNT: usize>(text: &str) -> Result<[usize; COUNT], &'static str> {
    let numbers: Option<Vec<usize>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
    numbers.and_then(|numbers| numbers.try_into().ok()).ok_or("the numbers cannot be read")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn talk(commands: &str) -> Vec<String> {
        let mut output = Vec::new();
        run(commands.as_bytes(), &mut output, None, &Budget { effort: 0.002, ..Budget::default() }).unwrap();
        String::from_utf8(output).unwrap().lines().map(String::from).collect()
    }

    #[test]
    fn a_session_takes_any_case_and_line_ending() {
        let replies = talk("start 20\r\n\r\nINFO folder C:\\x y\r\nBEGIN\r\nABOUT\r\nDANCE\r\nEND\r\nABOUT\r\n");
        assert_eq!(replies[..2], ["OK", "10,10"]);
        assert!(replies[2].starts_with("name=\"cellplay\", version="));
        assert_eq!(replies[3..], ["UNKNOWN command"]);
    }

    #[test]
    fn a_four_is_blocked_again_after_taking_back() {
        let four = "START 15\nBOARD\n0,3,2\n1,3,2\n2,3,2\n3,3,2\n9,9,1\nDONE\n";
        let replies = talk(&format!("{four}TAKEBACK 4,3\nTAKEBACK 3,3\nTURN 4,3\nRESTART\nPLAY 4,3\n"));
        assert_eq!(replies, ["OK", "4,3", "OK", "OK", "3,3", "OK", "4,3"]);
    }

    #[test]
    fn six_in_a_row_wins_only_under_rule_0() {
        let board = "BOARD\n0,0,1\n1,0,1\n2,0,1\n4,0,1\n5,0,1\n0,9,2\n1,9,2\n2,9,2\n3,9,2\nDONE\n";
        let replies = talk(&format!("START 15\n{board}INFO rule 1\n{board}INFO rule 8\n{board}"));
        assert_eq!(replies, ["OK", "3,0", "4,9", "ERROR only rules 0, 1 and 4 are supported"]);
    }

    #[test]
    fn in_renju_six_in_a_row_wins_only_for_white() {
        let stones = "BOARD\n0,0,1\n1,0,1\n2,0,1\n4,0,1\n5,0,1\n0,9,2\n1,9,2\n2,9,2\n3,9,2\n14,14,2\n";
        let replies = talk(&format!("START 15\nINFO rule 4\nINFO thread_num 2\n{stones}DONE\n{stones}14,0,2\nDONE\n"));
        assert_eq!(replies, ["OK", "4,9", "3,0"]);
    }

    #[test]
    fn swap2_proposes_three_stones_and_takes_the_better_side() {
        let reply = |stones: &str| talk(&format!("START 15\nINFO rule 1\nSWAP2BOARD\n{stones}DONE\n")).remove(1);
        assert_eq!(reply("").split(' ').filter(|point| numbers::<2>(point).is_ok()).count(), 3);
        assert_eq!(reply("7,7\n0,0\n8,8\n"), "SWAP");
        assert!(numbers::<2>(&reply("0,0\n7,7\n0,14\n8,8\n14,0\n")).is_ok());
        assert!(["7,7\n", "7,7\n7,7\n8,8\n", "7,7\nx\n8,8\n"].iter().all(|bad| reply(bad).starts_with("ERROR")));
    }

    #[test]
    fn the_manager_sets_the_number_of_threads() {
        let budget = Budget::default();
        let mut session = Session::new(None, &budget);
        session.note("THREAD_NUM 3");
        assert_eq!(session.think(|_, budget| budget.threads), 3);
    }

    #[test]
    fn each_faulty_command_gets_one_error_and_changes_nothing() {
        for early in ["BEGIN", "TURN 0,0", "RESTART", "BOARD\n1,1,1\nDONE", "START 4", "START", "RECTSTART 15,20"] {
            assert!(matches!(&talk(early)[..], [reply] if reply.starts_with("ERROR")), "{early}");
        }
        let boards = ["BOARD\n1,1,1\n1,1,2\nDONE", "BOARD\n1,1,3\n2,2,1\nDONE", "BOARD\nx\nDONE"];
        for fault in ["TURN 7,7", "TURN 15,0", "TURN -1,0", "TURN 1", "TAKEBACK 0,0", "START 101"].iter().chain(&boards)
        {
            let replies = talk(&format!("START 15\nBEGIN\n{fault}\nTAKEBACK 7,7\nBEGIN\n"));
            assert!(replies[2].starts_with("ERROR"), "{fault}");
            assert_eq!(replies[3..], ["OK", "7,7"], "{fault}");
        }
    }

    #[test]
    fn the_tightest_clock_sets_the_time_and_its_extension() {
        let budget = Budget::default();
        let times = |think: Option<u64>, infos: &[&str]| {
            let mut session = Session::new(think.map(Duration::from_millis), &budget);
            infos.iter().for_each(|info| session.note(info));
            let usual = session.clocks.usual_time().map(|time| time.as_millis());
            (usual, session.think(|session, _| session.player.extension.as_millis()))
        };
        assert_eq!(times(None, &[]), (None, 0));
        assert_eq!(times(None, &["TIMEOUT_TURN 1000", "TIMEOUT_MATCH 0", "TIME_LEFT 5"]), (Some(940), 40));
        assert_eq!(times(None, &["TIMEOUT_TURN 1000", "TIMEOUT_MATCH 90000", "TIME_LEFT 2000"]), (Some(78), 167));
        assert_eq!(times(None, &["TIMEOUT_MATCH 2000"]), (Some(78), 167));
        assert_eq!(times(Some(50), &["TIMEOUT_MATCH 2000"]), (Some(78), 0));
        assert_eq!(times(None, &["TIMEOUT_TURN 0"]), (Some(0), 0));
        assert_eq!(times(None, &["TIME_LEFT -40"]), (Some(0), 0));
    }

    #[test]
    fn no_time_and_no_memory_still_give_a_sound_move() {
        let limits = "INFO timeout_turn 0\nINFO max_memory 1\n";
        let replies = talk(&format!("START 15\n{limits}BOARD\n6,7,2\n7,7,2\n8,7,2\n0,0,1\n0,14,1\nDONE\n"));
        assert!(["5,7", "9,7"].contains(&replies[1].as_str()));
    }
}
