//! Runs the binary as a player would. These are one test program, since each costs a link.

mod addin;
mod computer;
mod copies;
mod documents;
mod files;
mod first_run;
mod fixtures;
mod layers;
mod marks;
mod originals;
mod other_programs;
mod playthroughs;
mod properties;
mod pty;
mod records;
mod review;
mod rules;
mod sandbox;
mod scripting;
mod serve;
mod sheet;
mod support;
mod terminal;
mod turns;
mod watching;
mod window;
