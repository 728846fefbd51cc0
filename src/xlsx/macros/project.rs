//! `vbaProject.bin`, and its place in a workbook.

use std::io::{self, Cursor, Write};

use cfb::{CompoundFile, Version};
use zip::write::SimpleFileOptions;

use super::modules::MODULES;
use super::{compression, records};

/// Turns an .xlsx that rust_xlsxwriter wrote into an .xlsm. That library takes a project only from a file.
pub fn add_to(workbook: &[u8]) -> io::Result<Vec<u8>> {
    const MAIN: &str = "openxmlformats-officedocument.spreadsheetml.sheet.main";
    const TYPE: &str = r#"<Default Extension="bin" ContentType="application/vnd.ms-office.vbaProject"/></Types>"#;
    const LINK: &str = r#"<Relationship Id="rIdVba" Type="http://schemas.microsoft.com/office/2006/relationships/vbaProject" Target="vbaProject.bin"/></Relationships>"#;
    let (mut old, mut new) =
        (zip::ZipArchive::new(Cursor::new(workbook))?, zip::ZipWriter::new(Cursor::new(Vec::new())));
    for index in 0..old.len() {
        let part = old.by_index(index)?;
        let name = part.name()?.into_owned();
        if name == "[Content_Types].xml" || name == "xl/_rels/workbook.xml.rels" {
            let xml = io::read_to_string(part)?.replace(MAIN, "ms-excel.sheet.macroEnabled.main");
            new.start_file(name, SimpleFileOptions::default())?;
            new.write_all(xml.replace("</Types>", TYPE).replace("</Relationships>", LINK).as_bytes())?;
        } else {
            new.raw_copy_file(part)?;
        }
    }
    new.start_file("xl/vbaProject.bin", SimpleFileOptions::default())?;
    new.write_all(&project()?)?;
    Ok(new.finish()?.into_inner())
}

fn project() -> io::Result<Vec<u8>> {
    /// A version that no program has makes each of them compile the sources.
    const NO_COMPILED_CODE: [u8; 7] = [0xCC, 0x61, 0xFF, 0xFF, 0, 0, 0];
    let mut file = CompoundFile::create_with_version(Version::V3, Cursor::new(Vec::new()))?;
    file.create_storage("VBA")?;
    let mut put = |name: &str, bytes: &[u8]| {
        let mut stream = file.create_stream(name)?;
        stream.write_all(bytes).and_then(|()| stream.flush())
    };
    put("PROJECT", records::properties(&MODULES).as_bytes())?;
    put("PROJECTwm", &records::name_map(&MODULES))?;
    put("VBA/_VBA_PROJECT", &NO_COMPILED_CODE)?;
    put("VBA/dir", &compression::compress(&records::directory(&MODULES)))?;
    for module in MODULES.iter() {
        put(&format!("VBA/{}", module.name), &compression::compress(module.source().as_bytes()))?;
    }
    file.flush()?;
    Ok(file.into_inner().into_inner())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sources_read_the_same_in_every_code_page() {
        assert!(MODULES.iter().all(|module| module.code.is_ascii()));
    }

    #[test]
    fn another_reader_gets_the_sources_back() {
        let bytes = project().unwrap();
        let read = calamine::vba::VbaProject::new(&mut Cursor::new(&bytes)).unwrap();
        assert_eq!(read.get_module_names().len(), MODULES.len());
        for module in MODULES.iter() {
            assert_eq!(read.get_module(module.name).unwrap(), module.source());
        }
        assert!(CompoundFile::open_strict(Cursor::new(bytes)).is_ok());
    }
}
