use crate::algo::construction::{Construction, Id, Rule};
use crate::algo::geometry::Shape;
use crate::support::Result;
use crate::support::stop;
use crate::values::prelude::*;

pub const TOPIC: Topic =
    Topic { title: "Straightedge and compass", functions: FUNCTIONS, kinds: &[] };

/// What to call a new step. `()` leaves it the next free letter.
struct Name(Option<Text>);

impl FromValue for Name {
    fn from_value(value: &Dynamic) -> Result<Self> {
        Ok(Self(if value.is_unit() { None } else { Some(Text::from_value(value)?) }))
    }
}

fn find(c: &Construction, name: &str, wanted: &str, fits: fn(&Shape) -> bool) -> Result<Id> {
    let id = c.find(name)?;
    if !fits(&c.steps[id].shape) {
        let fitting: Vec<&str> = c
            .steps
            .iter()
            .filter(|step| fits(&step.shape))
            .map(|step| step.name.as_str())
            .take(30)
            .collect();
        let fitting = if fitting.is_empty() { "none yet".into() } else { fitting.join(", ") };
        bail!("`{name}` is not {wanted}"; "these are: {fitting}");
    }
    Ok(id)
}

fn point(c: &Construction, name: &str) -> Result<Id> {
    find(c, name, "a point", Shape::is_point)
}

fn curve(c: &Construction, name: &str) -> Result<Id> {
    find(c, name, "a line or a circle", |shape| !shape.is_point())
}

fn straight(c: &Construction, name: &str) -> Result<Id> {
    find(c, name, "a line, a ray or a segment", |shape| shape.straight().is_some())
}

/// Adds steps and names them, or on an error changes nothing.
fn add_all(
    mut construction: Mut<Construction>,
    names: Vec<Name>,
    steps: impl FnOnce(&mut Construction) -> Result<Vec<Id>>,
) -> Res<()> {
    let mut c = construction.clone();
    for (id, name) in steps(&mut c)?.into_iter().zip(names) {
        let Name(Some(name)) = name else { continue };
        if c.steps[id].is_chosen {
            bail!(
                "that {} is there already", c.steps[id].shape.kind();
                "it is called `{}`", c.steps[id].name
            );
        }
        c.rename(id, &name)?;
    }
    *construction = c;
    Ok(())
}

fn add(
    construction: Mut<Construction>,
    name: Name,
    step: impl FnOnce(&mut Construction) -> Result<Id>,
) -> Res<()> {
    add_all(construction, vec![name], |c| Ok(vec![step(c)?]))
}

natives!(
    /// Draws the line through two points of a construction, as one move.
    ///
    /// Every step is given a name first, or `()` for the next free letter, and refers to others by
    /// theirs.
    ///
    /// ```rhai
    /// let c = construction(#{A: [0, 0], B: [4, 0]});
    /// c.line("m", "A", "B");
    /// assert_eq(c["m"], line([0, 0], [4, 0]));
    /// ```
    fn line(construction: Mut<Construction>, name: Name, a: Text, b: Text) -> Res<()> {
        add(construction, name, |c| c.draw(Rule::Line(point(c, &a)?, point(c, &b)?)))
    }

    /// Draws the circle about one point of a construction through another, as one move.
    ///
    /// With a marked ruler, the radius may be a number.
    ///
    /// ```rhai
    /// let c = construction(#{A: [0, 0], B: [4, 0]});
    /// c.circle("k", "A", "B");
    /// assert_eq(c["k"].radius, 4);
    /// ```
    fn circle(
        construction: Mut<Construction>,
        name: Name,
        centre: Text,
        through: &Dynamic,
    ) -> Res<()> {
        add(construction, name, |c| {
            let centre = point(c, &centre)?;
            c.draw(match f64::from_value(through) {
                Ok(radius) => Rule::Measured { centre, radius },
                Err(_) => Rule::Circle { centre, through: point(c, &Text::from_value(through)?)? },
            })
        })
    }

    /// Marks where two lines or circles of a construction meet, at no cost.
    ///
    /// Two names take both crossings, in the order of `intersect`. One name takes the first that is
    /// not yet a point, or the one nearest to `near`.
    ///
    /// ```rhai
    /// let c = construction(#{A: [0, 0], B: [4, 0]});
    /// c.circle("a", "A", "B");
    /// c.circle("b", "B", "A");
    /// c.meet(["C", "D"], "a", "b");
    /// assert(c["C"].y > 0 && c["D"].y < 0);
    /// ```
    fn meet(
        construction: Mut<Construction>,
        names: OneOrMore<Name>,
        a: Text,
        b: Text,
        near: Option<Point>,
    ) -> Res<()> {
        let OneOrMore(names) = names;
        let count = names.len();
        if !(1..=2).contains(&count) {
            bail!(
                "there are {count} names, for at most two crossings";
                "give one name, or two in an array"
            );
        }
        add_all(construction, names, |c| c.meet([curve(c, &a)?, curve(c, &b)?], count, near))
    }

    /// Adds an arbitrary point to a construction, at no cost: at a place, or on a line or circle
    /// near that place.
    ///
    /// The checker moves it about, so nothing may depend on just where it is.
    ///
    /// ```rhai
    /// let c = construction(#{k: circle([0, 0], 2)});
    /// c.pick("P", [9, 0], "k");
    /// assert_eq(c["P"], point(2, 0));
    /// ```
    fn pick(
        construction: Mut<Construction>,
        name: Name,
        place: Point,
        on: Option<Text>,
    ) -> Res<()> {
        add(construction, name, |c| c.pick(place, on.map(|on| curve(c, &on)).transpose()?))
    }

    /// Draws the circle about a point whose radius is the distance between two others.
    ///
    /// This is one move with a rigid compass. With a collapsing one it is spelled out in five.
    ///
    /// ```rhai
    /// let c = construction(#{A: [0, 0], B: [3, 4], C: [9, 1]});
    /// c.compass("k", "C", "A", "B");
    /// assert_near(c["k"].radius, 5);
    /// assert_eq(c.moves, 5);
    /// ```
    fn compass(
        construction: Mut<Construction>,
        name: Name,
        centre: Text,
        from: Text,
        to: Text,
    ) -> Res<()> {
        add(construction, name, |c| c.compass(point(c, &centre)?, point(c, &from)?, point(c, &to)?))
    }

    /// Constructs the perpendicular bisector of two points, in up to three moves.
    ///
    /// ```rhai
    /// let c = construction(#{A: [0, 0], B: [4, 0]});
    /// c.perpendicular_bisector("m", "A", "B");
    /// assert(c["m"].contains([2, 7]));
    /// ```
    fn perpendicular_bisector(
        construction: Mut<Construction>,
        name: Name,
        a: Text,
        b: Text,
    ) -> Res<()> {
        add(construction, name, |c| c.perpendicular_bisector(point(c, &a)?, point(c, &b)?))
    }

    /// Constructs the bisector of the angle that three points make, in four moves if its arms are
    /// drawn.
    ///
    /// ```rhai
    /// let c = construction(#{ABC: polygon([[5, 0], [0, 0], [0, 3]])});
    /// c.angle_bisector("m", "A", "B", "C");
    /// assert(c["m"].contains([1, 1]));
    /// ```
    fn angle_bisector(
        construction: Mut<Construction>,
        name: Name,
        a: Text,
        vertex: Text,
        b: Text,
    ) -> Res<()> {
        add(construction, name, |c| {
            c.angle_bisector(point(c, &a)?, point(c, &vertex)?, point(c, &b)?)
        })
    }

    /// Constructs the perpendicular to a line through a point: in three moves from off it, and four
    /// from on it.
    ///
    /// ```rhai
    /// let c = construction(#{m: line([0, 0], [4, 0]), P: [1, 2]});
    /// c.perpendicular("n", "m", "P");
    /// assert(c["n"].contains([1, 0]));
    /// ```
    fn perpendicular(
        construction: Mut<Construction>,
        name: Name,
        line: Text,
        through: Text,
    ) -> Res<()> {
        add(construction, name, |c| c.perpendicular(straight(c, &line)?, point(c, &through)?))
    }

    /// Constructs the parallel to a line through a point, in four moves.
    ///
    /// ```rhai
    /// let c = construction(#{m: line([0, 0], [4, 0]), P: [1, 2]});
    /// c.parallel("n", "m", "P");
    /// assert(c["n"].contains([7, 2]));
    /// ```
    fn parallel(construction: Mut<Construction>, name: Name, line: Text, through: Text) -> Res<()> {
        add(construction, name, |c| c.parallel(straight(c, &line)?, point(c, &through)?))
    }

    /// Adds drawn shapes to a construction, as the steps that make them.
    ///
    /// Whatever passes exactly through known points or crossings is taken to be drawn through them.
    /// Anything else rests on arbitrary points. An arc counts as its circle, and a segment as its
    /// line.
    ///
    /// ```rhai
    /// let c = construction(#{A: [0, 0], B: [4, 0]});
    /// c.record([arc([0, 0], 4, 30, 90), segment([0, 0], [4, 0])]);
    /// assert_eq(c.steps.map(|step| step.from), [["A", "B"], ["A", "B"]]);
    /// ```
    fn record(construction: Mut<Construction>, shapes: Vec<Shape>) -> Res<()> {
        add_all(construction, Vec::new(), |c| {
            c.record(&shapes, stop::watch())?;
            Ok(Vec::new())
        })
    }
);
