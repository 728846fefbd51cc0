//! Keys, the mouse, signals and the passing of time, as one queue. Threads feed it, so that a key can end a search.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crossterm::event::{self, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseEvent, MouseEventKind};

use crate::error::{Code, Result};
use crate::frontends::cli::process;
use crate::frontends::polling::POLL_EVERY;

/// What is pressed or clicked during a longer wait was aimed at a board that has changed since.
const LONGEST_TYPE_AHEAD: Duration = Duration::from_millis(500);

pub enum Event {
    Key(KeyEvent),
    /// With its time, since a double-click may wait in the queue.
    Mouse(MouseEvent, Instant),
    Resize,
    Tick,
    Leave,
}

#[derive(Default)]
struct Flags {
    /// The searches' own flag.
    stop: Arc<AtomicBool>,
    is_waiting: AtomicBool,
    is_leaving: AtomicBool,
    is_dropped: AtomicBool,
}

impl Flags {
    fn leave(&self) {
        self.is_leaving.store(true, Relaxed);
        self.stop.store(true, Relaxed);
    }
}

pub struct Events {
    queue: mpsc::Receiver<Event>,
    flags: Arc<Flags>,
    reader: JoinHandle<()>,
    last_tick: Instant,
}

impl Events {
    pub fn start() -> Result<Self> {
        let ((sender, queue), flags) = (mpsc::channel(), Arc::<Flags>::default());
        let (for_reader, for_signals, signal) = (flags.clone(), flags.clone(), process::interruption());
        // The reader cannot do this too: it never returns from a terminal that has hung up.
        let await_signal = move || {
            while !for_signals.is_dropped.load(Relaxed) {
                thread::sleep(POLL_EVERY);
                signal.load(Relaxed).then(|| for_signals.leave());
            }
        };
        let read = move || read(&for_reader, &sender).unwrap_or_else(|_| for_reader.leave());
        let reader = thread::Builder::new().spawn(await_signal).and_then(|_| thread::Builder::new().spawn(read));
        let reader = reader.map_err(|cause| Code::Io.because(format!("cannot start a thread: {cause}")))?;
        Ok(Self { queue, flags, reader, last_tick: Instant::now() })
    }

    /// Set by Esc, and by whatever leaves the game.
    pub fn stop_flag(&self) -> Arc<AtomicBool> {
        self.flags.stop.clone()
    }

    pub fn is_leaving(&self) -> bool {
        self.flags.is_leaving.load(Relaxed)
    }

    pub fn next(&mut self) -> Event {
        match self.queue.recv_timeout(POLL_EVERY.saturating_sub(self.last_tick.elapsed())) {
            Ok(event) => {
                if matches!(event, Event::Key(key) if key.code == KeyCode::Esc) {
                    self.flags.stop.store(self.is_leaving(), Relaxed);
                }
                event
            }
            Err(_) if self.is_leaving() => Event::Leave,
            Err(_) => {
                self.last_tick = Instant::now();
                Event::Tick
            }
        }
    }

    /// Something may take long. Until `end_wait`, `q` leaves at once.
    pub fn begin_wait(&self) -> Instant {
        self.flags.is_waiting.store(true, Relaxed);
        Instant::now()
    }

    pub fn end_wait(&self, started: Instant) {
        self.flags.is_waiting.store(false, Relaxed);
        if started.elapsed() > LONGEST_TYPE_AHEAD {
            let is_quit = |event: &Event| matches!(event, Event::Key(key) if key.code == KeyCode::Char('q'));
            self.queue.try_iter().filter(is_quit).for_each(|_| self.flags.leave());
        }
        self.flags.stop.store(self.is_leaving(), Relaxed);
    }
}

/// The next program to use the terminal must not lose a key to the reader.
impl Drop for Events {
    fn drop(&mut self) {
        self.flags.is_dropped.store(true, Relaxed);
        let started = Instant::now();
        while !self.reader.is_finished() && started.elapsed() < 4 * POLL_EVERY {
            thread::sleep(Duration::from_millis(2));
        }
    }
}

fn read(flags: &Flags, queue: &mpsc::Sender<Event>) -> std::io::Result<()> {
    while !flags.is_dropped.load(Relaxed) {
        if !event::poll(POLL_EVERY)? {
            continue;
        }
        let event = match event::read()? {
            event::Event::Key(key) if key.kind != KeyEventKind::Release => {
                let has_control = key.modifiers == KeyModifiers::CONTROL;
                let is_quit = key.code == KeyCode::Char('q') && (has_control || flags.is_waiting.load(Relaxed));
                if is_quit || (has_control && key.code == KeyCode::Char('c')) {
                    flags.leave();
                    Event::Leave
                } else {
                    flags.stop.fetch_or(key.code == KeyCode::Esc, Relaxed);
                    Event::Key(key)
                }
            }
            event::Event::Mouse(mouse) => match mouse.kind {
                MouseEventKind::Moved | MouseEventKind::Drag(_) | MouseEventKind::Up(_) => continue,
                _ => Event::Mouse(mouse, Instant::now()),
            },
            event::Event::Resize(..) => Event::Resize,
            _ => continue,
        };
        let _ = queue.send(event);
    }
    Ok(())
}
