//! The text of a Lua file, and errors that point into it.

use std::borrow::Cow;
use std::path::PathBuf;

use crate::error::{Code, Error};

pub struct Source {
    /// The name that errors give, such as `othello.lua`.
    pub file: String,
    pub text: Cow<'static, str>,
    /// `None` for a built-in.
    pub path: Option<PathBuf>,
}

impl Source {
    /// A mistake in a field such as `styles.flag.fill`.
    pub fn mistake(&self, field: &str, problem: &str) -> Error {
        let line = self.line_of(field).map(|line| format!(":{line}")).unwrap_or_default();
        let field = if field.is_empty() { String::new() } else { format!("{field}: ") };
        self.error(&format!("{}{line}: {field}{problem}", self.file))
    }

    pub fn error(&self, message: &str) -> Error {
        let place = self.path.as_ref().map(|path| format!("\nThe file is {}", path.display())).unwrap_or_default();
        Code::Script.because(format!("{message}{place}"))
    }

    pub fn mentions(&self, word: &str) -> usize {
        self.places_of(word).count()
    }

    /// Lua keeps no lines for a table's fields, so this looks for each key being set after the one before it.
    fn line_of(&self, field: &str) -> Option<usize> {
        let mut found = None;
        for key in field.split(['.', '[', ']']).filter(|key| key.starts_with(|c: char| !c.is_ascii_digit())) {
            let is_set = |&at: &usize| {
                let (before, after) = (self.line_before(at), self.text[at + key.len()..].trim_start());
                let assigns = after.starts_with('=') && !after.starts_with("==");
                at >= found.unwrap_or(0) && (assigns || (after.starts_with('(') && before.starts_with("function")))
            };
            found = self.places_of(key).find(is_set).or(found);
        }
        found.map(|at| self.text[..at].matches('\n').count() + 1)
    }

    /// Where a whole word stands outside comments.
    fn places_of<'a>(&'a self, word: &'a str) -> impl Iterator<Item = usize> + 'a {
        let in_word = |c: char| c.is_alphanumeric() || c == '_';
        self.text.match_indices(word).map(|(at, _)| at).filter(move |&at| {
            !self.text[..at].ends_with(in_word)
                && !self.text[at + word.len()..].starts_with(in_word)
                && !self.line_before(at).contains("--")
        })
    }

    fn line_before(&self, at: usize) -> &str {
        self.text[..at].rsplit('\n').next().unwrap_or_default()
    }
}
