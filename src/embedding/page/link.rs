//! A game as text for the fragment of a link: `VERSION.DATA`. The data is the save's lines, deflated, in URL-safe Base64.

use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;

use super::kept_game::save_in;
use crate::error::{Code, Error, Result};
use crate::game::{Command, Input};
use crate::session::{self, Context, Save, encoding};

const VERSION: u32 = 1;
/// In characters. Browsers take more, but mail and chat programs often do not.
const LONGEST: usize = 32_000;

pub fn encode(save: Save) -> Result<String> {
    let mut save = save.covered();
    // These snapshots only save time.
    save.checkpoint = None;
    save.run_ends.clear();
    let mut packer = DeflateEncoder::new(Vec::new(), Compression::best());
    packer.write_all(encoding::encode(&save, &())?.join("\n").as_bytes()).map_err(damaged)?;
    let link = format!("{VERSION}.{}", BASE64.encode(packer.finish().map_err(damaged)?));
    if link.len() > LONGEST { Err(too_long()) } else { Ok(link) }
}

pub fn decode(link: &str) -> Result<Save> {
    if link.len() > LONGEST {
        return Err(too_long());
    }
    let (version, data) = link.split_once('.').ok_or_else(|| damaged(()))?;
    if version.parse::<u32>().map_err(damaged)? > VERSION {
        return Err(Code::NewerSave.because("a newer cellplay made this link; load the page again while online"));
    }
    // A link at the end of a sentence may have taken its punctuation along.
    let packed = BASE64.decode(data.trim_end_matches(['.', ',', ')', '!', '?'])).map_err(damaged)?;
    let mut lines = String::new();
    DeflateDecoder::new(&packed[..]).take(2 * LONGEST as u64).read_to_string(&mut lines).map_err(damaged)?;
    save_in(lines.lines()).map_err(|error| if error.code == Code::NewerSave { error } else { damaged(error) })
}

/// A new game with the deal and the rules of this one, and none of its moves.
pub fn same_deal(context: &Context, save: &Save) -> Result<Save> {
    // The game is set back without a replay, which would fail if its script has been edited since.
    let current = save.snapshots.get(&save.opening).ok_or_else(|| encoding::damaged("its deal is gone"))?.clone();
    let at_start = Save { cursor: save.opening, current, checkpoint: None, unfinished: None, ..save.clone() };
    Ok(session::step(context, &at_start, &[Input::Command(Command::PlayOnFrom(save.opening))])?.save)
}

fn damaged<Cause>(_: Cause) -> Error {
    Code::DamagedSave.because("this link is damaged or cut short; copy all of it, or ask for it again")
}

fn too_long() -> Error {
    Code::Limit.because(format!("a link can have {LONGEST} characters, and this game needs more; send its workbook"))
}
