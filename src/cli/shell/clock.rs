//! `--timeout`, counted from the start of the command, for each stage of it.

use std::time::{Duration, Instant};

use crate::Stopped;
use crate::cli::signals;
use crate::stop::Stop;

/// However short the timeout, reading the input and finishing each get this long.
const GRACE: Duration = Duration::from_secs(1);
/// Finishing may otherwise add this part of the timeout.
const OVERTIME_DIVISOR: u32 = 10;

pub(crate) struct Clock {
    interrupt: Stop,
    began: Instant,
    timeout: Option<Duration>,
    /// The timeout is for each part of the work, and the command as a whole has none.
    in_parts: bool,
    /// One allowance for saving all the answers that come after the stop.
    overtime: Option<Stop>,
}

impl Clock {
    pub fn start(interrupt: &Stop, timeout: Option<Duration>, in_parts: bool) -> Self {
        let (interrupt, began) = (interrupt.clone(), Instant::now());
        let clock = Self { interrupt, began, timeout, in_parts, overtime: None };
        let deadline = clock.for_all_stages().and_then(|time| began.checked_add(time.max(GRACE)));
        deadline.into_iter().for_each(signals::set_deadline);
        clock
    }

    /// A timeout of 0 asks for what is known without a search, so it limits only the work itself.
    fn for_all_stages(&self) -> Option<Duration> {
        self.timeout.filter(|time| !self.in_parts && !time.is_zero())
    }

    fn until(&self, time: Option<Duration>) -> Stop {
        let left = time.map_or(Duration::MAX, |time| time.saturating_sub(self.began.elapsed()));
        self.interrupt.within(left)
    }

    pub fn preparing(&self) -> Stop {
        self.until(self.for_all_stages().map(|time| time.max(GRACE)))
    }

    pub fn working(&self) -> Stop {
        self.until(self.timeout.filter(|_| !self.in_parts))
    }

    /// For comparing an answer with the certificate that it would replace.
    pub fn saving(&mut self) -> Stop {
        self.overtime.take_if(|overtime| overtime.is_raised());
        match self.overtime.clone() {
            Some(overtime) => overtime,
            None if self.working().poll().is_ok() => self.finishing(),
            None => self.overtime.insert(self.finishing()).clone(),
        }
    }

    /// For dealing with what has been found, which goes on for a little after the work is stopped.
    pub fn finishing(&self) -> Stop {
        if self.interrupt.is_raised() {
            return Stop::default().within(GRACE);
        }
        self.until(self.for_all_stages().map(|time| {
            time.max(self.began.elapsed()).saturating_add(GRACE.max(time / OVERTIME_DIVISOR))
        }))
    }

    /// Why work was stopped.
    pub fn cause(&self) -> Stopped {
        self.cause_since(self.began)
    }

    /// The same for a part that began then.
    pub fn cause_since(&self, began: Instant) -> Stopped {
        match self.timeout {
            _ if self.interrupt.is_raised() => Stopped::Interrupt,
            Some(time) if began.elapsed() >= time => Stopped::Timeout,
            _ => Stopped::Memory,
        }
    }
}
