//! The syntax that GGF and SGF share: games in parentheses, which hold properties such as `B[hh]`.

use crate::text;

/// The properties of a game's main line, in order. One with several values stands once for each.
#[derive(Default)]
pub struct Game(pub Vec<(String, String)>);

impl Game {
    pub fn first(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(found, _)| found == name).map(|(_, value)| value.trim())
    }

    /// The players, the result and the date.
    pub fn caption(&self) -> String {
        let [black, white, result, date] =
            ["PB", "PW", "RE", "DT"].map(|name| text::excerpt(self.first(name).unwrap_or("?")));
        format!("{black} - {white}, {result}, {date}")
    }
}

/// Whatever stands between the games is passed over. Of several variations, the first is the main line.
pub fn games(text: &str) -> Result<Vec<Game>, String> {
    let (mut games, mut rest) = (Vec::new(), text);
    while let Some((_, after)) = rest.split_once('(') {
        rest = after;
        if after.trim_start().starts_with(';') {
            let mut letters = after.chars();
            games.push(game(&mut letters).ok_or_else(|| format!("game {} is cut off", games.len() + 1))?);
            rest = letters.as_str();
        }
    }
    Ok(games)
}

fn game(letters: &mut std::str::Chars) -> Option<Game> {
    let (mut game, mut name, mut depth) = (Game::default(), String::new(), 1);
    let (mut is_main_line, mut has_value) = (true, false);
    while depth > 0 {
        match letters.next()? {
            '(' => depth += 1,
            ')' => (depth, is_main_line) = (depth - 1, false),
            '[' => {
                let value = value(letters)?;
                game.0.extend(is_main_line.then(|| (name.clone(), value)));
                has_value = true;
            }
            // Old versions of SGF spell names out, with small letters between the capitals.
            letter @ 'A'..='Z' => {
                if std::mem::take(&mut has_value) {
                    name.clear();
                }
                name.extend((name.len() < 20).then_some(letter));
            }
            _ => {}
        }
    }
    Some(game)
}

fn value(letters: &mut std::str::Chars) -> Option<String> {
    let mut value = String::new();
    loop {
        match letters.next()? {
            ']' => return Some(value),
            '\\' => value.push(letters.next()?),
            letter => value.push(letter),
        }
    }
}

/// Leaves out what GGF has no way to escape.
pub fn property(name: &str, value: &str) -> String {
    format!("{name}[{}]", value.replace(['[', ']', '\\'], ""))
}
