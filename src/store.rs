//! Everything on disk: the home folder, scripts, records, backups, and which copy of a game is the latest.

pub mod backups;
pub mod disk;
pub mod game_file;
pub mod home;
pub mod library;
pub mod watchdog;
