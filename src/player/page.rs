//! What the worker's JavaScript offers.

use std::any::Any;
use std::time::Duration;

use wasm_bindgen::prelude::wasm_bindgen;

use crate::host::Clock;
use crate::support::Watch;

#[wasm_bindgen(js_namespace = page)]
extern "C" {
    /// Tells the page something, of a kind that `runner.js` knows.
    pub fn post(kind: &str, text: &str);

    #[wasm_bindgen(js_name = postFile)]
    pub fn post_file(path: &str, bytes: &[u8]);

    /// The local date, as in `2031-04-09`.
    fn today() -> String;
}

#[wasm_bindgen(js_namespace = performance)]
extern "C" {
    /// In milliseconds.
    fn now() -> f64;
}

pub struct PageClock;

impl Clock for PageClock {
    fn now(&self) -> Duration {
        Duration::from_secs_f64(now() / 1000.0)
    }

    fn today(&self) -> String {
        today()
    }

    /// A worker cannot sleep, so its caller just looks at the clock again.
    fn pause(&self, _: Duration) {}

    /// A page sets no time limit. It has a Stop button.
    fn set_alarm(&self, _: Duration, _: &'static Watch) -> Box<dyn Any> {
        Box::new(())
    }
}
