//! Finds the boards in a script's state, however the script has chosen to store them.

use serde_json::Value as Json;

use crate::game::{Field, Form};

/// A shorter string is taken for a word, such as the name of a side.
const FEWEST_LETTERS: usize = 9;

/// The fields that keep their shape in all these states, and that differ between some of them.
pub fn find(states: &[Json]) -> Vec<Field> {
    let side = |key: &str| states[0][key].as_u64().unwrap_or(1) as usize;
    let mut finder = Finder { rows: side("rows"), cols: side("cols"), path: Vec::new(), fields: Vec::new() };
    finder.look_into(&Vec::from_iter(states));
    finder.fields
}

struct Finder {
    /// The size of the board that the player sees.
    rows: usize,
    cols: usize,
    path: Vec<String>,
    fields: Vec<Field>,
}

impl Finder {
    /// Looks at each named field of a table. `tables` has that table as it is in each of the states.
    fn look_into(&mut self, tables: &[&Json]) {
        let Some(first) = tables[0].as_object() else { return };
        for key in first.keys().filter(|key| !key.starts_with('#')) {
            let values: Vec<&Json> = tables.iter().map(|table| &table[key]).collect();
            if values.iter().all(|value| *value == values[0]) {
                continue;
            }
            self.path.push(key.clone());
            if let Some(field) = self.field_of(&values) {
                self.fields.push(field);
            } else if self.path.len() < Field::DEEPEST {
                self.look_into(&values);
            }
            self.path.pop();
        }
    }

    fn field_of(&self, values: &[&Json]) -> Option<Field> {
        let field = |form, rows, cols| Some(Field { path: self.path.clone(), form, rows, cols });
        if values.iter().all(|value| value.is_number()) {
            return field(Form::Number, 1, 1);
        }
        let area = self.rows.saturating_mul(self.cols);
        if values.iter().any(|value| value.is_object()) && values.iter().all(|value| is_keyed_by_cells(value, area)) {
            return field(Form::Flat, self.rows, self.cols);
        }
        let length = common_length(values)?;
        if values[0].is_string() && length < FEWEST_LETTERS {
            return None;
        }
        if length == area {
            return field(Form::Flat, self.rows, self.cols);
        }
        let rows: Vec<&Json> = values.iter().filter_map(|value| value.as_array()).flatten().collect();
        match common_length(&rows) {
            Some(cols) => field(Form::Rows, length, cols),
            None if length.isqrt().pow(2) == length => field(Form::Flat, length.isqrt(), length.isqrt()),
            None => field(Form::Flat, 1, length),
        }
    }
}

/// The length that all these lists or strings have, unless that is 0.
fn common_length(values: &[&Json]) -> Option<usize> {
    let length_of = |value: &Json| value.as_array().map(Vec::len).or(value.as_str().map(str::len));
    let length = length_of(values.first()?).filter(|&length| length > 0)?;
    values.iter().all(|value| length_of(value) == Some(length)).then_some(length)
}

/// Whether a table has only cells as its keys, as when it holds just the cells that are taken.
fn is_keyed_by_cells(value: &Json, area: usize) -> bool {
    let is_cell = |key: &String| {
        key.strip_prefix('#').and_then(|cell| cell.parse().ok()).is_some_and(|cell| (1..=area).contains(&cell))
    };
    match value {
        Json::Array(list) => list.len() <= area,
        Json::Object(table) => table.keys().all(is_cell),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn found(before: Json, after: Json) -> Vec<(String, Form, usize, usize)> {
        let state = |field| json!({ "rows": 3, "cols": 4, "it": field });
        let fields = find(&[state(before), state(after)]);
        fields.into_iter().map(|field| (field.path.join("."), field.form, field.rows, field.cols)).collect()
    }

    #[test]
    fn a_board_is_found_however_it_is_stored() {
        let flat = [("it".to_owned(), Form::Flat, 3, 4)];
        assert_eq!(found(json!("............"), json!("x...........")), flat);
        assert_eq!(found(vec![0; 12].into(), vec![1; 12].into()), flat);
        assert_eq!(found(json!([]), json!({ "#7": "black" })), flat);
        let rows = [("it".to_owned(), Form::Rows, 3, 4)];
        assert_eq!(found(vec!["...."; 3].into(), vec!["x..."; 3].into()), rows);
        assert_eq!(found(vec![vec![0; 4]; 3].into(), vec![vec![1; 4]; 3].into()), rows);
        assert_eq!(found(vec![0; 9].into(), vec![2; 9].into()), [("it".to_owned(), Form::Flat, 3, 3)]);
        assert_eq!(found(json!({ "red": 0 }), json!({ "red": 2 })), [("it.red".to_owned(), Form::Number, 1, 1)]);
    }

    #[test]
    fn words_growing_lists_and_constants_are_no_boards() {
        assert_eq!(found(json!("black"), json!("white")), []);
        assert_eq!(found(json!([]), json!([4, 9])), []);
        assert_eq!(found(vec![0; 12].into(), vec![0; 12].into()), []);
    }
}
