//! All that the page has stored, as one zip file.

use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::kept_game::{self, KeptGame};
use crate::error::{Code, Error, Result};
use crate::home::Storage;

/// The file that marks a backup, and has the number of its format.
const MARKER: &str = "cellplay-backup";
const VERSION: &[u8] = b"1\n";
/// In bytes, both packed and unpacked.
pub const LARGEST: u64 = 256 << 20;
const HOME_ID: &str = "id";
const RECORDS: &str = "records.jsonl";
const FILES: [&str; 3] = [HOME_ID, RECORDS, "preferences.json"];
const FOLDERS: [&str; 10] =
    ["games", "workbooks", "scripts", "drafts", "themes", "languages", "players", "accepted", "helped", "training"];

/// One file of a home.
struct HomeFile {
    name: String,
    bytes: Vec<u8>,
}

pub fn export(home: &dyn Storage) -> Result<Vec<u8>> {
    let mut files = vec![HomeFile { name: MARKER.into(), bytes: VERSION.into() }];
    for name in FILES.iter().chain(&FOLDERS) {
        gather(home, name, &mut files)?;
    }
    let cannot_pack = |cause: zip::result::ZipError| Code::Io.because(format!("cannot make the backup: {cause}"));
    pack(&files).map_err(cannot_pack)
}

fn gather(home: &dyn Storage, name: &str, files: &mut Vec<HomeFile>) -> Result<()> {
    if let Some(bytes) = home.read(name)? {
        files.push(HomeFile { name: name.into(), bytes });
    }
    home.list(name).iter().try_for_each(|within| gather(home, &format!("{name}/{within}"), files))
}

fn pack(files: &[HomeFile]) -> zip::result::ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for file in files {
        zip.start_file(file.name.as_str(), SimpleFileOptions::default())?;
        zip.write_all(&file.bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// Adds what the home lacks, and replaces nothing that it has. Returns the number of files that changed.
pub fn import(home: &dyn Storage, bytes: &[u8]) -> Result<usize> {
    let files = unpack(bytes)?;
    // Games follow edits to their scripts only in the home that they began in, so an unused home becomes that one.
    let is_unused = kept_game::list(home).iter().all(|(_, kept)| kept.is_untouched);
    let mut changed = 0;
    for HomeFile { name, bytes } in files {
        match home.read(&name)? {
            None => home.write(&name, &bytes)?,
            Some(own) if own == bytes => continue,
            Some(_) if name == HOME_ID && is_unused => home.write(&name, &bytes)?,
            Some(own) if name == RECORDS => {
                let lines = lines_missing_from(&own, &bytes);
                if lines.is_empty() {
                    continue;
                }
                home.append(&name, &lines)?;
            }
            Some(own) => match second_name(&name, &own, &bytes) {
                Some(second) if home.info(&second).is_none() => home.write(&second, &bytes)?,
                _ => continue,
            },
        }
        changed += 1;
    }
    Ok(changed)
}

fn lines_missing_from(own: &[u8], other: &[u8]) -> String {
    let own = String::from_utf8_lossy(own);
    let known: std::collections::HashSet<&str> = own.lines().collect();
    String::from_utf8_lossy(other).lines().filter(|line| !known.contains(line)).flat_map(|line| [line, "\n"]).collect()
}

/// The name under which a game or a script is kept beside another of its name. `None` if it is not worth keeping.
fn second_name(name: &str, own: &[u8], other: &[u8]) -> Option<String> {
    let (stem, extension) = name.rsplit_once('.')?;
    let is_worth_keeping = if name.starts_with("games/") {
        let own_save = KeptGame::parse(own).and_then(|own| own.save());
        !own_save.is_ok_and(|save| KeptGame::parse(other).is_ok_and(|other| other.is_continued_by(&save)))
    } else {
        extension == "lua"
    };
    is_worth_keeping.then(|| format!("{stem}-{:08x}.{extension}", crc32fast::hash(other)))
}

/// The files that belong in a home. Nothing is returned unless all of them can be read.
fn unpack(bytes: &[u8]) -> Result<Vec<HomeFile>> {
    let too_large = || Code::Limit.because(format!("a backup can hold {} MB", LARGEST >> 20));
    if bytes.len() as u64 > LARGEST {
        return Err(too_large());
    }
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(not_a_backup)?;
    let mut version = Vec::new();
    zip.by_name(MARKER).map_err(not_a_backup)?.take(16).read_to_end(&mut version).map_err(not_a_backup)?;
    if version != VERSION {
        return Err(Code::NewerSave.because("a newer cellplay made this backup; load the page again while online"));
    }
    let mut files = Vec::new();
    let mut room = LARGEST;
    for index in 0..zip.len() {
        let entry = zip.by_index(index).map_err(not_a_backup)?;
        let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
        let is_in_a_folder = name.split_once('/').is_some_and(|(folder, _)| FOLDERS.contains(&folder));
        if entry.is_dir() || !(is_in_a_folder || FILES.contains(&name.as_str())) {
            continue;
        }
        let mut bytes = Vec::new();
        let length = entry.take(room + 1).read_to_end(&mut bytes).map_err(not_a_backup)?;
        room = room.checked_sub(length as u64).ok_or_else(too_large)?;
        files.push(HomeFile { name, bytes });
    }
    Ok(files)
}

fn not_a_backup<Cause>(_: Cause) -> Error {
    Code::DamagedFile.because("this file is no backup of the cellplay page, or it is damaged")
}
