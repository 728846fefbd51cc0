//! The data at the top of a script, and how its rules, a preset and `--set` combine into the rules of one game.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value as Json;

use super::choice::{Choice, Gestures};
use super::phrases::ORIGINAL_THEME;
use crate::engines::side::FULL_STRENGTH;
use crate::error::{Code, Result};
use crate::game::address::Address;
use crate::game::drawing::view::{Color, Style};
use crate::game::state::Values;
use crate::text;

pub const MAIN_ACTION: &str = "main";
/// The action of a typed value.
pub const TYPE_ACTION: &str = "type";
pub const MOST_SIDES: usize = 6;
/// The keys that a game may ask for, beside the letters and digits.
pub const NAMED_KEYS: [&str; 7] = ["left", "right", "up", "down", "space", "enter", "backspace"];
pub const PRESET: &str = "preset";
/// The option whose value is played as the first moves.
pub const TRANSCRIPT: &str = "transcript";

/// Where the board stands on the sheet, and how it is ruled.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BoardSetup {
    pub origin: Address,
    pub cell_size: Option<u32>,
    pub lines: Option<Color>,
    pub frame: Option<Color>,
    pub range_name: Option<String>,
}

/// How a game reads the marks that a player types or paints into cells.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Marking {
    /// A turn may have any number of marks.
    pub many: bool,
    /// What may be typed for each action. With none listed, any mark is the main action.
    pub letters: BTreeMap<String, Vec<String>>,
    /// Whether typed text is passed to the script as a value, and is not just a mark.
    pub typed: bool,
    /// Erasing a cell's text is an action too.
    pub erase: bool,
    /// The actions that are played before the others.
    pub first: Vec<String>,
}

/// All that a script declares as data: its rules, options, sides, styles and text.
#[derive(Debug)]
pub struct Manifest {
    pub options: BTreeMap<String, Choice>,
    pub board: BoardSetup,
    /// The names of the sides. The list is empty in a one-player game.
    pub sides: Vec<String>,
    /// Whether random play may go on for ever.
    pub endless: bool,
    /// Games are timed, and the records keep best times.
    pub clock: bool,
    /// The script has `tick_interval`, so time passes in the game.
    pub has_ticks: bool,
    /// A key or a click waits for the next tick, and its move is played in place of that tick.
    pub moves_on_tick: bool,
    pub has_daily_deal: bool,
    /// The theme that a new game has unless the player has chosen one.
    pub theme: Option<String>,
    /// The script has a notation of its own for moves, which its `parse_move` reads.
    pub parses_moves: bool,
    pub marks: Marking,
    pub gestures: Gestures,
    pub keys: Vec<String>,
    pub rules: Values,
    pub presets: BTreeMap<String, Values>,
    pub styles: BTreeMap<String, Style>,
    pub text: BTreeMap<String, BTreeMap<String, String>>,
    /// The fields of the state that the player does not see.
    pub hidden: Vec<String>,
    /// The hidden fields that belong to sides, each with the sides that see it.
    pub seen_by: BTreeMap<String, Vec<String>>,
    /// The numbers in the state that the rules never depend on, such as a count of moves.
    pub counters: Vec<String>,
    /// Warnings about things in the user's scripts that look like mistakes but may be intended. `script check` shows
    /// them.
    pub doubts: Vec<String>,
}

/// A mistake in a script's data.
pub struct FieldFault {
    /// The path to the faulty field, such as `rules.size`.
    pub field: String,
    pub problem: String,
}

/// An option that takes one of the words in `choices`. The first word is the default.
fn one_of(help: &str, choices: Vec<String>) -> Choice {
    Choice { default: choices[0].as_str().into(), help: help.into(), choices, ..Choice::default() }
}

impl Manifest {
    pub fn has_sides(&self) -> bool {
        !self.sides.is_empty()
    }

    pub fn has_levels(&self) -> bool {
        self.options.contains_key("level")
    }

    /// The theme of a game with these options, unless the player has chosen one. A preset follows a game's modern
    /// rules, so it gets the modern theme too.
    pub fn usual_theme(&self, options: &Values) -> &str {
        let has_preset = options.get(PRESET).is_some_and(|preset| preset != "original");
        self.theme.as_deref().unwrap_or(if has_preset { "modern" } else { ORIGINAL_THEME })
    }

    pub fn has_hidden_state(&self) -> bool {
        !self.hidden.is_empty()
    }

    /// Whether a side sees something that another does not.
    pub fn has_secrets(&self) -> bool {
        !self.seen_by.is_empty()
    }

    /// The fields of the state that a side does not see. `None` stands for an onlooker or a lone player.
    pub fn unseen_by(&self, side: Option<&str>) -> Vec<&str> {
        let is_seen = |field: &&String| self.seen_by.get(*field).into_iter().flatten().any(|it| Some(&**it) == side);
        self.hidden.iter().filter(|field| !is_seen(field)).map(String::as_str).collect()
    }

    pub fn has_style(&self, name: &str) -> bool {
        self.styles.contains_key(name)
    }

    /// Whether the script itself, and not just the shared language, has this text.
    pub fn has_text(&self, key: &str) -> bool {
        self.text.values().any(|phrases| phrases.contains_key(key))
    }

    /// Adds the options that the script does not have to declare, and checks the script's own values.
    pub fn complete_options(&mut self) -> Result<(), FieldFault> {
        self.add_seat_options();
        self.add_rule_options()?;
        self.check_defaults()?;
        self.check_presets()?;
        self.add_preset_option();
        Ok(())
    }

    /// Adds the options that say who plays each side.
    fn add_seat_options(&mut self) {
        if self.sides.is_empty() {
            return;
        }
        let strength = Choice {
            default: 5.into(),
            help: "How well the computer plays".into(),
            min: Some(1.0),
            max: Some(FULL_STRENGTH.into()),
            ..Choice::default()
        };
        let mut seats = vec![
            ("opponent", one_of("Who plays the other side", vec!["human".into(), "computer".into()])),
            ("side", one_of("Your side against the computer", self.sides.clone())),
            ("strength", strength),
        ];
        if self.sides.len() > 2 {
            let help = "The sides that the computer plays, with commas between them".into();
            seats.push(("computer", Choice { default: "".into(), help, ..Choice::default() }));
        }
        for (name, choice) in seats {
            self.options.insert(name.into(), Choice { any_time: true, ..choice });
        }
    }

    /// Makes an option of every rule that is a number, text or a boolean, with the rule's value as its default.
    fn add_rule_options(&mut self) -> Result<(), FieldFault> {
        for (name, value) in &self.rules {
            let is_table = value.is_array() || value.is_object();
            if is_table && !self.options.contains_key(name) {
                continue;
            }
            let choice = self.options.entry(name.clone()).or_default();
            // The default decides which kind of value an option takes. A range asks for numbers, and choices that are
            // words ask for text.
            let has_range = choice.min.is_some() || choice.max.is_some();
            choice.default = if has_range && !value.is_number() {
                0.into()
            } else if choice.choices.is_empty() || (value.is_number() && !choice.steps().is_empty()) {
                value.clone()
            } else {
                "".into()
            };
            if let Some(problem) = choice.fault(value) {
                return Err(FieldFault { field: format!("rules.{name}"), problem });
            }
            choice.default = value.clone();
        }
        Ok(())
    }

    fn check_defaults(&self) -> Result<(), FieldFault> {
        let Some((name, choice)) = self.options.iter().find(|(_, choice)| !choice.allows(&choice.default)) else {
            return Ok(());
        };
        let mut problem = "an option needs a rule of its name, or a default that it allows".to_owned();
        if choice.default.is_null()
            && let Some(meant) = text::nearest(name, self.rules.keys().map(String::as_str))
        {
            problem += &format!("; did you mean '{meant}'?");
        }
        Err(FieldFault { field: format!("options.{name}"), problem })
    }

    fn check_presets(&self) -> Result<(), FieldFault> {
        for (preset, values) in &self.presets {
            for (name, value) in values {
                let problem = match self.options.get(name) {
                    Some(choice) => choice.fault(value),
                    None if self.rules.contains_key(name) => None,
                    None => {
                        let known = self.options.keys().chain(self.rules.keys());
                        Some(text::unknown("rule", name, known.map(String::as_str)))
                    }
                };
                if let Some(problem) = problem {
                    return Err(FieldFault { field: format!("presets.{preset}.{name}"), problem });
                }
            }
        }
        Ok(())
    }

    /// In a game with presets, adds the option that chooses one, and the preset `original`, which changes nothing.
    fn add_preset_option(&mut self) {
        if self.presets.is_empty() {
            return;
        }
        self.presets.entry("original".into()).or_default();
        // A Lua table has no order, so presets are sorted by the sum of their numbers. The smallest game comes first.
        let size = |name: &String| self.presets[name].values().filter_map(Json::as_i64).fold(0, i64::saturating_add);
        let mut names: Vec<String> = self.presets.keys().cloned().collect();
        names.sort_by_key(|name| (name != "original", size(name)));
        self.options.insert(PRESET.into(), one_of("A set of options; a single option overrides it", names));
    }

    /// Reads `KEY=VALUE` settings.
    pub fn parse_options(&self, settings: &[String]) -> Result<Values> {
        let parse = |setting: &String| {
            let shown = text::excerpt(setting);
            let (key, typed) = setting.split_once('=').ok_or(format!("--set {shown}: write it as KEY=VALUE"))?;
            let key = key.trim();
            let known = || self.options.keys().map(String::as_str);
            let choice = self.options.get(key).ok_or_else(|| text::unknown("option", key, known()))?;
            // In a picture of several lines, such as a map, the spaces before the first row are part of it.
            let is_picture = typed.trim().contains('\n');
            let value =
                choice.parse(if is_picture { typed.trim_end().trim_start_matches(['\r', '\n']) } else { typed.trim() });
            choice.fault(&value).map_or(Ok((key.to_owned(), value)), |fault| Err(format!("option {key}: {fault}")))
        };
        settings.iter().map(parse).collect::<Result<_, String>>().map_err(|problem| Code::BadOption.because(problem))
    }

    /// The value of every rule and option. A preset overrides the script's values, and a single option overrides both.
    pub fn resolve(&self, options: &Values) -> Values {
        let mut values = self.rules.clone();
        values.extend(self.options.iter().map(|(name, choice)| (name.clone(), choice.default.clone())));
        if let Some(preset) = options.get(PRESET).and_then(|name| self.presets.get(name.as_str()?)) {
            values.extend(preset.clone());
        }
        values.extend(options.clone());
        values.remove(PRESET);
        values
    }

    /// The rules that a game keeps if it is started with these options.
    pub fn rules_for(&self, options: &Values) -> Values {
        let mut rules = self.resolve(options);
        rules.retain(|name, _| !self.is_any_time(name));
        rules
    }

    /// The game's gestures, unless an option that is switched on has its own.
    pub fn gestures_for(&self, options: &Values) -> &Gestures {
        for (name, option) in &self.options {
            if let Some(gestures) = &option.gestures
                && self.resolve(options)[name] == true
            {
                return gestures;
            }
        }
        &self.gestures
    }

    pub fn is_any_time(&self, name: &str) -> bool {
        self.options.get(name).is_some_and(|choice| choice.any_time)
    }

    pub fn is_in_a_preset(&self, name: &str) -> bool {
        self.presets.values().any(|preset| preset.contains_key(name))
    }

    pub fn chooses_deal(&self, name: &str) -> bool {
        self.options.get(name).is_some_and(|choice| choice.deal)
    }
}
