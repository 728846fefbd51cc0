//! Functions that are written against Lua's C interface.
//!
//! A search copies, hashes and reads a state at nearly every step, and the C interface does that several times as fast
//! as Lua itself or mlua's handles. It is also the only way to a function's upvalues.

use std::ffi::c_int;

use mlua::ffi::{self, lua_State};
use mlua::{Function, Lua, Table};

use super::size::VALUE_SIZE;
use crate::game::{Field, Form, MoveId};

const MAX_NESTING: c_int = 40;
/// The size limit of a state, in bytes. It is above the limit for saving, so only a state that could not be saved
/// anyway is refused.
const LARGEST_STATE: usize = 8 << 20;

/// Makes the Lua function `copy(state)`, which gives a deep copy, without metatables.
pub fn copy_function(lua: &Lua) -> mlua::Result<Function> {
    // SAFETY: the function uses only Lua's stack, and owns nothing that an error's jump could leak.
    unsafe { lua.create_c_function(copy) }
}

/// Makes the Lua function `hash(value)`, which gives a whole number that is the same for equal data on every machine.
pub fn hash_function(lua: &Lua) -> mlua::Result<Function> {
    // SAFETY: as in `copy_function`.
    unsafe { lua.create_c_function(hash) }
}

/// Makes the Lua function `upvalues(function)`, which gives a table of the local variables that a Lua function has
/// captured, by their numbers.
pub fn upvalues_function(lua: &Lua) -> mlua::Result<Function> {
    // SAFETY: as in `copy_function`.
    unsafe { lua.create_c_function(upvalues) }
}

/// The numbers of the moves in a list. `numbering` maps each move to its number, and `numbered` lists the moves by their
/// numbers. A move that is new is added to both.
pub fn number_moves(lua: &Lua, moves: &Table, numbering: &Table, numbered: &Table) -> mlua::Result<Vec<MoveId>> {
    const MOVES: c_int = 1;
    const NUMBERING: c_int = 2;
    const NUMBERED: c_int = 3;
    let mut ids = Vec::new();
    // SAFETY: the closure uses only Lua's stack, and owns nothing that an error's jump could leak.
    unsafe {
        lua.exec_raw::<()>((moves, numbering, numbered), |lua| {
            let mut index = 1;
            while ffi::lua_rawgeti(lua, MOVES, index) != ffi::LUA_TNIL {
                ffi::lua_pushvalue(lua, -1);
                if ffi::lua_rawget(lua, NUMBERING) == ffi::LUA_TNIL {
                    let id = ffi::lua_rawlen(lua, NUMBERED) as ffi::lua_Integer + 1;
                    ffi::lua_pop(lua, 1);
                    ffi::lua_pushvalue(lua, -1);
                    ffi::lua_pushinteger(lua, id);
                    ffi::lua_rawset(lua, NUMBERING);
                    ffi::lua_rawseti(lua, NUMBERED, id);
                    ffi::lua_pushinteger(lua, id);
                }
                ids.push(ffi::lua_tointeger(lua, -1) as MoveId);
                ffi::lua_settop(lua, NUMBERED);
                index += 1;
            }
            ffi::lua_settop(lua, 0);
        })?;
    }
    Ok(ids)
}

/// Adds a hash of each cell of the fields of `states[slot]` to `hashes`. A cell that is missing counts as `false`.
pub fn read_cells(lua: &Lua, states: &Table, slot: usize, fields: &[Field], hashes: &mut Vec<u64>) -> mlua::Result<()> {
    // SAFETY: as in `number_moves`.
    unsafe {
        lua.exec_raw(states, |lua| {
            for field in fields {
                ffi::lua_rawgeti(lua, 1, slot as ffi::lua_Integer);
                for key in &field.path {
                    ffi::lua_pushlstring(lua, key.as_ptr().cast(), key.len());
                    replace_key_with_value(lua);
                }
                match field.form {
                    Form::Number => hashes.push(hash_at(lua, -1, 0, &mut 0)),
                    Form::Flat => read_row(lua, field.area(), hashes),
                    Form::Rows => read_rows(lua, field, hashes),
                }
                ffi::lua_settop(lua, 1);
            }
            ffi::lua_settop(lua, 0);
        })
    }
}

/// Replaces the key on top of the stack with its value in the table below it, or with nil if that is no table.
unsafe fn replace_key_with_value(lua: *mut lua_State) {
    unsafe {
        if ffi::lua_type(lua, -2) == ffi::LUA_TTABLE {
            ffi::lua_rawget(lua, -2);
        } else {
            ffi::lua_pop(lua, 1);
            ffi::lua_pushnil(lua);
        }
    }
}

/// Reads the list of rows on top of the stack.
unsafe fn read_rows(lua: *mut lua_State, field: &Field, hashes: &mut Vec<u64>) {
    for row in 1..=field.rows {
        unsafe {
            ffi::lua_pushinteger(lua, row as ffi::lua_Integer);
            replace_key_with_value(lua);
            read_row(lua, field.cols, hashes);
            ffi::lua_pop(lua, 1);
        }
    }
}

/// Reads `length` cells from the list or the string on top of the stack.
unsafe fn read_row(lua: *mut lua_State, length: usize, hashes: &mut Vec<u64>) {
    let end = hashes.len() + length;
    unsafe {
        if ffi::lua_type(lua, -1) == ffi::LUA_TTABLE {
            let mut size = 0;
            for cell in 1..=length {
                ffi::lua_rawgeti(lua, -1, cell as ffi::lua_Integer);
                hashes.push(hash_at(lua, -1, 0, &mut size));
                ffi::lua_pop(lua, 1);
            }
        } else if ffi::lua_type(lua, -1) == ffi::LUA_TSTRING {
            let mut count = 0;
            let start = ffi::lua_tolstring(lua, -1, &mut count);
            let letters: &[u8] = std::slice::from_raw_parts(start.cast(), count);
            hashes.extend(letters.iter().map(|&letter| u64::from(letter)));
        }
    }
    hashes.resize(end, mix(5, 0));
}

unsafe extern "C-unwind" fn copy(lua: *mut lua_State) -> c_int {
    unsafe {
        ffi::lua_settop(lua, 1);
        ffi::luaL_checktype(lua, 1, ffi::LUA_TTABLE);
        replace_with_copy(lua, 0);
    }
    1
}

unsafe extern "C-unwind" fn hash(lua: *mut lua_State) -> c_int {
    let mut size = 0;
    unsafe { ffi::lua_pushinteger(lua, hash_at(lua, 1, 0, &mut size).cast_signed()) };
    1
}

unsafe extern "C-unwind" fn upvalues(lua: *mut lua_State) -> c_int {
    unsafe {
        ffi::lua_settop(lua, 1);
        ffi::luaL_checktype(lua, 1, ffi::LUA_TFUNCTION);
        ffi::lua_newtable(lua);
        let mut number = 1;
        while ffi::lua_iscfunction(lua, 1) == 0 && !ffi::lua_getupvalue(lua, 1, number).is_null() {
            ffi::lua_rawseti(lua, 2, number.into());
            number += 1;
        }
    }
    1
}

unsafe fn make_room(lua: *mut lua_State, nesting: c_int) {
    unsafe {
        if nesting > MAX_NESTING || ffi::lua_checkstack(lua, 6) == 0 {
            ffi::luaL_error(lua, c"the state is nested too deeply; does a table hold itself?".as_ptr());
        }
    }
}

/// Replaces the table on top of the stack with a deep copy. The top of the stack must be a table.
unsafe fn replace_with_copy(lua: *mut lua_State, nesting: c_int) {
    unsafe {
        make_room(lua, nesting);
        let length = c_int::try_from(ffi::lua_rawlen(lua, -1)).unwrap_or(0);
        ffi::lua_createtable(lua, length.min(1 << 14), if nesting == 0 { 8 } else { 0 });
        ffi::lua_pushnil(lua);
        while ffi::lua_next(lua, -3) != 0 {
            if ffi::lua_type(lua, -1) == ffi::LUA_TTABLE {
                replace_with_copy(lua, nesting + 1);
            }
            if ffi::lua_isinteger(lua, -2) != 0 {
                // Most keys are the indexes of a board, which have a quicker way in.
                ffi::lua_rawseti(lua, -3, ffi::lua_tointeger(lua, -2));
            } else {
                ffi::lua_pushvalue(lua, -2);
                ffi::lua_insert(lua, -2);
                ffi::lua_rawset(lua, -4);
            }
        }
        ffi::lua_replace(lua, -2);
    }
}

/// Adds to the bytes that have been hashed, and raises an error once they are too many.
unsafe fn count(lua: *mut lua_State, size: &mut usize, bytes: usize) {
    *size += bytes;
    if *size > LARGEST_STATE {
        unsafe { ffi::luaL_error(lua, c"the state is too large to save; the limit is 4 MB".as_ptr()) };
    }
}

unsafe fn hash_at(lua: *mut lua_State, index: c_int, nesting: c_int, size: &mut usize) -> u64 {
    unsafe {
        count(lua, size, VALUE_SIZE);
        match ffi::lua_type(lua, index) {
            ffi::LUA_TNUMBER if ffi::lua_isinteger(lua, index) != 0 => mix(1, ffi::lua_tointeger(lua, index) as u64),
            ffi::LUA_TNUMBER => mix(2, ffi::lua_tonumber(lua, index).to_bits()),
            ffi::LUA_TSTRING => {
                let mut length = 0;
                let start = ffi::lua_tolstring(lua, index, &mut length);
                count(lua, size, length);
                hash_bytes(std::slice::from_raw_parts(start.cast(), length))
            }
            ffi::LUA_TTABLE => {
                make_room(lua, nesting);
                let table = ffi::lua_absindex(lua, index);
                // The entries' hashes are summed, so that the result does not depend on the order of the keys, which
                // differs from run to run.
                let mut sum = 0u64;
                ffi::lua_pushnil(lua);
                while ffi::lua_next(lua, table) != 0 {
                    let key = hash_at(lua, -2, nesting + 1, size);
                    let value = hash_at(lua, -1, nesting + 1, size);
                    sum = sum.wrapping_add(mix(key, value));
                    ffi::lua_pop(lua, 1);
                }
                mix(4, sum)
            }
            _ => mix(5, ffi::lua_toboolean(lua, index) as u64),
        }
    }
}

fn hash_bytes(bytes: &[u8]) -> u64 {
    let mut hash = mix(3, bytes.len() as u64);
    for chunk in bytes.chunks(8) {
        hash = mix(hash, chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
    }
    hash
}

/// Joins two words with the finaliser of SplitMix64.
fn mix(one: u64, other: u64) -> u64 {
    let mut word = one.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(other);
    word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}
