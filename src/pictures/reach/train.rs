//! A train on its way.

use super::track::{Highlight, TrackPicture};
use crate::algo::reach::railway::End;
use crate::algo::reach::train::{Ending, Run};
use crate::figure::{Colour, Figure, Marker, Shape, Style};
use crate::support::Point;

const CARRIAGES: usize = 3;
const CARRIAGE_LENGTH: f64 = 0.85;

/// The track that the train keeps to in the end: its cycle, or else its whole way.
pub fn outcome(picture: &TrackPicture, run: &Run) -> Figure {
    let (travelled, meaning) = match run.ending {
        Ending::Repeats { period } => {
            (&run.points[run.points.len() - period..], "the way it repeats")
        }
        _ => (&run.points[..], "the train's way"),
    };
    // A run may have millions of steps, but a layout has few points.
    let mut is_travelled = vec![false; 2 * picture.railway.segment_count()];
    for &point in travelled {
        is_travelled[point as usize] = true;
    }
    let points: Vec<End> =
        picture.railway.points().filter(|&point| is_travelled[point as usize]).collect();
    picture.highlighted(Some(Highlight { points: &points, colour: Colour::BLUE, meaning }))
}

/// The train with its front `share` of the way along the segment of a step.
pub fn moment(picture: &TrackPicture, run: &Run, step: usize, share: f64) -> Figure {
    let TrackPicture { railway, track, .. } = picture;
    let mut figure = picture.plain();
    let settings = railway.switches().iter().zip(run.settings_after(step));
    picture.show_settings(&mut figure, settings.map(|(ends, branch)| ends[1 + branch]));
    let point = run.points[step];
    let before = step.checked_sub(1).map(|step| run.points[step]);
    for carriage in 0..CARRIAGES {
        let distance = share * track.length(point) - (carriage as f64 + 0.5) * CARRIAGE_LENGTH;
        let on: Option<(End, f64)> = match distance < 0.0 {
            true => before.map(|before| (before, track.length(before) + distance)),
            false => Some((point, distance)),
        };
        if let Some((point, distance)) = on {
            let (position, colour) = (
                track.at(point, distance),
                if carriage == 0 { Colour::RED } else { Colour::ORANGE },
            );
            if picture.rails {
                add_carriage(&mut figure, position, colour, carriage == 0);
            } else {
                figure.add(
                    Shape::Dot { at: position.0, radius: 7.0, marker: Marker::Square },
                    Style::filled(colour),
                );
            }
        }
    }
    figure.title = Some(format!("Step {step}: {}", railway.name(point)));
    figure
}

fn add_carriage(
    figure: &mut Figure,
    (place, heading): (Point, Point),
    colour: Colour,
    is_engine: bool,
) {
    let (along, across) = (heading * (0.44 * CARRIAGE_LENGTH), heading.left() * 0.21);
    let mut corners = vec![along + across, across - along, -across - along, along - across];
    corners.extend(is_engine.then_some(along * 1.55));
    let style = Style::coloured(Colour::INK).fill(colour).width(1.0);
    figure.polygon(corners.into_iter().map(|corner| place + corner).collect(), style);
}
