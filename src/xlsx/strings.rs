//! The texts of cells, as a worksheet and the shared strings spell them.

use quick_xml::escape::escape;

use super::xml::{Element, elements};

/// The text of an `si` or an `is`, without its phonetic readings. Spaces alone are no erasure, but some programs trim
/// them, so an empty text counts as one space.
pub fn read(string: &Element) -> String {
    let pieces = elements(string.source(), |name| name == "t" || name == "rPh").flatten();
    let text: String = pieces.filter(|(_, it)| it.name() == "t").map(|(_, it)| it.text().into_owned()).collect();
    if text.is_empty() { " ".into() } else { unescaped(text) }
}

/// The character that a text starts with, if that is spelled like `_x000D_`.
fn escaped_start(text: &str) -> Option<u32> {
    let digits = text.strip_prefix("_x")?.get(..5)?.strip_suffix('_')?;
    u32::from_str_radix(digits, 16).ok()
}

pub fn unescaped(text: String) -> String {
    if !text.contains("_x") && !text.contains('\r') {
        return text;
    }
    let text = text.replace("\r\n", "\n");
    let (mut out, mut rest) = (String::new(), text.as_str());
    while let Some(first) = rest.chars().next() {
        let (letter, length) =
            escaped_start(rest).and_then(char::from_u32).map_or((first, first.len_utf8()), |it| (it, 7));
        out.push(letter);
        rest = &rest[length..];
    }
    out
}

/// The content of a cell of the type `inlineStr`. Such texts leave the shared strings, which are the player's, alone.
pub fn inline(text: &str) -> String {
    let mut spelled = String::new();
    for (at, letter) in text.char_indices() {
        if escaped_start(&text[at..]).is_some()
            || (letter < ' ' && letter != '\n')
            || matches!(letter, '\u{fffe}' | '\u{ffff}')
        {
            spelled += &format!("_x{:04X}_", u32::from(letter));
        } else {
            spelled.push(letter);
        }
    }
    let space = if text.contains(char::is_whitespace) { r#" xml:space="preserve""# } else { "" };
    format!("<is><t{space}>{}</t></is>", escape(spelled))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn texts_read_back_as_they_were_written() {
        for text in ["a<b&c", " two\nlines ", "_x0041_", "\u{1}\u{ffff}", "_x00", "五"] {
            assert_eq!(read(&Element::parse(&inline(text)).unwrap()), text);
        }
    }
}
