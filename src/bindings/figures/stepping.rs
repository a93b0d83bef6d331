//! Going through steps at one's own pace: on a saved page, or on the screen.

use std::cell::RefCell;
use std::rc::Rc;

use super::output::note_all;
use crate::figure::{Figure, Metrics, Steps, maths, natural_size};
use crate::game::live::Live;
use crate::game::{self, Event, Game, Requests};
use crate::render;
use crate::support::text::counted;
use crate::support::{Error, Result};
use crate::values::look::Look;
use crate::values::picture::{by_hand, picture};
use crate::values::prelude::*;

pub const TOPIC: Topic = Topic { title: "Figures", functions: FUNCTIONS, kinds: &[] };

/// A page keeps this many steps, unless the user says.
const PAGE_STEPS: usize = 2000;
/// Unless the user sets the pace, playing takes about this many seconds.
const PLAY_SECONDS: f64 = 30.0;
const KEYS: &str = "← → step, space plays, q quits";

fn seconds_per_step(count: usize, fps: Option<f64>) -> f64 {
    1.0 / fps.unwrap_or((count as f64 / PLAY_SECONDS).clamp(1.0, 10.0))
}

/// A page writes titles and captions as HTML, which has no formulas. Those that hold one are moved
/// into the picture.
fn with_formulas_drawn(mut steps: Steps) -> Steps {
    Steps::new(steps.count, move |step| {
        let figure = (steps.frame)(step)?;
        let has_formula = figure.title.iter().chain(&figure.caption).any(|text| maths::is_in(text));
        if has_formula { Figure::panels(vec![figure], None, None) } else { Ok(figure) }
    })
}

/// Hands `deliver` the HTML of a page that steps through a value.
pub(super) fn make_page(
    context: Context,
    value: &Dynamic,
    options: &Options,
    deliver: impl Fn(&str) -> Result<()>,
) -> Res<()> {
    let look = Look::read(options)?;
    let (frames, fps) =
        (options.within("frames", 1..=1_000_000)?, options.within("fps", 0.05..=50.0)?);
    let write = |panes: Vec<Steps>| {
        let count = panes.first().map_or(0, |pane| pane.count);
        let kept = frames.unwrap_or(PAGE_STEPS).min(count);
        if kept == 0 {
            bail!("there are no steps to show"; "give at least one");
        }
        let panes = panes
            .into_iter()
            .map(|pane| with_formulas_drawn(look.dress_steps(pane.thinned(kept))))
            .collect();
        let (html, last) = render::page(panes, seconds_per_step(kept, fps))?;
        deliver(&html)?;
        note_all(last.remarks());
        if frames.is_none() && kept < count {
            let (kept, count) = (counted(kept, "step"), counted(count, "step"));
            note_all([format!(
                "the page has {kept} of the {count}; the option `frames` keeps more"
            )]);
        }
        Ok(())
    };
    if by_hand(context, value, options, |value, options| value.panes(options), write)?.is_none() {
        let figure = picture(value, options)?;
        options.finish()?;
        write(vec![Steps::new(1, |_| Ok(figure.clone()))])?;
        note_all(["this value has no steps, so its page has one picture".into()]);
    }
    Ok(())
}

struct Stepper<'a> {
    /// The whole picture, and perhaps a smaller one for a terminal that has no room for it.
    pictures: RefCell<Vec<Steps<'a>>>,
    last: usize,
    seconds_per_step: f64,
}

#[derive(Default)]
struct Progress {
    step: usize,
    is_playing: bool,
    is_touched: bool,
    /// In pixels, as a terminal counts them.
    screen: Option<Point>,
    /// Where the middle of the last picture is, so that a tap can be on either side.
    middle: f64,
}

impl Game for Stepper<'_> {
    type State = Progress;
    type Error = Error;

    fn update(&self, progress: &mut Progress, event: &Event) -> Result<Requests> {
        let (back, next) = (progress.step.saturating_sub(1), (progress.step + 1).min(self.last));
        let wanted = match event {
            Event::Key { key, .. } | Event::Text { text: key, .. } => match key.as_str() {
                "left" | "up" | "pageup" | "backspace" => Some(back),
                "right" | "down" | "pagedown" | "enter" => Some(next),
                "home" => Some(0),
                "end" => Some(self.last),
                "escape" | "q" | "Q" => return Ok(Requests { quit: true, ..Requests::default() }),
                " " => {
                    progress.is_playing = !progress.is_playing;
                    if progress.step == self.last {
                        progress.step = 0;
                    }
                    None
                }
                _ => None,
            },
            Event::Touch { touches, .. } => {
                let was_touched = std::mem::replace(&mut progress.is_touched, !touches.is_empty());
                let tap = touches.first().filter(|_| !was_touched);
                tap.map(|tap| if tap.x < progress.middle { back } else { next })
            }
            Event::Tick { .. } => {
                (progress.step, progress.is_playing) = (next, next < self.last);
                None
            }
            Event::Resize { cols, rows, .. } => {
                let cell = Metrics::CELL;
                progress.screen =
                    Some(Point::new(cell.x * f64::from(*cols), cell.y * f64::from(*rows)));
                None
            }
            _ => None,
        };
        if let Some(step) = wanted {
            (progress.step, progress.is_playing) = (step, false);
        }
        Ok(Requests::default())
    }

    fn view(&self, progress: &mut Progress) -> Result<Rc<Figure>> {
        let mut figure = Figure::default();
        for picture in self.pictures.borrow_mut().iter_mut() {
            figure = (picture.frame)(progress.step)?;
            let place = format!("Step {} of {}: {KEYS}", progress.step + 1, self.last + 1);
            let caption = figure.caption.take().into_iter().chain([place]);
            figure.caption = Some(caption.collect::<Vec<_>>().join("\n"));
            let size = natural_size(&figure, Metrics::Cells)?;
            if progress.screen.is_none_or(|screen| size.x <= screen.x && size.y <= screen.y) {
                break;
            }
        }
        progress.middle = figure.view.or(figure.extent).unwrap_or_default().centre().x;
        Ok(Rc::new(figure))
    }

    fn pace(&self, progress: &mut Progress) -> Result<Option<f64>> {
        Ok(progress.is_playing.then_some(self.seconds_per_step))
    }
}

natives!(
    /// Shows a value's steps on the screen, one at a time, in a terminal or under `--web`.
    ///
    /// The arrow keys or a tap on either side go back and on, Home and End jump, the space bar
    /// plays, and q or Esc returns. It takes the options of `draw`, and `fps`.
    ///
    /// ```rhai
    /// fn demonstrate() { edit_table("kitten", "sitting").step_through(); }
    /// assert_eq(edit_table("kitten", "sitting").steps.len(), 63);
    /// ```
    fn step_through(context: Context, value: &Dynamic, options: Options) -> Res<()> {
        let host = host::current();
        if let Some(view) = host.console.page_viewer() {
            return make_page(context, value, &options, |html| {
                view(html);
                Ok(())
            });
        }
        let (look, fps) = (Look::read(&options)?, options.within("fps", 0.05..=50.0)?);
        let play = |pictures: Vec<Steps>| {
            let Some(last) = pictures.first().and_then(|steps| steps.count.checked_sub(1)) else {
                bail!("there are no steps to show"; "give at least one");
            };
            if !host.console.has_screen() || host.venue.try_borrow().is_err() {
                bail!("`step_through` needs a screen of its own, and there is none";
                    "run it in a terminal or with --web, or save a page with save(\"steps.html\")");
            }
            let pictures = pictures.into_iter().map(|steps| look.dress_steps(steps)).collect();
            let seconds_per_step = seconds_per_step(last + 1, fps);
            let stepper = Stepper { pictures: RefCell::new(pictures), last, seconds_per_step };
            let mut stage = Live::new(host.console.open_screen()?, host.clone(), None);
            game::run(&stepper, &mut Progress::default(), &mut stage)
        };
        by_hand(
            context,
            value,
            &options,
            |value, options| value.smaller_and_smaller(options),
            play,
        )?
        .ok_or_else(|| {
            expected("an array or a value with steps", value).at("`value` of step_through").into()
        })
    }
);
