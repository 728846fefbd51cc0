//! An option of a game, and the values that it allows.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::text;

/// The action of each kind of click.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Gestures {
    pub click: Option<String>,
    pub double_click: Option<String>,
    pub right_click: Option<String>,
    /// The middle button, or the left and right buttons together.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub middle_click: Option<String>,
}

/// Something that `--set` can choose.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Choice {
    pub default: Json,
    pub help: String,
    pub min: Option<f64>,
    pub max: Option<f64>,
    /// The only values that are allowed, if any are listed. Numbers are kept as their digits.
    #[serde(deserialize_with = "words_or_numbers")]
    pub choices: Vec<String>,
    /// The option is not a rule, so it may change in mid-game.
    pub any_time: bool,
    /// Setting the option chooses the deal, which counts as help.
    pub deal: bool,
    /// Other options whose values follow from this option's deal. Each name maps to the state's field that supplies the
    /// value once the deal is dropped.
    #[serde(skip_serializing)]
    pub implies: BTreeMap<String, String>,
    /// The field of the state that has this option's value for the next game, such as the next level.
    #[serde(skip_serializing)]
    pub carry: Option<String>,
    /// The option was added after records were made, so records leave it out while it has its default.
    #[serde(skip_serializing)]
    pub added: bool,
    /// Good play is the same whatever this option's value, so one training serves for all of them.
    #[serde(skip_serializing)]
    pub same_training: bool,
    /// The option is shown as a setting beside the board.
    pub on_sheet: bool,
    /// Settings with a lower number stand first on the sheet.
    #[serde(skip_serializing)]
    pub order: i32,
    /// The numbers that the option's drop-down list offers, in place of all numbers from `min` up.
    #[serde(skip_serializing)]
    pub offers: Vec<i64>,
    /// The field of the state that has the highest number to offer, such as the last level.
    #[serde(skip_serializing)]
    pub up_to: Option<String>,
    /// These gestures replace the game's while this option is true.
    #[serde(skip_serializing)]
    pub gestures: Option<Gestures>,
}

fn words_or_numbers<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Vec<String>, D::Error> {
    let spelled = |value: Json| match value {
        Json::String(word) => Ok(word),
        Json::Number(number) if number.is_i64() => Ok(number.to_string()),
        _ => Err(serde::de::Error::custom("expected text or a whole number")),
    };
    Vec::<Json>::deserialize(from)?.into_iter().map(spelled).collect()
}

impl Choice {
    /// The whole numbers that the option's arrows step through. If there are none, the arrows step by one.
    pub fn steps(&self) -> Vec<i64> {
        if self.choices.is_empty() {
            return self.offers.clone();
        }
        self.choices.iter().filter_map(|choice| choice.parse().ok()).collect()
    }

    pub fn allows(&self, value: &Json) -> bool {
        self.fault(value).is_none()
    }

    /// Reads a typed value as this option's kind of value. A value that cannot be parsed stays text, which `fault`
    /// refuses.
    pub(in crate::game) fn parse(&self, typed: &str) -> Json {
        let word = text::folded(typed);
        let parsed = match &self.default {
            Json::Bool(_) if ["true", "yes", "on", "1"].contains(&&*word) => Some(true.into()),
            Json::Bool(_) if ["false", "no", "off", "0"].contains(&&*word) => Some(false.into()),
            Json::Number(_) => word.parse::<serde_json::Number>().ok().map(Json::from),
            _ => self.choices.iter().find(|choice| text::folded(choice) == word).map(|choice| choice.as_str().into()),
        };
        parsed.unwrap_or_else(|| typed.into())
    }

    /// What is wrong with a value, if anything.
    pub(in crate::game) fn fault(&self, value: &Json) -> Option<String> {
        let in_range = |n: f64| self.min.is_none_or(|min| n >= min) && self.max.is_none_or(|max| n <= max);
        let fits = match (&self.default, value) {
            (Json::Bool(_), Json::Bool(_)) => true,
            (Json::Number(_), Json::Number(n)) if !self.choices.is_empty() => self.choices.contains(&n.to_string()),
            (Json::Number(usual), Json::Number(n)) => {
                (usual.is_f64() || n.is_i64()) && n.as_f64().is_some_and(in_range)
            }
            (Json::String(_), Json::String(word)) if self.choices.is_empty() || self.choices.contains(word) => true,
            (Json::String(_), Json::String(word)) => {
                return Some(text::unknown("choice", word, self.choices.iter().map(String::as_str)));
            }
            _ => false,
        };
        let shown = value.as_str().map_or_else(|| value.to_string(), text::excerpt);
        (!fits).then(|| format!("expected {}, not '{shown}'", self.allowed()))
    }

    /// A copy of the option with the values that a game in `state` offers. `value` is the option's current value.
    pub fn offered_in(&self, state: &Json, value: &Json) -> Self {
        // The most numbers to offer, since Excel allows only 255 characters in a drop-down list.
        const MOST_OFFERS: i64 = 40;
        let Some(last) = self.up_to.as_ref().and_then(|field| state.get(field)?.as_i64()) else { return self.clone() };
        let around_value = value.as_i64().unwrap_or_default().saturating_sub(MOST_OFFERS / 2);
        let first = around_value.min(last.saturating_sub(MOST_OFFERS - 1)).max(self.min.unwrap_or(1.0) as i64);
        Self { offers: (first..=last).take(MOST_OFFERS as usize).collect(), max: Some(last as f64), ..self.clone() }
    }

    /// The values that a drop-down list offers. Any other value that is allowed can still be typed.
    pub fn listed_values(&self) -> Vec<String> {
        const MOST_NUMBERS: usize = 20;
        match (&self.default, self.min.zip(self.max)) {
            (Json::Bool(_), _) => vec!["true".into(), "false".into()],
            _ if !self.choices.is_empty() => self.choices.clone(),
            (Json::Number(_), _) if !self.offers.is_empty() => self.offers.iter().map(i64::to_string).collect(),
            (Json::Number(usual), Some((min, max))) if !usual.is_f64() => {
                (min.ceil() as i64..=max as i64).take(MOST_NUMBERS).map(|number| number.to_string()).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Describes the values that are allowed, as in "a whole number from 1 to 10".
    pub fn allowed(&self) -> String {
        let number = if self.default.is_f64() { "a number" } else { "a whole number" };
        match (&self.default, self.min, self.max) {
            (Json::Bool(_), ..) => "true or false".into(),
            _ if !self.choices.is_empty() => self.choices.join(" | "),
            (Json::Number(_), Some(min), Some(max)) => format!("{number} from {min} to {max}"),
            (Json::Number(_), Some(min), None) => format!("{number} from {min}"),
            (Json::Number(_), None, Some(max)) => format!("{number} up to {max}"),
            (Json::Number(_), None, None) => number.into(),
            _ => "text".into(),
        }
    }
}
