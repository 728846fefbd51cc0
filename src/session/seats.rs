//! Who plays which side: a person or the computer.

use crate::engines::side::FULL_STRENGTH;
use crate::game::{Manifest, Values};

pub struct Seats {
    /// The person's side against the computer. `None` if the computer has no seat.
    pub human: Option<String>,
    pub strength: u64,
}

impl Seats {
    pub fn of(manifest: &Manifest, options: &Values) -> Self {
        let word = |name: &str| options.get(name).and_then(|value| value.as_str());
        let human = word("side").filter(|_| manifest.has_sides() && word("opponent") == Some("computer"));
        let strength = options.get("strength").and_then(|value| value.as_u64()).unwrap_or(5);
        Self { human: human.map(String::from), strength: strength.clamp(1, FULL_STRENGTH.into()) }
    }

    pub fn is_computer(&self, side: Option<&str>) -> bool {
        side.zip(self.human.as_deref()).is_some_and(|(side, human)| side != human)
    }
}

pub fn is_seat_option(manifest: &Manifest, option: &str) -> bool {
    manifest.has_sides() && ["opponent", "side", "strength"].contains(&option)
}
