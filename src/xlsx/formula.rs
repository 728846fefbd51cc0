//! Finds the references in a formula, to move them.

use crate::game::{Address, Area};

/// A row's or a column's number from 0, and whether a `$` fixes it.
type Part = Option<(usize, bool)>;

/// A cell, or one end of a range. An end of `A:C` has no row, and one of `1:3` no column.
#[derive(Clone, Copy, PartialEq)]
pub struct End {
    row: Part,
    col: Part,
}

#[derive(Clone, PartialEq)]
pub struct Reference {
    /// Without quotes. `None` on the formula's own sheet.
    pub sheet: Option<String>,
    ends: Vec<End>,
}

impl End {
    /// Also returns the rest of the text.
    fn parse(text: &str) -> Option<(Self, &str)> {
        fn part(text: &str, is_digit: fn(&u8) -> bool) -> (Option<(&str, bool)>, &str) {
            let bare = text.strip_prefix('$').unwrap_or(text);
            let (digits, rest) = bare.split_at(bare.bytes().take_while(is_digit).count());
            if digits.is_empty() { (None, text) } else { (Some((digits, bare.len() < text.len())), rest) }
        }
        let (letters, rest) = part(text, u8::is_ascii_alphabetic);
        let (digits, rest) = part(rest, u8::is_ascii_digit);
        letters.or(digits)?;
        let at: Address =
            format!("{}{}", letters.map_or("A", |it| it.0), digits.map_or("1", |it| it.0)).parse().ok()?;
        let end = Self { row: digits.map(|it| (at.row, it.1)), col: letters.map(|it| (at.col, it.1)) };
        (at.col < 1 << 14).then_some((end, rest))
    }

    fn spelled(self) -> String {
        let sign = |is_fixed| if is_fixed { "$" } else { "" };
        let col = self.col.map(|(col, is_fixed)| format!("{}{}", sign(is_fixed), Address::column_name(col)));
        col.into_iter().chain(self.row.map(|(row, is_fixed)| format!("{}{}", sign(is_fixed), row + 1))).collect()
    }
}

impl Reference {
    fn parse(text: &str, sheet: Option<String>) -> Option<(Self, &str)> {
        let (first, rest) = End::parse(text)?;
        let is_alike = |(last, _): &(End, &str)| {
            (last.row.is_some(), last.col.is_some()) == (first.row.is_some(), first.col.is_some())
        };
        let (ends, rest) = match rest.strip_prefix(':').and_then(End::parse).filter(is_alike) {
            Some((last, rest)) => (vec![first, last], rest),
            None => (vec![first.row.and(first.col).map(|_| first)?], rest),
        };
        (!rest.starts_with(|c| is_in_name(c) || "(![".contains(c))).then_some((Self { sheet, ends }, rest))
    }

    pub fn area(&self) -> Area {
        let area = |end: &End| Area {
            first: Address::new(end.row.map_or(0, |it| it.0), end.col.map_or(0, |it| it.0)),
            last: Address::new(end.row.map_or((1 << 20) - 1, |it| it.0), end.col.map_or((1 << 14) - 1, |it| it.0)),
        };
        self.ends.iter().map(area).reduce(Area::spanning).unwrap_or_default()
    }

    /// As when its cells are moved.
    pub fn move_right(&mut self, distance: usize) {
        self.ends.iter_mut().filter_map(|end| end.col.as_mut()).for_each(|(col, _)| *col += distance);
    }

    /// As when its formula is copied from one cell to another.
    pub fn copy(&mut self, from: Address, to: Address) {
        for end in &mut self.ends {
            for (part, from, to) in [(&mut end.row, from.row, to.row), (&mut end.col, from.col, to.col)] {
                *part = part
                    .map(|(line, is_fixed)| (if is_fixed { line } else { (line + to).saturating_sub(from) }, is_fixed));
            }
        }
    }
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || "_.$\\".contains(letter)
}

/// The length of the text in quotes, the brackets, the name or the sign that a text starts with.
fn token_length(text: &str) -> usize {
    let Some(first) = text.chars().next() else { return 0 };
    let (mut depth, mut is_open) = (0, false);
    let end = match first {
        '"' | '\'' => text.find(|letter| {
            is_open ^= letter == first;
            !is_open && letter != first
        }),
        '[' => text
            .find(|letter| {
                depth += i32::from(letter == '[') - i32::from(letter == ']');
                depth == 0
            })
            .map(|end| end + 1),
        _ if is_in_name(first) => text.find(|letter| !is_in_name(letter)),
        _ => Some(first.len_utf8()),
    };
    end.unwrap_or(text.len())
}

/// Also works on a list of areas, such as a `sqref`.
pub fn map_references(formula: &str, mut change: impl FnMut(&mut Reference)) -> String {
    let (mut out, mut rest, mut sheet) = (String::new(), formula, None);
    while !rest.is_empty() {
        if let Some((found, after)) = Reference::parse(rest, sheet.take()) {
            let mut changed = found.clone();
            change(&mut changed);
            let spelled: Vec<String> = changed.ends.iter().map(|end| end.spelled()).collect();
            out += &if changed == found { rest[..rest.len() - after.len()].into() } else { spelled.join(":") };
            rest = after;
            continue;
        }
        let mut length = token_length(rest);
        if rest[length..].starts_with('!') {
            let name = &rest[..length];
            let name = name.strip_prefix('\'').and_then(|it| it.strip_suffix('\'')).unwrap_or(name).replace("''", "'");
            // After brackets, it is a sheet of another workbook.
            sheet = Some(if out.ends_with(']') { format!("[]{name}") } else { name });
            length += 1;
        }
        out += &rest[..length];
        rest = &rest[length..];
    }
    out
}

/// An area of a sheet, as a defined name gives it.
pub fn absolute(sheet: &str, area: Area) -> String {
    let end = |at: Address| End { row: Some((at.row, true)), col: Some((at.col, true)) }.spelled();
    let cells =
        if area.first == area.last { end(area.first) } else { format!("{}:{}", end(area.first), end(area.last)) };
    format!("{}!{cells}", rust_xlsxwriter::utility::quote_sheet_name(sheet))
}

/// The first area that a formula or a `ref` names.
pub fn first_area(formula: &str) -> Option<Area> {
    let mut found = None;
    map_references(formula, |reference| found = found.or(Some(reference.area())));
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_references_move() {
        for (before, after) in [
            ("SUM(A1:$B$2,C:D,3:4)+LOG10(Z9)*1E5", "SUM(C1:$D$2,E:F,3:4)+LOG10(AB9)*1E5"),
            (r#"IF(A1="A1 ""B2""",Tax2024x,T1[[#All],[A1]])"#, r#"IF(C1="A1 ""B2""",Tax2024x,T1[[#All],[A1]])"#),
            ("'It''s'!A1+Other!A1+[1]It!A1+'A1'!B2+A1#", "'It''s'!C1+Other!A1+[1]It!A1+'A1'!B2+C1#"),
        ] {
            let is_meant = |it: &Reference| it.sheet.as_deref().is_none_or(|sheet| sheet.starts_with("It"));
            assert_eq!(map_references(before, |it| it.move_right(2 * usize::from(is_meant(it)))), after);
        }
    }

    #[test]
    fn a_copy_keeps_what_is_fixed() {
        let copied = map_references("A1+$A1+A$1+B:B", |it| it.copy(Address::new(0, 0), Address::new(2, 1)));
        assert_eq!(copied, "B3+$A3+B$1+C:C");
    }
}
