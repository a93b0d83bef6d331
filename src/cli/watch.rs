//! `--watch`: run again whenever a file that the last run read has changed.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use crate::figure::{Align, Colour, Figure, Style, Text};
use crate::interpreter::Report;
use crate::screen::live::web::Page;
use crate::support::stop::Reason;
use crate::support::{Point, Rect};
use crate::system::reports::FAILED;
use crate::system::{Disk, WATCH, output};

/// Polling sees every way that editors save, on every kind of drive.
const POLL: Duration = Duration::from_millis(50);

/// A change counts once it has been seen twice, which gives an editor time to finish writing.
fn edited(disk: &Disk) -> bool {
    disk.any_changed() && {
        thread::sleep(POLL);
        disk.any_changed()
    }
}

pub fn repeat(
    disk: &Disk,
    page: Option<&Page>,
    mut run: impl FnMut() -> Result<(), Report>,
) -> i32 {
    loop {
        disk.forget_reads();
        let running = AtomicBool::new(true);
        let outcome = thread::scope(|scope| {
            scope.spawn(|| {
                while running.load(Relaxed) {
                    if edited(disk) {
                        WATCH.request_stop(Reason::Edited);
                    }
                    thread::sleep(POLL);
                }
            });
            let outcome = run();
            running.store(false, Relaxed);
            outcome
        });
        let has_failed = outcome.as_ref().is_err_and(|why| why.stopped != Some(Reason::Edited));
        if let Err(report) = outcome {
            report.print();
            show_on_page(page, &report);
            if report.is_final() || report.exit_status() != FAILED {
                return report.exit_status();
            }
        }
        if !disk.any_changed() {
            output::notice("Watching for changes. Ctrl-C ends.");
        }
        while !edited(disk) {
            thread::sleep(POLL);
        }
        if let Some(page) = page.filter(|_| has_failed) {
            page.clear();
        }
    }
}

/// Whoever is editing may be looking at the page, and not at the terminal.
fn show_on_page(page: Option<&Page>, report: &Report) {
    if let Some(page) = page.filter(|_| report.stopped != Some(Reason::Edited)) {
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
