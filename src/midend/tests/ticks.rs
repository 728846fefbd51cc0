//! Games with ticks: their rate, pauses, keys between ticks, and what is stored of them.

use super::fake_host::{FakeHost, with_game, with_script};
use crate::game::{Command, Input};
use crate::midend::Event;
use crate::midend::Gesture::Click;
use crate::session::{self, Help};

const WRAP: &str = "edges=wrap size=8";
const HOUR: u64 = 3_600_000;

/// A timed game whose keys play at once. `up` halves the interval, `down` stops the ticks, and `left` breaks the script.
const METRONOME: &str = r#"return {
  api = 1, clock = true, endless = true, keyboard = { "up", "down", "left" },
  styles = { plain = {} },
  start = function() return { rows = 1, cols = 1, beats = 0, interval = 1000 } end,
  tick_interval = function(state) return state.interval end,
  moves = function() return { "tick", "up", "down", "left" } end,
  apply = function(state, _, move)
    if move == "tick" then state.beats = state.beats + 1 end
    if move == "up" then state.interval = (state.interval or 2000) // 2 end
    if move == "down" then state.interval = nil end
    if move == "left" then state.beats = "many" end
  end,
  status = function() return "playing" end,
  view = function(state) return { cells = { { "plain", text = state.beats } } } end,
}"#;

fn key(host: &mut FakeHost, key: &str) {
    host.send(Event::Key { key: key.into(), at: None });
}

fn played(host: &FakeHost) -> String {
    host.moves().join(" ")
}

#[test]
fn a_game_waits_until_it_is_set_going_and_pauses_when_asked() {
    with_game("snake", WRAP, |host| {
        host.wait(HOUR);
        assert!(host.moves().is_empty() && host.words().contains("Paused"));
        key(host, "down");
        assert!(host.words().contains("Pause |") && !host.words().contains("Paused"));
        host.wait(350);
        key(host, "space");
        host.wait(HOUR);
        assert_eq!(played(host), "down tick:3");
        host.command("resume");
        host.wait(250);
        key(host, "escape");
        host.wait(HOUR);
        assert_eq!(played(host), "down tick:5");
        assert!(!host.saved().helped.contains(&Help::Steps));
    });
}

#[test]
fn quick_keys_take_a_tick_each_and_a_held_key_takes_none() {
    with_game("snake", WRAP, |host| {
        host.command("resume");
        host.wait(110);
        for _ in 0..20 {
            key(host, "right");
        }
        key(host, "up");
        key(host, "left");
        assert_eq!(played(host), "tick");
        host.wait(100);
        assert_eq!(played(host), "tick up");
        host.wait(200);
        key(host, "right");
        host.click(Click, "I9");
        host.wait(100);
        assert_eq!(played(host), "tick up left tick down");
    });
}

#[test]
fn late_wake_ups_do_not_add_up() {
    with_game("snake", WRAP, |host| {
        host.command("resume");
        for lateness in [0, 30, 70, 5, 45].repeat(20) {
            host.wake_late(lateness);
        }
        assert_eq!(played(host), "tick:100");
        assert_eq!(host.now, 10_045);
    });
}

#[test]
fn a_hitch_is_not_made_up_for_and_a_stall_pauses() {
    with_game("snake", WRAP, |host| {
        host.command("resume");
        host.wake_late(900);
        host.wait(250);
        assert_eq!(host.paints, [0, 1000, 1100, 1200]);
        host.wake_late(HOUR);
        host.wait(HOUR);
        assert!(played(host) == "tick:3" && host.words().contains("Paused"));

        // A key that is the first event after a stall is played.
        host.command("resume");
        host.now += HOUR;
        key(host, "up");
        assert_eq!(played(host), "tick:3 up");
    });
}

#[test]
fn undo_goes_back_to_before_the_last_turn_of_the_snake_and_pauses() {
    with_game("snake", "size=8", |host| {
        host.command("resume");
        host.wait(250);
        let before = host.saved().current;
        key(host, "up");
        host.wait(HOUR);
        let crashed = host.saved().current;
        assert!(played(host) == "tick:2 up tick:3" && !host.midend.is_ticking());
        host.command("undo");
        host.wait(HOUR);
        assert!(played(host) == "tick:2" && host.saved().current == before);
        host.command("redo");
        host.wait(1);
        assert_eq!(host.saved().current, crashed);
        host.command("undo");
        key(host, "right");
        host.wait(100);
        assert_eq!(played(host), "tick:4");
        host.command("undo");
        host.wait(HOUR);
        assert_eq!(played(host), "");
    });
}

#[test]
fn nothing_is_stored_between_quick_ticks_and_closing_stores_them_all() {
    with_game("snake", WRAP, |host| {
        host.command("resume");
        host.wait(32_000);
        assert!(host.stores.is_empty());
        host.send(Event::Close);
        host.wait(HOUR);
        let [(_, stored)] = &host.stores[..] else { panic!("{} stores", host.stores.len()) };
        assert_eq!((stored.turns.len(), stored.last_run()), (1, 320));
        let dealt = session::step(host.context, stored, &[Input::Command(Command::Restart)]).unwrap().save;
        let replayed = session::step(host.context, &dealt, &[Input::Move("tick:320".into())]).unwrap().save;
        assert_eq!(replayed.current, stored.current);
    });
}

#[test]
fn a_typed_move_pauses_and_is_one_step_with_help() {
    with_game("snake", WRAP, |host| {
        host.command("resume");
        host.wait(150);
        host.send(Event::Move { text: "up".into() });
        host.wait(HOUR);
        assert!(played(host) == "tick up" && host.saved().helped.contains(&Help::Steps));
    });
}

#[test]
fn keys_play_between_ticks_and_the_interval_follows_the_state() {
    with_script(METRONOME, "", |host| {
        host.command("resume");
        host.wait(1200);
        key(host, "up");
        assert_eq!(played(host), "tick up");
        host.wait(299);
        assert_eq!(played(host), "tick up");
        host.wait(501);
        key(host, "down");
        host.wait(5000);
        key(host, "up");
        host.wait(999);
        assert_eq!(played(host), "tick up tick:2 down up");
        host.wait(1);
        assert_eq!(played(host), "tick up tick:2 down up tick");
    });
}

#[test]
fn the_clock_counts_neither_pauses_nor_stalls_and_slow_ticks_leave_time_to_store() {
    with_script(METRONOME, "", |host| {
        key(host, "up");
        host.wait(31_200);
        assert_eq!(host.stores.len(), 1);
        host.command("pause");
        host.wait(HOUR);
        host.command("resume");
        host.now += HOUR;
        host.send(Event::Wake);
        assert_eq!(host.saved().milliseconds, Some(31_700));
    });
}

#[test]
fn a_tick_that_fails_pauses_the_game() {
    with_script(METRONOME, "", |host| {
        key(host, "left");
        host.wait(HOUR);
        assert!(!host.midend.is_ticking() && host.words().contains("attempt to add"), "{}", host.words());
    });
}

#[test]
fn ticks_wait_for_the_computers_reply() {
    let against_the_clock = r#"local game = { api = 1, extends = "connect-four" }
      function game.tick_interval() return 1000 end
      function game.moves(state, rules)
        local moves = base.moves(state, rules)
        table.insert(moves, "tick")
        return moves
      end
      function game.apply(state, rules, move)
        return base.apply(state, rules, move == "tick" and base.moves(state, rules)[1] or move)
      end
      return game"#;
    with_script(against_the_clock, "opponent=computer strength=1", |host| {
        host.search_time = 5000;
        host.command("resume");
        host.wait(7000);
        assert!(host.moves().len() == 2 && host.moves()[0] == "tick" && host.saved().unfinished.is_none());
        host.wait(100);
        assert!(host.midend.is_ticking() && host.saved().unfinished.is_some());
    });
}
