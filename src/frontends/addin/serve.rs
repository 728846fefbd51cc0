//! Answers requests line by line. No game is kept from one to the next, so an add-in may start this afresh at any time.

use std::fs;
use std::io::{self, BufRead, Read, Write};

use super::protocol::{Description, Operation, Reply, Request, bad_request, read_save};
use super::{Host, history, installation, turn};
use crate::error::{Result, cannot, unless_pipe_closed};
use crate::store::disk::write_whole;
use crate::store::watchdog;

const LONGEST_REQUEST: u64 = 64 << 20;

/// Until standard input ends.
pub fn on_standard_streams(host: &Host) -> Result<()> {
    let print = |reply: Reply| io::stdout().write_all(reply.to_line().as_bytes()).and_then(|()| io::stdout().flush());
    watchdog::on_hang(move |error| drop(print(Reply::failure(error.clone()))));
    let mut input = io::stdin().lock();
    let mut serve = || {
        while let Some(line) = next_line(&mut input)? {
            if !line.as_ref().is_ok_and(|line| line.trim_ascii().is_empty()) {
                print(answer(host, line))?;
            }
        }
        io::Result::Ok(())
    };
    unless_pipe_closed(serve())
}

/// One request from a file, for macros, which have no pipes. The file is taken at once, and the reply appears whole.
pub fn from_mailbox(host: &Host, number: u32) -> Result<()> {
    let request = installation::folder(host.home)?.join(format!("{number}.request"));
    let reply = request.with_extension("reply");
    let post = move |answer: Reply| write_whole(&reply, answer.to_line().as_bytes());
    let last_post = post.clone();
    watchdog::on_hang(move |error| drop(last_post(Reply::failure(error.clone()))));
    let read = fs::File::open(&request).and_then(|file| next_line(&mut io::BufReader::new(file)));
    let line = read.and_then(|line| fs::remove_file(&request).map(|()| line)).map_err(cannot("take", &request))?;
    post(answer(host, line.unwrap_or_else(|| Err(bad_request("it is empty")))))
}

fn next_line(input: &mut impl BufRead) -> io::Result<Option<Result<Vec<u8>>>> {
    let mut line = Vec::new();
    if input.take(LONGEST_REQUEST).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    if line.len() as u64 == LONGEST_REQUEST && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Err(bad_request(format!("it is over the limit of {} MB", LONGEST_REQUEST >> 20)))));
    }
    Ok(Some(Ok(line)))
}

fn answer(host: &Host, line: Result<Vec<u8>>) -> Reply {
    line.and_then(|line| carry_out(host, &Request::parse(&line)?)).unwrap_or_else(Reply::failure)
}

fn carry_out(host: &Host, request: &Request) -> Result<Reply> {
    let save = read_save(&request.save)?;
    match request.op {
        Operation::Describe => {
            let game = host.resume(save)?;
            Ok(Reply { game: Some(Description::of(&game, &game.save, request.client)), ..Reply::default() })
        }
        Operation::Play => turn::play(host, request, &save),
        Operation::History => history::update(host, request, save),
    }
}
