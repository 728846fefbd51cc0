//! What the start sheet shows: the looks to choose from, every game with a small board, and the games under way.

use std::rc::Rc;

use super::controls::{LANGUAGE, THEME, header_button, phrase_or_word, value_caption};
use crate::error::{Code, Result};
use crate::game::{Appearance, Autoplay, Card, ChoiceRow, Command, Control, Game, Input, Picture, Viewer};
use crate::game::{Scene, Settings, StartView};
use crate::session::context::Context;
use crate::session::live_game::Step;
use crate::session::saving::save::Save;
use crate::session::start::{Setup, start};
use crate::session::step::step;

/// The name of a card's button is this, followed by the game's name.
pub const START: &str = "start:";
/// The name of a button that resumes a game is this, followed by the id of its save.
pub const RESUME: &str = "resume:";
/// A small board shows the game after this many random moves.
const SAMPLE_MOVES: usize = 10;

/// The first game whose script loads. Any game has the shared phrases and styles.
pub fn any_game(context: &Context, appearance: &Appearance) -> Result<Rc<dyn Game>> {
    let names = context.library.game_names();
    let mut games = names.iter().filter_map(|name| context.load(name, appearance, None).ok());
    games.next().ok_or_else(|| Code::Script.because("no game's script loads"))
}

/// Draws the start sheet. `look` has the theme and the language that the player has chosen, if any. `saves` are the
/// games to offer for resuming, each with the name of its file.
pub fn draw_start(context: &Context, look: &Settings, saves: &[(Save, String)]) -> Result<StartView> {
    let appearance = look.applied_to(Appearance::default());
    let shared = any_game(context, &appearance)?;
    let phrases = shared.phrases();
    let mut cards = Vec::new();
    // The buttons are made game by game, so that each script is loaded once, but they stay in the order of `saves`.
    let mut under_way = vec![None; saves.len()];
    for name in context.library.game_names() {
        let game = context.load(&name, &appearance, None).ok();
        let title = game.as_ref().map_or_else(|| name.clone(), |game| game.phrases().plain("title"));
        let about = game.as_ref().map_or_else(|| phrases.plain("does_not_load"), |game| game.phrases().plain("goal"));
        for (index, (save, file)) in saves.iter().enumerate().filter(|(_, (save, _))| save.game == name) {
            let is_finished = game.clone().is_some_and(|game| is_over(game, save));
            let progress = if is_finished { phrases.plain("finished") } else { phrases.say("turn", &[&save.cursor]) };
            let face = shared.style("panel_button")?.saying(format!("{title} · {progress} · {file}"));
            under_way[index] = Some(Control::button(format!("{RESUME}{}", save.id), face));
        }
        cards.push(Card {
            button: Control::button(format!("{START}{name}"), shared.style("start_title")?.saying(title)),
            about: shared.style("start_text")?.saying(about),
            board: sample_picture(context, &name, look).ok().map(|picture| picture.board),
        });
    }

    // The empty name stands for no choice of theme.
    let themes = [vec![String::new()], context.library.theme_names()].concat();
    let looks = vec![
        choice_row(shared.as_ref(), THEME, &themes, look.theme.as_deref().unwrap_or_default())?,
        choice_row(shared.as_ref(), LANGUAGE, &context.library.language_names(), &appearance.language)?,
    ];
    Ok(StartView {
        page: shared.page()?,
        title: shared.style("title")?.saying("cellplay"),
        help: shared.style("help")?.saying(phrases.plain("choose_game")),
        looks,
        cards,
        controls: vec![header_button(shared.as_ref(), "records")?],
        heading: shared.style("status")?.saying(phrases.plain("under_way")),
        under_way: under_way.into_iter().flatten().collect(),
    })
}

/// Whether a saved game is over. A save that no longer opens counts as still in progress.
fn is_over(game: Rc<dyn Game>, save: &Save) -> bool {
    game.restore(&save.options, &save.current).and_then(|position| position.is_over()).unwrap_or(false)
}

fn choice_row(game: &dyn Game, setting: &str, values: &[String], chosen: &str) -> Result<ChoiceRow> {
    let mut buttons = Vec::new();
    for value in values {
        let caption =
            if value.is_empty() { game.phrases().plain("usual_theme") } else { value_caption(game, setting, value) };
        let style = game.style(if value == chosen { "chosen_button" } else { "panel_button" })?;
        buttons.push(Control::button(Command::name_of_choice(setting, value), style.saying(caption)));
    }
    Ok(ChoiceRow { label: game.style("label")?.saying(phrase_or_word(game, "option_", setting)), buttons })
}

/// A sample picture of a game, in the look that it would start in. The picture is a few moves into the game, since a
/// first position is often empty.
pub fn sample_picture(context: &Context, game: &str, look: &Settings) -> Result<Picture> {
    let mut save = start(context, &Setup { game: game.into(), seed: Some(1), settings: look.clone() })?.save;
    let one_move = Autoplay { players: vec!["random".into()], most_moves: Some(1), is_simulation: false };
    let one_move = [Input::Command(Command::Auto(one_move))];
    for _ in 0..SAMPLE_MOVES {
        match step(context, &save, &one_move) {
            Ok(Step { save: next, .. }) if !context.position(&next)?.is_over()? => save = next,
            _ => break,
        }
    }
    let position = context.position(&save)?;
    let first_side = position.game().manifest().sides.first().cloned();
    position.view(Scene::earlier(&Viewer::of_side(first_side)))
}
