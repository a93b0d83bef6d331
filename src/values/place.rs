//! A place on a figure.

use super::prelude::*;
use crate::figure::dates;
use crate::support::Result;

/// A point, whose x may be a date as on a chart of dates.
#[derive(Clone, Copy)]
pub struct Place(pub Point);

impl FromValue for Place {
    fn from_value(value: &Dynamic) -> Result<Self> {
        if let Some([x, y]) = List::find(value).as_deref()
            && let Ok(text) = x.as_immutable_string_ref()
            && let Some((days, _)) = dates::read(&text)?
        {
            return Ok(Self(Point::new(days, f64::from_value(y)?)));
        }
        Point::from_value(value).map(Self)
    }
}

pub fn points(places: Vec<Place>) -> Vec<Point> {
    places.into_iter().map(|place| place.0).collect()
}
