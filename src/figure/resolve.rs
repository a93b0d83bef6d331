//! From a figure to a scene.

use super::labels::{self, Slots};
use super::limits::{check_dashes, check_length};
use super::painter::Painter;
use super::paper::too_large;
use super::surround::Surround;
use super::{Figure, Mark, Metrics, Plan, Scene, Shape, Theme, Transform, clip};
use crate::bail;
use crate::support::{Point, Rect, Result, stop};

/// The least room for a picture. On a page that leaves less, the text shrinks too.
const LEAST_ROOM: Point = Point::new(140.0, 100.0);
const LONGEST_SIDE: f64 = 1e6;
/// A page whose labels are crowded grows by this much, at most so many times.
const GROWTH: f64 = 1.2;
const MOST_GROWTHS: usize = 3;
/// A page of more pixels than this, or with a longer side, is not doubled.
const HUGE_AREA: f64 = 6e6;
const HUGE_SIDE: f64 = 8e3;
/// Keeps rounding from clipping what lies on the very edge.
const CLIP_SLACK: f64 = 0.01;
/// How far labels may run into the margin, and an inset's marks past the clip.
const LABEL_OVERRUN: f64 = 8.0;
const INSET_OVERRUN: f64 = 16.0;
/// Pages are rounded up to whole pixels, so one may pass its room by this much.
const ROUNDING: f64 = 1.0;

/// Lays a figure out in `size` pixels, or else at its natural size, on its paper if it has any.
pub fn resolve(figure: &Figure, size: Option<Point>, metrics: Metrics) -> Result<Scene> {
    match figure.paper {
        Some(paper) if metrics.can_zoom() => paper.hold(figure, size, metrics),
        _ => cropped(figure, size, metrics),
    }
}

pub(super) fn cropped(figure: &Figure, size: Option<Point>, metrics: Metrics) -> Result<Scene> {
    let mut page = Page::new(figure, size, metrics, false)?;
    let mut scene = page.paint(figure.theme)?.0;
    // When only a few labels are crowded out, a little more room is likely to fit them.
    let can_grow =
        size.is_none() && figure.unit.is_none() && figure.view.is_none() && figure.axes.is_none();
    for _ in 0..MOST_GROWTHS {
        let left_out = scene.labels_left_out;
        if !can_grow || left_out == 0 || 4 * left_out >= scene.texts().count() {
            break;
        }
        page.size = Point::new((page.size.x * GROWTH).round(), (page.size.y * GROWTH).round());
        scene = page.paint(figure.theme)?.0;
    }
    Ok(scene)
}

pub fn natural_size(figure: &Figure, metrics: Metrics) -> Result<Point> {
    Ok(Page::new(figure, None, metrics, false)?.size)
}

/// The size at which a figure lies within some room: its own, or less if it must.
pub(super) fn shrunk_to(
    room: Point,
    figure: &Figure,
    metrics: Metrics,
    is_inset: bool,
) -> Result<Point> {
    let page = Page::new(figure, None, metrics, is_inset)?;
    if figure.has_real_size {
        return page.surround.real_page(&page.plan, room);
    }
    let size = if is_inset { page.panel_size() } else { page.size };
    Ok(size * (room.x / size.x).min(room.y / size.y).min(1.0))
}

impl Surround<'_> {
    /// The page of a figure that cannot shrink, though its words can be wrapped.
    fn real_page(&self, plan: &Plan, room: Point) -> Result<Point> {
        let natural = self.page_for(plan, plan.room(self.figure));
        let fits = |page: Point| page.x <= room.x + ROUNDING && page.y <= room.y + ROUNDING;
        let wrapped = self.page_within(plan, plan.room(self.figure), room.x);
        [natural, wrapped].into_iter().find(|&page| fits(page)).ok_or(too_large(wrapped, room))
    }
}

impl Figure {
    /// How many pixels of an image stand for one of the page: two, unless a size was asked for or
    /// the page is huge.
    pub fn pixel_scale(&self, page: Point) -> f64 {
        let is_huge = page.x * page.y > HUGE_AREA || page.x.max(page.y) > HUGE_SIDE;
        let is_in_pixels = self.size.is_some() && !self.has_real_size && self.paper.is_none();
        self.scale.unwrap_or(if is_in_pixels || is_huge { 1.0 } else { 2.0 })
    }

    pub(super) fn log(&self) -> [bool; 2] {
        self.axes.as_ref().map_or([false; 2], |axes| [axes.x.log, axes.y.log])
    }
}

pub(super) struct Page<'a> {
    pub surround: Surround<'a>,
    pub plan: Plan,
    /// Before the zoom.
    pub size: Point,
    zoom: f64,
    wanted: Option<Point>,
}

impl<'a> Page<'a> {
    pub fn new(
        figure: &'a Figure,
        wanted: Option<Point>,
        metrics: Metrics,
        is_inset: bool,
    ) -> Result<Self> {
        check_length("the title", figure.title.as_deref().unwrap_or_default())?;
        check_length("the caption", figure.caption.as_deref().unwrap_or_default())?;
        let metrics = metrics.in_typeface(figure.typeface);
        let surround = Surround { figure, metrics, is_inset };
        let mut plan = Plan::of(figure, wanted.filter(|_| !metrics.can_zoom()), &surround)?;
        let natural = surround.page_for(&plan, plan.room(figure));
        let (size, zoom) = match wanted {
            None => (natural, 1.0),
            Some(wanted) if !metrics.can_zoom() => (wanted, 1.0),
            Some(wanted) if figure.has_real_size => {
                surround.real_page(&plan, wanted)?;
                plan = Plan::of(figure, Some(wanted), &surround)?;
                (wanted, 1.0)
            }
            Some(wanted) => {
                let fit = |page: Point| (wanted.x / page.x).min(wanted.y / page.y);
                let least = surround.page_for(
                    &Plan { width: 0.0, ..plan.clone() },
                    LEAST_ROOM + plan.overhang.size(),
                );
                let zoom = match fit(natural) {
                    zoom @ ..1.0 if figure.unit.is_some() => {
                        zoom.max(fit(surround.page_within(&plan, plan.room(figure), wanted.x)))
                    }
                    zoom if figure.unit.is_some() => zoom,
                    ..1.0 => fit(least).min(1.0),
                    // Half of the extra space goes to fitting more labels.
                    zoom if plan.label_area > 0.0 => zoom.sqrt(),
                    zoom => zoom,
                };
                let zoom = if is_inset { zoom.min(1.0) } else { zoom };
                if wanted / zoom != natural {
                    plan = Plan::of(figure, Some(wanted / zoom), &surround)?;
                }
                (wanted / zoom, zoom)
            }
        };
        stop::check()?;
        if size.x.max(size.y) > LONGEST_SIDE {
            let Point { x, y } = size;
            bail!("the figure would be {x:.0} by {y:.0} pixels, \
                and the most is {LONGEST_SIDE} a side";
                "draw less, or use shorter text");
        }
        Ok(Self { surround, plan, size, zoom, wanted })
    }

    fn transform(&self, room: Rect) -> Transform {
        let Surround { figure, metrics, .. } = self.surround;
        let mut transform = Transform {
            log: figure.log(),
            anchor: self.plan.bounds.unwrap_or_default().centre(),
            pixel: room.centre() - self.plan.overhang.centre(),
            scale: self.plan.scale(figure, room.size(), metrics),
        };
        if let Some(cell) = metrics.text_grid()
            && figure.unit.is_some()
        {
            // A view starts on a cell. Otherwise the origin goes in the middle of a row, and with
            // it a table's text.
            let corner = match figure.view {
                Some(view) => transform.area(view).min,
                None => transform.to_pixel(Point::ZERO) - Point::new(0.0, cell.y / 2.0),
            };
            transform.pixel += metrics.snap(Rect::new(corner, corner)).min - corner;
        }
        transform
    }

    pub fn paint(&self, theme: Theme) -> Result<(Scene, Slots)> {
        let Surround { figure, metrics, .. } = self.surround;
        let page = Rect::new(Point::ZERO, self.size);
        let room = self.surround.inside(&self.plan, self.size);
        let transform = self.transform(room);
        let bounds = self.plan.bounds.unwrap_or_default();
        let picture =
            Rect::new(transform.logged_to_pixel(bounds.min), transform.logged_to_pixel(bounds.max));
        let scene = Scene {
            size: self.size,
            theme,
            is_transparent: figure.is_transparent,
            has_real_size: figure.has_real_size,
            transform,
            notes: figure.notes.clone(),
            ..Scene::default()
        };
        let mut painter = Painter { scene, metrics, clip: page, dashes: 0 };
        if let Some(axes) = &figure.axes {
            axes.paint(&mut painter, bounds, room)?;
        }
        let first_mark = painter.scene.marks.len();
        painter.clip = match (figure.view, &figure.axes) {
            (_, Some(_)) => room.grown(CLIP_SLACK),
            (Some(_), _) => picture.grown(CLIP_SLACK),
            _ => page,
        };
        let mut labels = Vec::new();
        for item in figure.shown() {
            stop::check()?;
            let (marks, targets) = (painter.scene.marks.len(), painter.scene.targets.len());
            match &item.shape {
                Shape::Label(label) => labels.push((label, &item.style)),
                Shape::Inset { area, figure } => {
                    Self::inset(&mut painter, transform.area(*area), figure)?
                }
                shape @ (Shape::Text(_) | Shape::Dot { .. }) => painter.shape(shape, &item.style),
                shape => painter.shape(shape, &item.style.themed(theme)),
            }
            check_dashes(painter.dashes)?;
            if let Some(id) = &item.id
                && let Some(area) =
                    painter.scene.marks[marks..].iter().map(Mark::bounds).reduce(Rect::union)
            {
                painter.scene.targets.insert(targets, (id.clone(), area));
            }
        }
        if figure.view.is_none() && figure.axes.is_none() {
            painter.clip = clip::rect(room.grown(LABEL_OVERRUN), page).unwrap_or(page);
        }
        let slots = labels::place(&mut painter, &labels, first_mark, self.plan.slots.as_deref())?;
        painter.clip = page;
        self.surround.paint(&mut painter, &self.plan, picture);
        if self.zoom != 1.0 {
            painter.scene.place(self.zoom, Point::ZERO);
        }
        painter.scene.size = self.wanted.unwrap_or(self.size);
        // Measuring and clipping give up when the work is called off, and leave the scene
        // unfinished.
        stop::check()?;
        Ok((painter.scene, slots))
    }

    fn inset(painter: &mut Painter, area: Rect, figure: &Figure) -> Result<()> {
        if !area.overlaps(painter.clip) || area.size().x.min(area.size().y) < 1.0 {
            return Ok(());
        }
        let page = Page::new(figure, Some(area.size()), painter.metrics, true)?;
        let (mut inner, _) = page.paint(painter.scene.theme)?;
        inner.place(1.0, painter.metrics.snap(area).min);
        let visible = painter.clip.grown(INSET_OVERRUN);
        painter
            .scene
            .marks
            .extend(inner.marks.into_iter().filter(|mark| visible.encloses(mark.bounds())));
        painter.scene.targets.extend(inner.targets);
        painter.scene.notes.extend(inner.notes);
        painter.scene.labels_left_out += inner.labels_left_out;
        Ok(())
    }
}
