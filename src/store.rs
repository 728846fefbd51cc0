//! Everything on disk: the home folder, scripts, records, backups, and which copy of a game is the latest.

mod belongings;
pub mod copies;
pub mod disk;
#[cfg(test)]
mod fuzz;
pub mod game_file;
pub mod games;
pub mod help;
pub mod home;
pub mod library;
pub mod location;
pub mod office;
mod permissions;
pub mod preferences;
pub mod records;
pub mod render;
pub mod reports;
pub mod saved_game;
pub mod start_sheet;
#[cfg(test)]
mod tests;
pub mod user_scripts;
pub mod watchdog;
pub mod workbook;
pub mod writing;
