//! A save as lines of ASCII that survive every spreadsheet program: JSON, deflated, in Base64.
//!
//! The first line is `cellplay-save VERSION PIECES CHECKSUM`, and each other line is `cellplay-data NUMBER TEXT`. Their
//! order does not matter. Deflating also keeps covered mines from being read at a glance.

use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD as BASE64;
use flate2::Compression;
use flate2::write::DeflateEncoder;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::save::{Save, TurnLog};
use crate::error::{Code, Error, Result};

/// The latest format. A save is written in it only if it has to be, so that earlier releases can read all other games.
const VERSION: u64 = 3;
const USUAL_VERSION: u64 = 2;
const HEADER: &str = "cellplay-save ";
const PIECE: &str = "cellplay-data ";
/// The length of a line is well below the 32,767 characters of a cell, and the 8,192 that some programs can edit.
const PIECE_LENGTH: usize = 8000;
const LARGEST_JSON: usize = 48 << 20;
/// The most values in a save. Values need their own limit, since each takes far more room in memory than in JSON.
const MOST_VALUES: usize = 4_000_000;

pub fn is_save_text(text: &str) -> bool {
    text.starts_with(HEADER) || text.starts_with(PIECE)
}

pub fn damaged(how: impl std::fmt::Display) -> Error {
    Code::DamagedSave.because(format!("the game's hidden save is damaged: {how}"))
}

/// Encodes a save as lines. `drawn` is the front end's record of the cells that it drew, which is stored along with the
/// save.
pub fn encode(save: &Save, drawn: &impl Serialize) -> Result<Vec<String>> {
    Packed::default().finish(&serde_json::to_vec(&(save, drawn)).map_err(damaged)?, version_for(save))
}

/// Like `encode`, with any value in the save's place, such as the start sheet's null.
pub fn encode_any(value: &impl Serialize, drawn: &impl Serialize) -> Result<Vec<String>> {
    Packed::default().finish(&serde_json::to_vec(&(value, drawn)).map_err(damaged)?, USUAL_VERSION)
}

fn version_for(save: &Save) -> u64 {
    if save.needs_format_3() { VERSION } else { USUAL_VERSION }
}

/// Encodes one game again and again as it goes on, at a cost that does not grow with its length.
///
/// The turns come first in the JSON, and old turns do not change. So they are packed once, and the lines that hold
/// them stay the same.
#[derive(Default)]
pub struct Encoder {
    /// The game's turns as they were when turns were last packed.
    turns: TurnLog,
    /// How many of the save's turns are in `packed`.
    packed_turns: usize,
    packed: Packed,
}

impl Encoder {
    /// Turns are packed in batches, since a few at a time would compress badly.
    const BATCH: usize = 32;
    const JSON_BEFORE_TURNS: &[u8] = br#"[{"turns":["#;

    pub fn encode(&mut self, save: &Save, drawn: &impl Serialize) -> Result<Vec<String>> {
        if !save.turns.shares_start(&self.turns, self.packed_turns) {
            *self = Self::default();
        }
        // The latest turns are left out of a batch, since an undo and another move would replace them.
        let settled_turns = save.cursor.saturating_sub(Self::BATCH / 2);
        if settled_turns >= self.packed_turns + Self::BATCH {
            self.packed.add(&self.json_of_turns(&save.turns, settled_turns)?)?;
            self.packed_turns = settled_turns;
            self.turns = save.turns.clone();
        }
        let without_turns = Save { turns: TurnLog::default(), ..save.clone() };
        let rest = serde_json::to_vec(&(without_turns, drawn)).map_err(damaged)?;
        let mut json = self.json_of_turns(&save.turns, save.turns.len())?;
        json.extend(rest.strip_prefix(Self::JSON_BEFORE_TURNS).ok_or_else(|| damaged("its turns do not come first"))?);
        self.packed.clone().finish(&json, version_for(save))
    }

    /// The JSON that follows what is packed, up to the end of the first `count` turns.
    fn json_of_turns(&self, turns: &TurnLog, count: usize) -> Result<Vec<u8>> {
        let mut json = if self.packed_turns == 0 { Self::JSON_BEFORE_TURNS.to_vec() } else { Vec::new() };
        for index in self.packed_turns..count {
            if index > 0 {
                json.push(b',');
            }
            serde_json::to_writer(&mut json, &turns[index]).map_err(damaged)?;
        }
        Ok(json)
    }
}

/// The start of a save's JSON, deflated in a way that lets more follow.
#[derive(Clone, Default)]
struct Packed {
    size: JsonSize,
    /// The lines that are full, and the checksum of their Base64.
    lines: Vec<String>,
    checksum: crc32fast::Hasher,
    /// The deflated bytes that do not yet fill a line.
    bytes: Vec<u8>,
}

impl Packed {
    /// Base64 turns three bytes into four characters.
    const BYTES_IN_A_LINE: usize = PIECE_LENGTH / 4 * 3;

    fn add(&mut self, json: &[u8]) -> Result<()> {
        let mut packer = self.packer_with(json)?;
        // A flush ends the block on a whole byte, so that another packer's blocks can follow it.
        packer.flush().map_err(damaged)?;
        self.bytes.append(packer.get_mut());
        self.fill_lines(self.bytes.len() / Self::BYTES_IN_A_LINE * Self::BYTES_IN_A_LINE);
        Ok(())
    }

    /// Adds the end of the JSON, and returns all the lines.
    fn finish(mut self, json: &[u8], version: u64) -> Result<Vec<String>> {
        let last_bytes = self.packer_with(json)?.finish().map_err(damaged)?;
        self.bytes.extend(last_bytes);
        self.fill_lines(self.bytes.len());
        let header = format!("{HEADER}{version} {} {}", self.lines.len(), self.checksum.finalize());
        self.lines.insert(0, header);
        Ok(self.lines)
    }

    fn packer_with(&mut self, json: &[u8]) -> Result<DeflateEncoder<Vec<u8>>> {
        self.size = self.size.with(json)?;
        let mut packer = DeflateEncoder::new(Vec::new(), Compression::new(3));
        packer.write_all(json).map_err(damaged)?;
        Ok(packer)
    }

    /// Moves the first `count` bytes into lines.
    fn fill_lines(&mut self, count: usize) {
        for piece in self.bytes[..count].chunks(Self::BYTES_IN_A_LINE) {
            let text = BASE64.encode(piece);
            self.checksum.update(text.as_bytes());
            self.lines.push(format!("{PIECE}{} {text}", self.lines.len() + 1));
        }
        self.bytes.drain(..count);
    }
}

/// Decodes the save's lines, and ignores any other lines. The start sheet has drawn cells, but no save.
pub fn decode<'a, Drawn: DeserializeOwned>(
    lines: impl Iterator<Item = &'a str> + Clone,
) -> Result<(Option<Save>, Drawn)> {
    let (version, json) = unpack(lines)?;
    let parsed: serde_json::Result<(Option<Save>, Drawn)> = match version {
        1 => read_format_1(&json),
        _ => serde_json::from_slice(&json),
    };
    let (save, drawn) = parsed.map_err(|_| damaged("it does not describe a game"))?;
    if save.as_ref().is_none_or(Save::is_sound) {
        Ok((save, drawn))
    } else {
        Err(damaged("its parts do not fit together"))
    }
}

/// Reads a save of format 1, which is one object with the drawn cells as a field.
fn read_format_1<Drawn: DeserializeOwned>(json: &[u8]) -> serde_json::Result<(Option<Save>, Drawn)> {
    #[derive(Deserialize)]
    struct DrawnField<Drawn> {
        imprint: Drawn,
    }
    let save = serde_json::from_slice(json)?;
    let DrawnField { imprint } = serde_json::from_slice(json)?;
    Ok((save, imprint))
}

/// The format's version, and the JSON.
fn unpack<'a>(mut lines: impl Iterator<Item = &'a str> + Clone) -> Result<(u64, Vec<u8>)> {
    let mut pieces: Vec<(usize, &str)> = (lines.clone())
        .filter_map(|line| line.strip_prefix(PIECE)?.split_once(' '))
        .filter_map(|(number, text)| Some((number.parse().ok()?, text.trim())))
        .collect();
    let header = match lines.find_map(|line| line.strip_prefix(HEADER)) {
        Some(header) => header.split_whitespace().map_while(|field| field.parse().ok()).collect::<Vec<u64>>(),
        None if pieces.is_empty() => return Err(Code::NoSave.because("there is no save")),
        None => return Err(damaged("its first cell is gone")),
    };
    let (version, count, checksum) = match header[..] {
        [version @ 1..=VERSION, count, checksum, ..] => (version, count, checksum),
        [newer, ..] if newer > VERSION => {
            let versions = format!("its save has format {newer}, and this one reads up to {VERSION}");
            return Err(
                Code::NewerSave.because(format!("a newer cellplay wrote this game ({versions}); update cellplay"))
            );
        }
        _ => return Err(damaged("its first cell was changed")),
    };
    pieces.sort_unstable();
    pieces.dedup();
    let text: String = pieces.iter().map(|piece| piece.1).collect();
    if pieces.len() as u64 != count || u64::from(crc32fast::hash(text.as_bytes())) != checksum {
        return Err(damaged("a cell of it was changed or deleted"));
    }
    let packed = BASE64.decode(text).map_err(|_| damaged("it is not Base64"))?;
    let mut json = Vec::new();
    let mut unpacker = flate2::read::DeflateDecoder::new(&packed[..]).take(LARGEST_JSON as u64 + 1);
    unpacker.read_to_end(&mut json).map_err(|_| damaged("it does not unpack"))?;
    JsonSize::default().with(&json)?;
    Ok((version, json))
}

/// How large a save's JSON is.
#[derive(Clone, Copy, Default)]
struct JsonSize {
    bytes: usize,
    values: usize,
}

impl JsonSize {
    /// The size once `json` is added. Fails if the new size is over a limit.
    fn with(self, json: &[u8]) -> Result<Self> {
        let bytes = self.bytes + json.len();
        let values = self.values + json.iter().filter(|byte| b",[".contains(byte)).count();
        if bytes > LARGEST_JSON || values > MOST_VALUES {
            let limit = format!("{} MB or {MOST_VALUES} values", LARGEST_JSON >> 20);
            return Err(Code::Limit.because(format!("the game's save is over the limit of {limit}")));
        }
        Ok(Self { bytes, values })
    }
}
