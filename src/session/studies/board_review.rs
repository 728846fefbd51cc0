//! A review that is shown on the game's own board, one move at a time.

use super::review::{self, Page};
use crate::error::Result;
use crate::game::{Command, Control, ControlPlace, Game, View};
use crate::session::context::Context;
use crate::session::saving::save::Save;
use crate::session::showing::draw::draw_earlier;
use crate::session::turns::secrets;

/// A game whose moves have been judged, and the place in it that is shown.
pub struct BoardReview {
    pages: Vec<Page>,
    /// The index in `pages` that is shown. The index after the last page stands for the final position.
    place: usize,
}

/// What a player can do in a review.
#[derive(Clone, Copy, PartialEq)]
pub enum ReviewButton {
    Back,
    Forward,
    NextMistake,
    First,
    Last,
    PlayOn,
    Close,
}

impl ReviewButton {
    /// The review buttons that replace the game's own buttons, in this order. Close stands where Review stood.
    const ON_SHEET: [Self; 6] = [Self::Back, Self::Forward, Self::NextMistake, Self::First, Self::PlayOn, Self::Close];

    /// The name of the button's control, which is also the key of its caption.
    fn name(self) -> &'static str {
        match self {
            Self::Back => "review_back",
            Self::Forward => "review_forward",
            Self::NextMistake => "review_next_mistake",
            Self::First => "review_first",
            Self::Last => "review_end",
            Self::PlayOn => "review_play_on",
            Self::Close => "review_close",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ON_SHEET.into_iter().chain([Self::Last]).find(|button| button.name() == name)
    }
}

impl BoardReview {
    /// Judges every move, which takes a search for each.
    pub fn judge(context: &Context, save: &Save) -> Result<Self> {
        Ok(Self { pages: review::judge_turns(context, save)?, place: 0 })
    }

    /// Moves to where a button leads. Returns whether the place has changed.
    pub fn go(&mut self, button: ReviewButton) -> bool {
        let destination = self.destination(button);
        self.place = destination.unwrap_or(self.place);
        destination.is_some()
    }

    /// The place that a button leads to, or `None` if it leads nowhere from here.
    fn destination(&self, button: ReviewButton) -> Option<usize> {
        let end = self.pages.len();
        let place = match button {
            ReviewButton::Back => self.place.checked_sub(1)?,
            ReviewButton::Forward => end.min(self.place + 1),
            ReviewButton::First => 0,
            ReviewButton::Last => end,
            // After the last mistake, the button wraps round to the first mistake.
            ReviewButton::NextMistake => {
                (self.place + 1..end).chain(0..self.place).find(|&place| self.pages[place].has_mistake())?
            }
            ReviewButton::PlayOn | ReviewButton::Close => return None,
        };
        (place != self.place).then_some(place)
    }

    /// The number of turns to keep if the player plays on from here. The computer's reply is part of its turn. Returns
    /// `None` at the final position, where the game itself continues.
    pub fn turns_to_keep(&self) -> Option<usize> {
        self.pages.get(self.place).map(|page| if page.is_reply { page.turn } else { page.turn - 1 })
    }

    /// Draws the review. `present` is the view of the current game, whose panel layout is reused.
    pub fn draw(&self, context: &Context, save: &Save, present: &View) -> Result<View> {
        let position = context.position(save)?;
        let game = position.game();
        let phrases = game.phrases();
        let viewer = secrets::viewer(context, save, position.as_ref())?;
        let shown = match self.pages.get(self.place) {
            Some(page) => review::draw_page(context, save, page, &page.findings(position.as_ref()))?,
            None => draw_earlier(save, save.cursor, position.as_ref(), &viewer)?,
        };
        let findings: Vec<_> = self.pages.iter().flat_map(|page| page.findings(position.as_ref())).collect();
        let counts = phrases.say("review_counts", &[&save.cursor, &review::count_mistakes(game, &findings, &viewer)]);

        let mut panel = present.panel.clone();
        panel.status = shown.panel.status;
        panel.notice = game.style("notice")?.saying("");
        let mut place = phrases.plain("review_end");
        if let Some(page) = self.pages.get(self.place) {
            let tone = if page.has_mistake() { "problem" } else { "status" };
            panel.status.color = game.style(tone)?.color;
            panel.status.text = Some(phrases.plain(page.grade()));
            panel.notice = shown.panel.notice;
            place = phrases.say("turn", &[&page.turn]);
        }
        panel.facts = game.style("facts")?.saying(format!("{}: {place}\n{counts}", phrases.plain("review")));
        let help = format!("{}\n{}", phrases.plain("review_key"), phrases.plain("review_keys"));
        panel.help = game.style("help")?.saying(help);
        panel.shows_hint = false;
        let is_in_menu = |control: &Control| Command::MENU.iter().any(|(name, _)| *name == control.name);
        panel.controls.retain(|control| !is_in_menu(control) || control.place == ControlPlace::Header);
        panel.controls.retain(|control| Command::named(&control.name) != Some(Command::Resume));
        let buttons = ReviewButton::ON_SHEET.map(|button| self.control(game, button));
        panel.controls.splice(0..0, buttons.into_iter().collect::<Result<Vec<_>>>()?);
        Ok(View { board: shown.board, side: shown.side, panel, ..present.clone() })
    }

    /// The control for a button. A button that leads nowhere is dimmed.
    fn control(&self, game: &dyn Game, button: ReviewButton) -> Result<Control> {
        let is_of_use = match button {
            ReviewButton::Close => true,
            ReviewButton::PlayOn => self.turns_to_keep().is_some(),
            _ => self.destination(button).is_some(),
        };
        let style = game.style(if is_of_use { "panel_button" } else { "idle_button" })?;
        Ok(Control::button(button.name(), style.saying(game.phrases().plain(button.name()))))
    }
}
