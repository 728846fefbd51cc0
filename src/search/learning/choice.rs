//! Chooses the training that the general search plays by.

use std::borrow::Cow;
use std::cell::RefCell;
use std::sync::Arc;

use super::file::{self, Training};
use super::network::Network;
use crate::error::{Code, Result};
use crate::game::{Position, TrainingPlace};

/// A file of training, with its network if that has proved better than none.
struct Decoded {
    file: Cow<'static, [u8]>,
    network: Option<Arc<Network>>,
}

thread_local! {
    /// The file that was last read from the home, and the last built-in file. Decoding one takes longer than a quick
    /// move does.
    static LAST_DECODED: RefCell<[Option<Decoded>; 2]> = RefCell::default();
}

/// The network from the home's training, or else from the built-in training. A training counts only if it has beaten
/// the untrained search. One that cannot be read is passed over, since the computer can play without it.
pub fn best_network(position: &dyn Position) -> Option<Arc<Network>> {
    [TrainingPlace::Home, TrainingPlace::BuiltIn].into_iter().find_map(|place| {
        let file = position.training(place).ok()??;
        LAST_DECODED.with_borrow_mut(|by_place| {
            let last = &mut by_place[place as usize];
            last.take_if(|last| last.file != file);
            let decode = || {
                let training = file::decode(&file, sides_of(position));
                let better = training.filter(|training| training.progress.is_better());
                Decoded { network: better.map(|training| Arc::new(training.network)), file }
            };
            last.get_or_insert_with(decode).network.clone()
        })
    })
}

/// The training to go on from, whether or not it has proved better yet.
pub fn latest_training(position: &dyn Position) -> Result<Option<Training>> {
    if let Some(file) = position.training(TrainingPlace::Home)? {
        let problem = position.game().phrases().plain("practice_damaged");
        let training = file::decode(&file, sides_of(position));
        return training.map(Some).ok_or_else(|| Code::DamagedFile.because(problem));
    }
    Ok(position.training(TrainingPlace::BuiltIn)?.and_then(|file| file::decode(&file, sides_of(position))))
}

fn sides_of(position: &dyn Position) -> usize {
    position.game().manifest().sides.len().max(1)
}
