//! Work that plays games and changes none: reviews, simulations, practice and the checking of scripts.

pub mod board_review;
pub mod check;
pub mod check_advice;
mod check_secrets;
pub mod practice;
pub mod review;
pub mod simulate;
pub mod workers;
