//! Ctrl-C and requests to terminate, and ending a command that is stuck on a pipe.
//!
//! Work polls the stop token. A system call that blocks cannot, so it is announced here, and a
//! watcher ends the process if it is still blocked once the command should have stopped.

use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex, OnceLock};
use std::time::{Duration, Instant};
use std::{mem, process, ptr, thread};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXCPU, SIGXFSZ};
use signal_hook::{flag, low_level};

use crate::Stopped;
use crate::stop::Stop;
use crate::threads::lock;

const TICK: Duration = Duration::from_millis(50);
/// `timeout` and some schedulers send one request twice, which must not lose the partial answer.
const ECHO: Duration = Duration::from_millis(500);
/// Reading that can notice the stop by itself gets this long to do so.
const PATIENCE_WITH_INPUT: Duration = Duration::from_millis(300);
/// A reader that is merely slow gets this long.
const PATIENCE_WITH_READERS: Duration = Duration::from_secs(2);

/// What a call that may block is waiting for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wait {
    Input,
    /// A reader of a pipe that was named as output.
    Reader,
    /// A reader of standard output. No timeout ends this, as a pager may take any time.
    Pager,
}

static WAITING: Mutex<Option<(Wait, Instant)>> = Mutex::new(None);
static CTRL_C: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static DEADLINE: OnceLock<Instant> = OnceLock::new();

/// Returns the token that the first signal raises, so that what was established is kept. A second
/// signal, or a wait that does not end, has `last_words` called and the process ended.
pub(super) fn watch(last_words: impl FnOnce(Stopped) + Send + 'static) -> Stop {
    let [raised, signalled] = [(); 2].map(|()| Arc::new(AtomicBool::new(false)));
    // Without a handler a signal still ends the process; only the partial answer is lost.
    for signal in [SIGINT, SIGTERM, SIGXCPU, SIGHUP].into_iter().filter(|&s| !is_ignored(s)) {
        if signal == SIGINT {
            let _ = flag::register(signal, Arc::clone(&CTRL_C));
        }
        let _ = flag::register(signal, Arc::clone(&raised));
        let _ = flag::register(signal, Arc::clone(&signalled));
    }
    // A write beyond `ulimit -f` then fails like one to a full disk, and is cleared up.
    let _ = flag::register(SIGXFSZ, Arc::default());
    let _ = thread::Builder::new().stack_size(1 << 18).spawn(move || {
        last_words(await_end(&signalled));
        pass_on();
        process::exit(3);
    });
    Stop::following(raised)
}

/// After Ctrl-C, ends the process by that signal. Only then does a shell end its loop or script.
pub(super) fn pass_on() {
    if CTRL_C.load(Relaxed) {
        let _ = low_level::emulate_default_handler(SIGINT);
    }
}

/// Waits end at this time too.
pub(super) fn set_deadline(deadline: Instant) {
    DEADLINE.get_or_init(|| deadline);
}

/// As `nohup` leaves `SIGHUP`, and a script leaves `SIGINT` for a command in the background.
#[allow(unsafe_code)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

fn await_end(signalled: &AtomicBool) -> Stopped {
    let mut first: Option<Instant> = None;
    loop {
        thread::sleep(TICK);
        if signalled.swap(false, Relaxed) && first.get_or_insert_with(Instant::now).elapsed() > ECHO
        {
            return Stopped::Interrupt;
        }
        let Some((wait, since)) = *lock(&WAITING) else { continue };
        let patience =
            if wait == Wait::Input { PATIENCE_WITH_INPUT } else { PATIENCE_WITH_READERS };
        let stuck_after = |stop: Instant| stop.max(since).elapsed() > patience;
        // While input is being read there is nothing to lose.
        if first.is_some_and(|first| wait == Wait::Input || stuck_after(first)) {
            return Stopped::Interrupt;
        }
        if wait != Wait::Pager && DEADLINE.get().copied().is_some_and(stuck_after) {
            return Stopped::Timeout;
        }
    }
}

impl Wait {
    pub fn during<T>(self, call: impl FnOnce() -> T) -> T {
        let outer = lock(&WAITING).replace((self, Instant::now()));
        let outcome = call();
        *lock(&WAITING) = outer;
        outcome
    }

    /// Announces each write by itself, so that a reader who keeps reading gets everything.
    pub fn on(self, out: impl Write) -> impl Write {
        Announced(self, out)
    }
}

struct Announced<W>(Wait, W);

impl<W: Write> Write for Announced<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.during(|| self.1.write(&bytes[..bytes.len().min(1 << 16)]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.during(|| self.1.flush())
    }
}

/// Runs a read that may block.
pub(super) fn while_waiting<T>(read: impl FnOnce() -> T) -> T {
    Wait::Input.during(read)
}

/// Runs work that reads these paths. Reading a pipe can block, so it then counts as waiting.
pub(super) fn while_reading<T>(paths: &[&Path], work: impl FnOnce() -> T) -> T {
    if paths.iter().all(|path| path.is_file()) { work() } else { while_waiting(work) }
}
