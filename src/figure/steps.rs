//! Sequences of figures, and how they come to share a view.

use std::sync::Arc;

use super::resolve::Page;
use super::{Figure, Metrics, Plan, panels};
use crate::support::{Point, Rect, Result, stop};

/// The frames of a process. They are asked for in rising order, perhaps with gaps and in several
/// passes.
pub struct Steps<'a> {
    pub count: usize,
    pub frame: Box<dyn FnMut(usize) -> Result<Figure> + 'a>,
}

impl<'a> Steps<'a> {
    pub fn new(count: usize, frame: impl FnMut(usize) -> Result<Figure> + 'a) -> Self {
        Self { count, frame: Box::new(frame) }
    }

    /// At most `most` frames, evenly spread and always with the last.
    pub fn thinned(mut self, most: usize) -> Self {
        if self.count <= most {
            return self;
        }
        let last = self.count - 1;
        Self::new(most, move |i| {
            (self.frame)(if i + 1 == most { last } else { i * last / (most - 1) })
        })
    }

    /// Every frame, if they are few enough for panels.
    pub fn all(self) -> Result<Vec<Figure>> {
        panels::check_count(self.count)?;
        let mut frame = self.frame;
        (0..self.count).map(|i| stop::check().and_then(|()| frame(i))).collect()
    }

    /// Every frame, with one view and one scale if they are alike.
    pub fn side_by_side(self) -> Result<Vec<Figure>> {
        let mut frames = self.all()?;
        if frames.array_windows().all(|[a, b]| are_alike(a, b)) {
            let mut shared = Plan::default();
            for frame in &frames {
                let Plan { bounds, overhang, .. } =
                    Page::new(frame, None, Metrics::Font, true)?.plan;
                shared = shared.union(&Plan { bounds, overhang, ..Plan::default() });
            }
            let shared = Arc::new(shared);
            for frame in &mut frames {
                frame.shared = Some(shared.clone());
            }
        }
        Ok(frames)
    }

    /// The same frames on one page. If they are alike they also share a view, and each label is
    /// held where the last frame wants it.
    pub fn steadied(mut self) -> Result<Self> {
        let (mut plan, mut largest, mut alike) = (Plan::default(), Point::ZERO, true);
        let mut last = Figure::default();
        for i in 0..self.count {
            stop::check()?;
            let frame = (self.frame)(i)?;
            let page = Page::new(&frame, frame.size, Metrics::Font, false)?;
            plan = plan.union(&page.plan);
            largest = Rect::new(largest, frame.size.unwrap_or(page.size)).max;
            alike &= i == 0 || are_alike(&last, &frame);
            last = frame;
        }
        let (shared, size) = if alike {
            last.shared = Some(Arc::new(plan.clone()));
            let (scene, slots) =
                Page::new(&last, last.size, Metrics::Font, false)?.paint(last.theme)?;
            (
                Some(Arc::new(Plan { slots: Some(Arc::new(slots)), ..plan })),
                last.size.unwrap_or(scene.size),
            )
        } else {
            (None, largest)
        };
        let (size, scale) = (Some(size), last.scale.or(Some(1.0)));
        Ok(Self::new(self.count, move |i| {
            Ok(Figure { shared: shared.clone(), size, scale, ..(self.frame)(i)? })
        }))
    }
}

/// Whether their coordinates can mean the same, as those of a table and a chart cannot.
fn are_alike(a: &Figure, b: &Figure) -> bool {
    let kind = |figure: &Figure| {
        (figure.unit, figure.stretch, figure.view.is_some(), figure.axes.is_some(), figure.log())
    };
    kind(a) == kind(b)
}
