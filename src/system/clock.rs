use std::any::Any;
use std::sync::LazyLock;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::host::Clock;
use crate::support::Watch;
use crate::support::stop::Reason;

pub struct SystemClock;

impl Clock for SystemClock {
    fn now(&self) -> Duration {
        static FIRST_READING: LazyLock<Instant> = LazyLock::new(Instant::now);
        FIRST_READING.elapsed()
    }

    fn today(&self) -> String {
        jiff::ZonedDateTime::now().date().to_string()
    }

    fn pause(&self, duration: Duration) {
        thread::sleep(duration);
    }

    fn set_alarm(&self, after: Duration, watch: &'static Watch) -> Box<dyn Any> {
        let (cancel, cancelled) = channel();
        let timer = thread::spawn(move || {
            if cancelled.recv_timeout(after) == Err(RecvTimeoutError::Timeout) {
                watch.request_stop(Reason::TimedOut);
            }
        });
        Box::new(Alarm { cancel, timer: Some(timer) })
    }
}

struct Alarm {
    cancel: Sender<()>,
    timer: Option<JoinHandle<()>>,
}

impl Drop for Alarm {
    /// Waits for the timer, which could otherwise stop the next piece of work.
    fn drop(&mut self) {
        let _ = self.cancel.send(());
        if let Some(timer) = self.timer.take() {
            let _ = timer.join();
        }
    }
}
