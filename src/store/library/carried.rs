//! Tells this home's games from others, and remembers which carried scripts the user has accepted.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use crate::error::{Result, cannot};
use crate::game::Origin;
use crate::store::disk::write_whole;
use crate::store::home::Home;

/// A random name, made at the first use. `None` if the home cannot be written.
pub fn home_id(home: &Home) -> Option<String> {
    let path = home.join("id").ok()?;
    let read = || fs::read_to_string(&path).ok().map(|id| id.trim().chars().take(40).collect());
    read().or_else(|| {
        let folder = path.parent()?;
        let mut file = fs::create_dir_all(folder).and_then(|()| tempfile::NamedTempFile::new_in(folder)).ok()?;
        writeln!(file, "{:016x}", rand::random::<u64>()).ok()?;
        // Of two processes that get here at once, the first one's name stands.
        drop(file.persist_noclobber(&path));
        read()
    })
}

/// The file that records the acceptance of these scripts, and what it must hold.
fn record(home: &Home, origin: &Origin) -> Result<(PathBuf, Vec<u8>)> {
    let bytes = serde_json::to_vec_pretty(&origin.files).unwrap_or_default();
    Ok((home.join("accepted")?.join(format!("{:08x}.json", crc32fast::hash(&bytes))), bytes))
}

/// The whole text is compared, so a script that differs in any way needs its own acceptance.
pub fn is_accepted(home: &Home, origin: &Origin) -> bool {
    record(home, origin).is_ok_and(|(path, bytes)| fs::read(path).is_ok_and(|kept| kept == bytes))
}

pub fn accept(home: &Home, origin: &Origin) -> Result<()> {
    let ((path, bytes), folder) = (record(home, origin)?, home.join("accepted")?);
    fs::create_dir_all(&folder).map_err(cannot("create", &folder))?;
    write_whole(&path, &bytes)
}
