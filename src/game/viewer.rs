//! Who is looking at a game.

/// The person for whom a game is drawn. The default is an onlooker, who sees no side's secrets.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Viewer {
    /// The side whose secrets are shown.
    pub side: Option<String>,
    /// Whether nothing is kept back, because the game has no secrets or is over.
    pub sees_all: bool,
}

impl Viewer {
    pub fn of_side(side: Option<String>) -> Self {
        Self { side, sees_all: false }
    }

    /// Whether the viewer sees all that `side` sees.
    pub fn sees_as(&self, side: Option<&str>) -> bool {
        self.sees_all || (side.is_some() && self.side.as_deref() == side)
    }
}
