//! Plays a key press as a turn.

use crate::error::{Code, Result};
use crate::session::live_game::{LiveGame, require_playing};
use crate::session::turns::secrets;
use crate::text;

pub fn press(live: &mut LiveGame, key: &str) -> Result<()> {
    require_playing(live.position.as_ref())?;
    secrets::require_seated(live)?;
    let is_asked_for = live.game.manifest().keys.iter().any(|known| known == key);
    let meant = if is_asked_for { live.position.key_to_moves(key)? } else { Ok(Vec::new()) };
    let moves = meant.map_err(|reason| live.refusal(key, &reason))?;
    if moves.is_empty() {
        return Err(Code::NoMark.because(live.game.phrases().say("unused_key", &[&text::excerpt(key)])));
    }
    live.play_line(&moves, |live, reason| live.refusal(key, reason))?;
    live.end_turn()
}
