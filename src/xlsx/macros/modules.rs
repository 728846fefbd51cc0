//! The source of each VBA module.

pub const BOARD_CODE_NAME: &str = "BoardSheet";

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Procedures,
    /// The code behind a workbook or a sheet, with the class of that.
    Document(&'static str),
}

pub struct Module {
    pub name: &'static str,
    pub kind: Kind,
    pub code: &'static str,
}

macro_rules! module {
    ($name:literal, $extension:literal, $kind:expr) => {
        Module { name: $name, kind: $kind, code: include_str!(concat!("../../../templates/excel/", $name, $extension)) }
    };
}

pub const MODULES: [Module; 6] = [
    module!("ThisWorkbook", ".vba", Kind::Document("00020819")),
    module!("BoardSheet", ".vba", Kind::Document("00020820")),
    module!("CellplayGame", ".bas", Kind::Procedures),
    module!("CellplayJson", ".bas", Kind::Procedures),
    module!("CellplayPaint", ".bas", Kind::Procedures),
    module!("CellplayProgram", ".bas", Kind::Procedures),
];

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
