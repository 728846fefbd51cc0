//! A save as lines of ASCII that survive every spreadsheet program: JSON, deflated, in Base64.
//!
//! The first line is `cellplay-save VERSION PIECES CHECKSUM`, and each other one `cellplay-data NUMBER TEXT`. Their
//! order does not matter. Deflating also keeps covered mines from being read at a glance.

use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD as BASE64;
use flate2::Compression;

use super::Save;
use crate::error::{Code, Error, Result};

const VERSION: u64 = 1;
const HEADER: &str = "cellplay-save ";
const PIECE: &str = "cellplay-data ";
/// Well below the 32,767 characters of a cell, and the 8,192 that some programs can edit.
const PIECE_LENGTH: usize = 8000;
const LARGEST_JSON: usize = 48 << 20;

pub fn is_save_text(text: &str) -> bool {
    text.starts_with(HEADER) || text.starts_with(PIECE)
}

fn damaged(how: &str) -> Error {
    Code::DamagedSave.because(format!("the game's hidden save is damaged: {how}"))
}

fn too_large() -> Error {
    Code::Limit.because(format!("the game's save is over the limit of {} MB", LARGEST_JSON >> 20))
}

impl Save {
    pub fn to_lines(&self) -> Result<Vec<String>> {
        let json = serde_json::to_vec(self).map_err(|cause| damaged(&cause.to_string()))?;
        if json.len() > LARGEST_JSON {
            return Err(too_large());
        }
        lines_of(&json).map_err(|cause| damaged(&cause.to_string()))
    }

    /// Picks the save's lines out of any others.
    pub fn from_lines<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> Result<Self> {
        let mut pieces: Vec<(usize, &str)> = (lines.clone())
            .filter_map(|line| line.strip_prefix(PIECE)?.split_once(' '))
            .filter_map(|(number, text)| Some((number.parse().ok()?, text.trim())))
            .collect();
        let Some(header) = lines.into_iter().find_map(|line| line.strip_prefix(HEADER)) else {
            return Err(if pieces.is_empty() {
                Code::NoSave.because("there is no save")
            } else {
                damaged("its first cell is gone")
            });
        };
        let mut fields = header.split_whitespace().map(|field| field.parse::<u64>().ok());
        let (count, checksum) = match (fields.next().flatten(), fields.next().flatten(), fields.next().flatten()) {
            (Some(VERSION), Some(count), Some(checksum)) => (count, checksum),
            (Some(newer), ..) if newer > VERSION => {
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
        let unpacked =
            flate2::read::DeflateDecoder::new(&packed[..]).take(LARGEST_JSON as u64 + 1).read_to_end(&mut json);
        if unpacked.map_err(|_| damaged("it does not unpack"))? > LARGEST_JSON {
            return Err(too_large());
        }
        // Each value takes far more room in memory than `0,` does here.
        if json.iter().filter(|&&byte| byte == b',' || byte == b'[').count() > 4_000_000 {
            return Err(too_large());
        }
        let save: Self = serde_json::from_slice(&json).map_err(|_| damaged("it does not describe a game"))?;
        if save.is_sound() { Ok(save) } else { Err(damaged("its parts do not fit together")) }
    }
}

fn lines_of(json: &[u8]) -> std::io::Result<Vec<String>> {
    let mut packer = flate2::write::DeflateEncoder::new(Vec::new(), Compression::new(3));
    packer.write_all(json)?;
    let text = BASE64.encode(packer.finish()?);
    let pieces = text.as_bytes().chunks(PIECE_LENGTH).zip(1..);
    let header =
        format!("{HEADER}{VERSION} {} {}", text.len().div_ceil(PIECE_LENGTH), crc32fast::hash(text.as_bytes()));
    let pieces =
        pieces.map(|(piece, number): (_, usize)| format!("{PIECE}{number} {}", String::from_utf8_lossy(piece)));
    Ok([header].into_iter().chain(pieces).collect())
}

#[cfg(test)]
mod fuzz;
