//! The fixed VBA shim of an .xlsm, built from its sources as [MS-OVBA] describes. It holds no compiled code, so the
//! spreadsheet program compiles just what can be read in `templates/excel`.

mod compression;
mod records;

use std::io::{self, Cursor, Write};

use cfb::{CompoundFile, Version};

pub const BOARD_CODE_NAME: &str = "BoardSheet";

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Procedures,
    /// The code behind a workbook or a sheet, with the class of that.
    Document(&'static str),
}

struct Module {
    name: &'static str,
    kind: Kind,
    code: &'static str,
}

macro_rules! module {
    ($name:literal, $extension:literal, $kind:expr) => {
        Module { name: $name, kind: $kind, code: include_str!(concat!("../../templates/excel/", $name, $extension)) }
    };
}

const MODULES: [Module; 6] = [
    module!("ThisWorkbook", ".vba", Kind::Document("00020819")),
    module!("BoardSheet", ".vba", Kind::Document("00020820")),
    module!("CellplayGame", ".bas", Kind::Procedures),
    module!("CellplayJson", ".bas", Kind::Procedures),
    module!("CellplayPaint", ".bas", Kind::Procedures),
    module!("CellplayProgram", ".bas", Kind::Procedures),
];

impl Module {
    fn source(&self) -> String {
        let mut attributes = vec![format!("VB_Name = \"{}\"", self.name)];
        if let Kind::Document(class) = self.kind {
            attributes.push(format!("VB_Base = \"0{{{class}-0000-0000-C000-000000000046}}\""));
            let flags = [
                "VB_GlobalNameSpace = False",
                "VB_Creatable = False",
                "VB_PredeclaredId = True",
                "VB_Exposed = True",
                "VB_TemplateDerived = False",
                "VB_Customizable = True",
            ];
            attributes.extend(flags.map(String::from));
        }
        attributes.iter().map(|attribute| format!("Attribute {attribute}\r\n")).collect::<String>() + &self.body()
    }

    fn body(&self) -> String {
        self.code.lines().flat_map(|line| [line, "\r\n"]).collect()
    }
}

/// Names and texts. The VBA editor imports a `.bas`; the code behind a workbook or sheet has to be pasted.
pub fn importable_files() -> impl Iterator<Item = (String, String)> {
    MODULES.iter().map(|module| match module.kind {
        Kind::Procedures => (format!("{}.bas", module.name), module.source()),
        Kind::Document(_) => (format!("{}.txt", module.name), module.body()),
    })
}

/// The bytes of `vbaProject.bin`.
pub fn project() -> io::Result<Vec<u8>> {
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
    for module in &MODULES {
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
        for module in &MODULES {
            assert_eq!(read.get_module(module.name).unwrap(), module.source());
        }
        assert!(CompoundFile::open_strict(Cursor::new(bytes)).is_ok());
    }
}
