//! The source of each VBA module.

use std::sync::LazyLock;

use include_dir::{Dir, File, include_dir};

pub const BOARD_CODE_NAME: &str = "BoardSheet";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// The code behind a workbook or a sheet, with the class of that.
    Document(&'static str),
    Procedures,
}

pub struct Module {
    pub name: &'static str,
    pub kind: Kind,
    pub code: &'static str,
}

/// The code behind the workbook and the sheet comes first.
pub static MODULES: LazyLock<Vec<Module>> = LazyLock::new(|| {
    static SOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates/excel");
    let module = |file: &'static File| {
        let name = file.path().file_stem()?.to_str()?;
        let kind = match (name, file.path().extension()?.to_str()?) {
            ("ThisWorkbook", "vba") => Kind::Document("00020819"),
            (BOARD_CODE_NAME, "vba") => Kind::Document("00020820"),
            (_, "bas") => Kind::Procedures,
            _ => return None,
        };
        Some(Module { name, kind, code: file.contents_utf8()? })
    };
    let mut modules: Vec<Module> = SOURCES.files().filter_map(module).collect();
    modules.sort_by_key(|module| (module.kind, module.name));
    modules
});

impl Module {
    pub fn source(&self) -> String {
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
