//! From the script's rules, a preset and `--set` to the rules of one game.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::manifest::Manifest;
use crate::engines::side::FULL_STRENGTH;
use crate::error::{Code, Result};
use crate::text;

/// Rule data or options, by name.
pub type Values = BTreeMap<String, Json>;

const PRESET: &str = "preset";

/// Something that `--set` can choose.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Choice {
    pub default: Json,
    pub help: String,
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub choices: Vec<String>,
    /// It is no rule, so it may change in mid-game.
    pub any_time: bool,
    /// Setting it chooses the deal.
    pub deal: bool,
    /// The options that a chosen deal sets in passing, each with the field of the state that has its value.
    #[serde(skip_serializing)]
    pub implies: BTreeMap<String, String>,
}

impl Choice {
    fn parse(&self, typed: &str) -> Json {
        let word = text::folded(typed);
        let parsed = match &self.default {
            Json::Bool(_) if ["true", "yes", "on", "1"].contains(&&*word) => Some(true.into()),
            Json::Bool(_) if ["false", "no", "off", "0"].contains(&&*word) => Some(false.into()),
            Json::Number(_) => word.parse::<serde_json::Number>().ok().map(Json::from),
            _ => self.choices.iter().find(|choice| text::folded(choice) == word).map(|choice| choice.as_str().into()),
        };
        parsed.unwrap_or_else(|| typed.into())
    }

    fn fault(&self, value: &Json) -> Option<String> {
        let in_range = |n: f64| self.min.is_none_or(|min| n >= min) && self.max.is_none_or(|max| n <= max);
        let fits = match (&self.default, value) {
            (Json::Bool(_), Json::Bool(_)) => true,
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

    pub fn allowed(&self) -> String {
        let number = if self.default.is_f64() { "a number" } else { "a whole number" };
        match (&self.default, self.min, self.max) {
            (Json::Bool(_), ..) => "true or false".into(),
            (Json::Number(_), Some(min), Some(max)) => format!("{number} from {min} to {max}"),
            (Json::Number(_), Some(min), None) => format!("{number} from {min}"),
            (Json::Number(_), None, Some(max)) => format!("{number} up to {max}"),
            (Json::Number(_), None, None) => number.into(),
            _ if self.choices.is_empty() => "text".into(),
            _ => self.choices.join(" | "),
        }
    }
}

/// Makes an option of every simple rule, adds those that the host provides, and checks the script's own values.
pub(super) fn complete(manifest: &mut Manifest) -> Result<(), (String, String)> {
    let Manifest { options, rules, presets, sides, .. } = manifest;
    let word = |help: &str, choices: Vec<String>| Choice {
        default: choices[0].as_str().into(),
        help: help.into(),
        choices,
        ..Choice::default()
    };
    if let Some(sides) = sides {
        let (help, min, max) = ("How well the computer plays".into(), Some(1.0), Some(FULL_STRENGTH.into()));
        let seats = [
            ("opponent", word("Who plays the other side", vec!["human".into(), "computer".into()])),
            ("side", word("Your side against the computer", sides.to_vec())),
            ("strength", Choice { default: 5.into(), help, min, max, ..Choice::default() }),
        ];
        options.extend(seats.map(|(name, choice)| (name.into(), Choice { any_time: true, ..choice })));
    }
    for (name, value) in rules.iter() {
        let simple = !value.is_array() && !value.is_object();
        if simple || options.contains_key(name) {
            let choice = options.entry(name.clone()).or_default();
            let has_range = choice.min.or(choice.max).is_some() && !value.is_number();
            let kind = if has_range {
                0.into()
            } else if choice.choices.is_empty() {
                value.clone()
            } else {
                "".into()
            };
            if let Some(fault) = (Choice { default: kind, ..choice.clone() }).fault(value) {
                return Err((format!("rules.{name}"), fault));
            }
            choice.default = value.clone();
        }
    }
    if let Some((name, choice)) = options.iter().find(|(_, choice)| choice.fault(&choice.default).is_some()) {
        let advice = text::nearest(name, rules.keys().map(String::as_str)).filter(|_| choice.default.is_null());
        let advice = advice.map(|meant| format!("; did you mean '{meant}'?")).unwrap_or_default();
        let problem = format!("an option needs a rule of its name, or a default that it allows{advice}");
        return Err((format!("options.{name}"), problem));
    }
    for (preset, (name, value)) in presets.iter().flat_map(|(preset, values)| values.iter().map(move |v| (preset, v))) {
        let unknown = || text::unknown("rule", name, options.keys().chain(rules.keys()).map(String::as_str));
        let fault = options.get(name).map_or_else(|| (!rules.contains_key(name)).then(unknown), |it| it.fault(value));
        if let Some(fault) = fault {
            return Err((format!("presets.{preset}.{name}"), fault));
        }
    }
    if !presets.is_empty() {
        presets.entry("original".into()).or_default();
        let mut names: Vec<String> = presets.keys().cloned().collect();
        names.sort_by_key(|name| name != "original");
        options.insert(PRESET.into(), word("A set of options; a single option overrides it", names));
    }
    Ok(())
}

impl Manifest {
    /// Reads `KEY=VALUE` settings.
    pub fn parse_options(&self, settings: &[String]) -> Result<Values> {
        let parse = |setting: &String| {
            let shown = text::excerpt(setting);
            let (key, typed) = setting.split_once('=').ok_or(format!("--set {shown}: write it as KEY=VALUE"))?;
            let key = key.trim();
            let known = || self.options.keys().map(String::as_str);
            let choice = self.options.get(key).ok_or_else(|| text::unknown("option", key, known()))?;
            let value = choice.parse(typed.trim());
            choice.fault(&value).map_or(Ok((key.to_owned(), value)), |fault| Err(format!("option {key}: {fault}")))
        };
        settings.iter().map(parse).collect::<Result<_, String>>().map_err(|problem| Code::BadOption.because(problem))
    }

    /// The script's values, under those of a preset, under single options.
    pub fn resolve(&self, options: &Values) -> Values {
        let mut values = self.rules.clone();
        values.extend(self.options.iter().map(|(name, choice)| (name.clone(), choice.default.clone())));
        let preset = options.get(PRESET).and_then(Json::as_str).and_then(|name| self.presets.get(name));
        values.extend(preset.cloned().into_iter().flatten());
        values.extend(options.clone());
        values.remove(PRESET);
        values
    }

    /// The data that a game started with these options keeps.
    pub fn rules_for(&self, options: &Values) -> Values {
        let mut rules = self.resolve(options);
        rules.retain(|name, _| !self.is_any_time(name));
        rules
    }

    pub fn is_any_time(&self, name: &str) -> bool {
        self.options.get(name).is_some_and(|choice| choice.any_time)
    }

    pub fn chooses_deal(&self, name: &str) -> bool {
        self.options.get(name).is_some_and(|choice| choice.deal)
    }
}
