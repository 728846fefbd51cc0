//! Reads the modules of a VBA project. calamine misreads about one compressed chunk in eight of other writers.

use std::io::{Cursor, Read};

use cfb::CompoundFile;

use super::compression::decompress;
use super::records::id;

/// The name and the source of each module. `None` if the project is damaged, or has forms.
pub fn read(project: &[u8]) -> Option<Vec<(String, String)>> {
    let mut file = CompoundFile::open(Cursor::new(project)).ok()?;
    if file.read_root_storage().filter(|entry| entry.is_storage()).count() != 1 {
        return None;
    }
    let mut unpacked = |name: &str, offset: usize| {
        let mut bytes = Vec::new();
        file.open_stream(format!("VBA/{name}")).ok()?.take(project.len() as u64).read_to_end(&mut bytes).ok()?;
        decompress(bytes.get(offset..)?)
    };
    let directory = unpacked("dir", 0)?;
    let (mut rest, mut name, mut modules) = (&directory[..], String::new(), Vec::new());
    while let Some((&[low, high, a, b, c, d], after)) = rest.split_first_chunk() {
        let (kind, size) = (u16::from_le_bytes([low, high]), u32::from_le_bytes([a, b, c, d]) as usize);
        let body;
        (body, rest) = after.split_at_checked(if kind == id::VERSION { 6 } else { size })?;
        if kind == id::MODULE_STREAM.0 {
            name = String::from_utf8_lossy(body).into();
        } else if kind == id::SOURCE_OFFSET && modules.len() < 100 {
            let source = unpacked(&name, u32::from_le_bytes(body.try_into().ok()?) as usize)?;
            modules.push((name.clone(), String::from_utf8_lossy(&source).replace('\0', "")));
        }
    }
    Some(modules).filter(|modules| modules.len() < 100)
}
