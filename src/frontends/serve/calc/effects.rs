//! The effects as the extension gets them.

use std::collections::BTreeMap;

use serde::Serialize;

use super::painting::CalcPatch;
use crate::frontends::serve::unsaved_work::{self, HostEffect};
use crate::midend::{Effect, SavePatch};
use crate::sheet::history::NewSheet;

/// The answer to one of the extension's lines.
#[derive(Serialize)]
pub struct Reply {
    effects: Vec<CalcEffect>,
}

#[derive(Serialize)]
#[serde(tag = "effect", rename_all = "snake_case")]
enum CalcEffect {
    Paint {
        patch: CalcPatch,
        save: SavePatch,
        bring_to_front: bool,
    },
    PaintData {
        patch: CalcPatch,
    },
    History {
        remove: Vec<String>,
        add: Vec<EarlierTurn>,
    },
    /// Each key has the name of its constant in `com.sun.star.awt.Key`.
    Keys {
        constants: BTreeMap<String, String>,
    },
    /// Send this event next.
    Send {
        event: &'static str,
    },
    #[serde(untagged)]
    Other(HostEffect),
}

/// An earlier turn's sheet that is to be added. It follows the board's sheet if there is no sheet named `after`.
#[derive(Serialize)]
struct EarlierTurn {
    name: String,
    after: String,
    patch: CalcPatch,
}

impl From<NewSheet> for EarlierTurn {
    fn from(sheet: NewSheet) -> Self {
        Self { name: sheet.name, after: sheet.after.unwrap_or_default(), patch: sheet.paint.into() }
    }
}

impl From<unsaved_work::Reply> for Reply {
    fn from(reply: unsaved_work::Reply) -> Self {
        let mut effects: Vec<CalcEffect> = reply.effects.into_iter().flat_map(translate).collect();
        // The timer is set before the painting, so that the time which that takes does not delay the next tick.
        if let Some(paint) = effects.iter().position(|effect| matches!(effect, CalcEffect::Paint { .. }))
            && let Some(CalcEffect::Other(HostEffect::Other(Effect::Wake { .. }))) = effects.last()
        {
            effects[paint..].rotate_right(1);
        }
        Self { effects }
    }
}

fn translate(effect: HostEffect) -> Vec<CalcEffect> {
    let HostEffect::Other(effect) = effect else { return vec![CalcEffect::Other(effect)] };
    let unchanged = |effect| CalcEffect::Other(HostEffect::Other(effect));
    match effect {
        Effect::Paint(paint) => {
            let patch = paint.patch.into();
            vec![CalcEffect::Paint { patch, save: paint.save, bring_to_front: paint.bring_to_front }]
        }
        Effect::PaintData { patch } => vec![CalcEffect::PaintData { patch: (*patch).into() }],
        Effect::History(change) => {
            let add = change.add.into_iter().map(EarlierTurn::from).collect();
            vec![CalcEffect::History { remove: change.remove, add }]
        }
        Effect::Keys { keys } => {
            let constants = keys.into_iter().map(|key| (key.clone(), key_constant(&key))).collect();
            vec![CalcEffect::Keys { constants }]
        }
        Effect::FindBoard { .. } => vec![unchanged(effect), CalcEffect::Send { event: "edited" }],
        Effect::FindData { .. } => vec![unchanged(effect), CalcEffect::Send { event: "data_edited" }],
        Effect::ReadWorkbook => vec![CalcEffect::Send { event: "workbook" }],
        _ => vec![unchanged(effect)],
    }
}

fn key_constant(key: &str) -> String {
    match key {
        "enter" => "RETURN".into(),
        _ if key.bytes().all(|byte| byte.is_ascii_digit()) => format!("NUM{key}"),
        _ => key.to_ascii_uppercase(),
    }
}
