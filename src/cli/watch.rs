//! `--watch`: run again whenever a file that the last run read has changed.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use crate::figure::{Align, Colour, Figure, Style, Text};
use crate::interpreter::Report;
use crate::screen::live::web;
use crate::support::stop::{self, Reason};
use crate::support::{Point, Rect, output, touched};

/// Polling sees every way that editors save, on every kind of drive.
const POLL: Duration = Duration::from_millis(50);

/// A change counts once it has been seen twice, which gives an editor time to finish writing.
fn edited() -> bool {
    touched::any_changed() && {
        thread::sleep(POLL);
        touched::any_changed()
    }
}

pub fn repeat(mut run: impl FnMut() -> Result<(), Report>) -> i32 {
    loop {
        touched::forget();
        let running = AtomicBool::new(true);
        let outcome = thread::scope(|scope| {
            scope.spawn(|| {
                while running.load(Relaxed) {
                    if edited() {
                        stop::request(Reason::Edited);
                    }
                    thread::sleep(POLL);
                }
            });
            let outcome = run();
            running.store(false, Relaxed);
            outcome
        });
        stop::clear();
        if let Err(report) = outcome {
            report.print();
            show_on_page(&report);
            if report.exit_status() != 1 {
                return report.exit_status();
            }
        }
        if !touched::any_changed() {
            output::notice("Watching for changes. Ctrl-C ends.");
        }
        while !edited() {
            thread::sleep(POLL);
        }
    }
}

/// Whoever is editing may be looking at the page, and not at the terminal.
fn show_on_page(report: &Report) {
    if let Some(page) = web::page().filter(|_| report.stopped != Some(Reason::Edited)) {
        let mut figure = Figure::diagram(1.0);
        figure.include(Rect::new(Point::new(-20.0, -240.0), Point::new(860.0, 240.0)));
        figure.add(
            Text::new(Point::ZERO, report.in_brief()).aligned(Align::Left),
            Style::coloured(Colour::RED),
        );
        // The terminal has the report in any case.
        let _ = page.post(&figure);
    }
}
