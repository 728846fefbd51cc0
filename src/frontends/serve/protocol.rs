//! What all the lines of `cellplay serve` have in common. `docs/serve.md` describes them.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::error::{Code, Error, Result};
use crate::frontends::wording::{self, WordedError};
use crate::text;

const VERSION: u64 = 1;

/// What a line asks for.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Operation {
    Event,
    /// An event from the LibreOffice extension.
    CalcEvent,
    Describe,
    Play,
    History,
    Start,
    Stop,
}

impl Operation {
    pub fn of(line: &[u8]) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        #[derive(Deserialize)]
        struct Envelope {
            version: u64,
            op: Operation,
        }
        let envelope: Result<Envelope> = parse(line);
        // A later version may have other operations, so a wrong version is reported before any other fault.
        let version = match &envelope {
            Ok(envelope) => envelope.version,
            Err(_) => parse::<Versioned>(line)?.version,
        };
        if version != VERSION {
            return Err(bad_request(format!(
                "it has version {version}, and this cellplay speaks version {VERSION}; \
                 update cellplay and run cellplay addin install"
            )));
        }
        Ok(envelope?.op)
    }
}

/// Whether a line asks to end the search that is running. It gets no reply.
pub fn is_stop(line: &[u8]) -> bool {
    const LONGEST: usize = 200;
    line.len() <= LONGEST && Operation::of(line).is_ok_and(|operation| operation == Operation::Stop)
}

/// Reads the fields of a line that `T` has.
pub fn parse<T: DeserializeOwned>(line: &[u8]) -> Result<T> {
    let mut json = serde_json::Deserializer::from_slice(line);
    let fields = serde_path_to_error::deserialize(&mut json).map_err(bad_request)?;
    json.end().map_err(bad_request)?;
    Ok(fields)
}

/// Reads the fields that `T` has, from a line that has been parsed.
pub fn fields_of<T: DeserializeOwned>(line: &Json) -> Result<T> {
    serde_path_to_error::deserialize(line).map_err(bad_request)
}

pub fn bad_request(why: impl std::fmt::Display) -> Error {
    Code::BadRequest.because(format!("bad request: {}", why.to_string().chars().take(200).collect::<String>()))
}

/// A reply as one line of ASCII, which reads the same in every code page.
pub fn reply_line(fields: &impl Serialize) -> String {
    #[derive(Serialize)]
    struct Envelope<'a, Fields> {
        version: u64,
        #[serde(flatten)]
        fields: &'a Fields,
    }
    text::ascii_json(&Envelope { version: VERSION, fields }) + "\n"
}

pub fn error_line(error: &Error) -> String {
    #[derive(Serialize)]
    struct Failure {
        error: WordedError,
    }
    reply_line(&Failure { error: wording::for_window(error) })
}
