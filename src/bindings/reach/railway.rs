use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use crate::algo::reach::census::census;
use crate::algo::reach::railway::{End, Railway, opposite};
use crate::algo::reach::track::Track;
use crate::algo::reach::verdict::{self, Flaw};
use crate::figure::Figure;
use crate::formats::railway as format;
use crate::pictures::reach::track::TrackPicture;
use crate::support::text::{abridged, counted, shorten};
use crate::support::{Result, stop};
use crate::values::prelude::*;

pub const TOPIC: Topic =
    Topic { title: "Railways", functions: FUNCTIONS, kinds: &[Kind::of::<RailLayout>()] };

pub struct RailLayout {
    pub railway: Railway,
    /// The track last drawn and its seed, so that a game can redraw it on every tick.
    track: RefCell<Option<(u64, Rc<Track>)>>,
    /// The layout that this was rewired from, whose switches keep their places.
    origin: Option<Rc<RailLayout>>,
}

impl From<Railway> for RailLayout {
    fn from(railway: Railway) -> Self {
        Self { railway, track: RefCell::default(), origin: None }
    }
}

/// A layout's track, and how to draw it.
pub struct Scenery<'a> {
    railway: &'a Railway,
    track: Rc<Track>,
    rails: bool,
}

impl Scenery<'_> {
    pub fn picture(&self) -> TrackPicture<'_> {
        TrackPicture { railway: self.railway, track: &self.track, rails: self.rails }
    }
}

impl RailLayout {
    pub fn point(&self, name: &Dynamic) -> Result<End> {
        format::find_point(&self.railway, &Text::from_value(name)?)
    }

    pub fn names(&self, points: impl IntoIterator<Item = End>) -> Res<Vec<String>> {
        Ok(stop::collect(points.into_iter().map(|point| self.railway.name(point)))?)
    }

    /// Reads the options that every picture of track has.
    pub fn scenery(&self, options: &Options) -> Result<Scenery<'_>> {
        let (rails, seed) = (options.or("rails", true)?, options.or("seed", 0_i64)? as u64);
        Ok(Scenery { railway: &self.railway, track: self.track(seed)?, rails })
    }

    fn track(&self, seed: u64) -> Result<Rc<Track>> {
        let track = match (self.track.take(), &self.origin) {
            (Some((used, track)), _) if used == seed => track,
            (_, Some(origin)) => Rc::new(origin.track(seed)?.rewired(
                &origin.railway,
                &self.railway,
                stop::watch(),
            )?),
            (_, None) => Rc::new(Track::new(&self.railway, seed, stop::watch())?),
        };
        self.track.replace(Some((seed, track.clone())));
        Ok(track)
    }

    fn written(&self, most_switches: usize) -> String {
        let switches = self.railway.switches();
        abridged(switches.len(), most_switches, |i| {
            format::switch_text(&self.railway, &switches[i])
        })
        .join(" / ")
    }
}

impl Object for RailLayout {
    const NAME: &str = "railway";

    fn summary(&self) -> String {
        format!("<railway {}>", shorten(&self.written(12), 100))
    }

    fn describe(&self) -> String {
        const MOST_SHOWN: usize = 100;
        match self.railway.switches().len() {
            ..=MOST_SHOWN => self.written(MOST_SHOWN),
            switches => format!("{} ({})", self.written(20), counted(switches, "switch")),
        }
    }

    fn drawable(&self) -> Option<&dyn Drawable> {
        Some(self)
    }
}

impl Drawable for RailLayout {
    fn figure(&self, options: &Options) -> Res<Figure> {
        let shows_verdict = options.or("verdict", true)?;
        let scenery = self.scenery(options)?;
        if !shows_verdict {
            return Ok(scenery.picture().plain());
        }
        let (figure, caption) = match verdict::flaw(&self.railway, stop::watch())? {
            Some(flaw) => (
                scenery.picture().with_flaw(&flaw),
                format!("Not APR: {}.", flaw.in_words(&self.railway)),
            ),
            None => (
                scenery.picture().plain(),
                "APR: every point can be reached from every point.".into(),
            ),
        };
        Ok(Figure { caption: Some(caption), ..figure })
    }
}

natives!(
    /// A layout of switches, from text or from an array like its own `.switches`.
    ///
    /// A switch is three segment ends, stem first; switches go one to a line or between slashes.
    /// The point `A1` is a train that entered segment A at its end 1. A layout draws as track with
    /// its trap in red, unless `verdict` is false. `rails: false` draws single lines, for a
    /// terminal, and another `seed` gives another arrangement.
    ///
    /// ```rhai
    /// let oval = railway("C1 A1 B1 / A2 B2 C2");
    /// assert_eq(oval.switches, [["C1", "A1", "B1"], ["A2", "B2", "C2"]]);
    /// assert_eq(railway(oval.switches), oval);
    /// ```
    fn railway(text_or_switches: &Dynamic) -> Res<RailLayout> {
        let Ok(switches) = List::of(text_or_switches) else {
            let misfit = |_| expected("text or an array of switches", text_or_switches);
            let text = Text::from_value(text_or_switches).map_err(misfit)?;
            return Ok(format::parse(&text)?.into());
        };
        let text = |switch: &Dynamic| match switch.is_array() {
            true => Vec::<String>::from_value(switch).map(|ends| ends.join(" ")),
            false => String::from_value(switch),
        };
        Ok(format::from_items(switches.iter().map(text))?.into())
    }

    /// The layout in a text file, or the one called `name` in a YAML file of several.
    ///
    /// ```rhai
    /// write_text("dumbbell.txt", "a1, b1, b2  # the left loop\na2, c1, c2\n");
    /// assert(read_railway("dumbbell.txt").is_apr());
    /// ```
    fn read_railway(path: PathBuf, name: Option<String>) -> Res<RailLayout> {
        Ok(format::read(&*host::files(), &path, name.as_deref())?.into())
    }

    /// Every layout in a file, as a map from its name. A text file holds one, named after the file.
    ///
    /// ```rhai
    /// let text = "oval: C1 A1 B1 / A2 B2 C2\ndumbbell:\n  - A1 B1 B2\n  - A2 C1 C2\n";
    /// write_text("club.yaml", text);
    /// assert_eq(read_railways("club.yaml").keys(), ["dumbbell", "oval"]);
    /// ```
    fn read_railways(path: PathBuf) -> Res<Map> {
        let layouts = format::read_all(&*host::files(), &path)?.into_iter();
        Ok(layouts
            .map(|(name, railway)| (name.into(), RailLayout::from(railway).into_value()))
            .collect())
    }

    /// Every connected layout with no dead end, for up to 10 switches, ignoring names and which
    /// branch is left.
    ///
    /// ```rhai
    /// let census = railways(4);
    /// assert_eq([census.len, census.count(|layout| layout.is_apr())], [54, 10]);
    /// ```
    fn railways(switches: usize) -> Res<Array> {
        Ok(stop::collect(
            census(switches, stop::watch())?
                .into_iter()
                .map(|found| RailLayout::from(found).into_value()),
        )?)
    }

    /// A connected layout whose ends are joined at random. An odd number of switches leaves one
    /// dead end.
    ///
    /// ```rhai
    /// assert_eq(random_railway(16).points.len, 48);
    /// ```
    fn random_railway(switches: usize) -> Res<RailLayout> {
        if switches == 0 {
            bail!("a layout needs at least one switch"; "try random_railway(4)");
        }
        Ok(host::current()
            .random
            .with(|generator| Railway::random(switches, generator, stop::watch()))?
            .into())
    }

    /// The layout with two ends exchanged. In its picture the switches stay in their places.
    ///
    /// ```rhai
    /// let changed = railway("A1 B1 C1 / A2 B2 C2").rewired("C1", "B2");
    /// assert_eq(changed, railway("A1 B1 B2 / A2 C1 C2"));
    /// ```
    fn rewired(layout: Rc<RailLayout>, end: &Dynamic, other: &Dynamic) -> Res<RailLayout> {
        let (a, b) = (layout.point(end)?, layout.point(other)?);
        let exchanged = |end: End| {
            if end == a {
                b
            } else if end == b {
                a
            } else {
                end
            }
        };
        let switches = layout.railway.switches().iter();
        let texts =
            switches.map(|ends| Ok(format::switch_text(&layout.railway, &ends.map(exchanged))));
        let railway = format::from_items(texts)?;
        let origin = layout.origin.clone().or(Some(layout));
        Ok(RailLayout { origin, ..railway.into() })
    }

    /// Where a train is in the layout's picture, when it has entered a segment at `end` and gone a
    /// `share` of its length, from 0 to 1. Give the picture's `seed`, if it has one.
    ///
    /// ```rhai
    /// let oval = railway("C1 A1 B1 / A2 B2 C2");
    /// let fig = draw(oval);
    /// fig.dot(oval.along("A1", 0.25), #{colour: "orange", radius: 8});
    /// assert(distance(oval.along("A1", 0.25), oval.along("A2", 0.75)) < 1e-9);
    /// ```
    fn along(layout: Rc<RailLayout>, end: &Dynamic, share: f64, options: Options) -> Res<Point> {
        let (end, seed) = (layout.point(end)?, options.or("seed", 0_i64)?);
        options.finish()?;
        if !(0.0..=1.0).contains(&share) {
            bail!("a share of a segment cannot be {share}"; "give a number from 0 to 1");
        }
        let track = layout.track(seed as u64)?;
        Ok(track.at(end, share * track.length(end)).0)
    }

    /// Whether all points are reachable, from every point.
    ///
    /// ```rhai
    /// assert(railway("A1 B1 B2 / A2 C1 C2").is_apr());
    /// assert(!railway("C1 A1 B1 / A2 B2 C2").is_apr());
    /// ```
    fn is_apr(layout: Rc<RailLayout>) -> Res<bool> {
        Ok(verdict::is_apr(&layout.railway, stop::watch())?)
    }

    /// Why the layout is not APR, in words, or `()` if it is.
    #[script = ".reason"]
    fn reason(layout: Rc<RailLayout>) -> Res<Option<String>> {
        Ok(verdict::flaw(&layout.railway, stop::watch())?
            .map(|flaw| flaw.in_words(&layout.railway)))
    }

    /// The points that `.reason` speaks of, which a train cannot leave: a trap, or the ways to dead
    /// ends.
    #[script = ".trap"]
    fn trap(layout: Rc<RailLayout>) -> Res<Vec<String>> {
        match verdict::flaw(&layout.railway, stop::watch())? {
            Some(Flaw::Trap { points, .. }) => layout.names(points),
            Some(Flaw::DeadEnds(ends)) => layout.names(ends.into_iter().map(opposite)),
            Some(Flaw::Pieces { .. }) | None => Ok(Vec::new()),
        }
    }

    /// Each switch as `[stem, branch, branch]`.
    #[script = ".switches"]
    fn switches(layout: Rc<RailLayout>) -> Res<Vec<Vec<String>>> {
        layout.railway.switches().iter().map(|&switch| layout.names(switch)).collect()
    }

    /// The points in the table's order: A1, A2, B1 and so on.
    #[script = ".points"]
    fn points(layout: Rc<RailLayout>) -> Res<Vec<String>> {
        layout.names(layout.railway.points())
    }

    /// The whole layout as `railway` reads it, one switch a line.
    #[script = ".text"]
    fn text(layout: Rc<RailLayout>) -> Res<String> {
        switches(layout).map(|switches| switches.iter().map(|ends| ends.join(" ") + "\n").collect())
    }

    /// Whether two layouts have the same switches, with the same names and in the same order.
    #[script = "=="]
    fn equals(layout: Rc<RailLayout>, other: &Dynamic) -> Res<bool> {
        let Ok(other) = Rc::<RailLayout>::from_value(other) else { return Ok(false) };
        let (own, other) = (&layout.railway, &other.railway);
        let same_name = |segment| own.segment_name(segment) == other.segment_name(segment);
        Ok(own.switches() == other.switches() && (0..own.segment_count()).all(same_name))
    }
);
