//! Text whose letters join, stack or run from right to left. A line is cut into runs of one
//! direction, one script and one font, and rustybuzz shapes each.

use std::ops::Range;

use rustybuzz::{Direction, UnicodeBuffer};
use ttf_parser::GlyphId;
use unicode_bidi::{ParagraphBidiInfo, get_base_direction};
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthChar;

use super::{Font, Glyph, stand_in};
use crate::support::{Point, stop};

/// Whether a line's first letter is of a script that is read from the right.
pub fn is_right_to_left(line: &str) -> bool {
    !line.is_ascii() && get_base_direction(line) == unicode_bidi::Direction::Rtl
}

/// `fonts` are tried in order, before those of the system.
pub fn set(line: &str, fonts: [Font; 2], each: &mut dyn FnMut(Glyph, &str)) -> f64 {
    if line.is_empty() {
        return 0.0;
    }
    let (levels, stretches) = ParagraphBidiInfo::new(line, None).visual_runs(0..line.len());
    let mut x = 0.0;
    for stretch in stretches {
        let from_the_right = levels[stretch.start].is_rtl();
        let text = &line[stretch];
        let mut runs: Vec<(Font, &str)> =
            by_script(text).into_iter().flat_map(|part| by_font(part, fonts)).collect();
        if from_the_right {
            runs.reverse();
        }
        for (font, run) in runs.into_iter().take_while(|_| !stop::is_requested()) {
            x = shape(run, font, from_the_right, x, each);
        }
    }
    x
}

/// Spaces, digits, punctuation and accents belong to no script.
fn script_of(letter: char) -> Option<Script> {
    Some(letter.script())
        .filter(|script| !matches!(script, Script::Common | Script::Inherited | Script::Unknown))
}

fn by_script(text: &str) -> Vec<&str> {
    let (mut parts, mut start, mut current) = (Vec::new(), 0, None);
    for (i, script) in text.char_indices().filter_map(|(i, c)| Some((i, script_of(c)?))) {
        if current.replace(script).is_some_and(|before| before != script) {
            parts.push(&text[start..i]);
            start = i;
        }
    }
    parts.push(&text[start..]);
    parts
}

/// Letters join only within one font, so a font that has them all is preferred.
fn by_font(text: &str, fonts: [Font; 2]) -> Vec<(Font, &str)> {
    let letters = || text.chars().filter(|&letter| script_of(letter).is_some());
    let favourite = font_with(letters(), fonts).unwrap_or(fonts[0]);
    let mut runs: Vec<(Font, Range<usize>)> = Vec::new();
    for (start, grapheme) in text.grapheme_indices(true).take_while(|_| !stop::is_requested()) {
        // The shaper hides the joiners and other signs that have no glyph.
        let seen = grapheme.chars().filter(|&c| script_of(c).is_some() || c.width() != Some(0));
        let font = font_with(seen.clone(), [favourite, fonts[1]])
            .or_else(|| font_with(seen.take(1), [favourite, fonts[1]]))
            .unwrap_or(favourite);
        let end = start + grapheme.len();
        match runs.last_mut() {
            Some((before, run)) if *before == font => run.end = end,
            _ => runs.push((font, start..end)),
        }
    }
    runs.into_iter().map(|(font, run)| (font, &text[run])).collect()
}

fn font_with(letters: impl Iterator<Item = char> + Clone, fonts: [Font; 2]) -> Option<Font> {
    let lacked_by = |font: Font| letters.clone().find(|&c| font.face.glyph_index(c).is_none());
    fonts.into_iter().find(|&font| lacked_by(font).is_none()).or_else(|| {
        let (font, _) = stand_in(lacked_by(fonts[1])?)?;
        lacked_by(font).is_none().then_some(font)
    })
}

/// Sets a run that starts at `x`, and gives where it ends.
fn shape(
    run: &str,
    font: Font,
    from_the_right: bool,
    mut x: f64,
    each: &mut dyn FnMut(Glyph, &str),
) -> f64 {
    let mut buffer = UnicodeBuffer::new();
    buffer.push_str(run);
    buffer.set_direction(if from_the_right {
        Direction::RightToLeft
    } else {
        Direction::LeftToRight
    });
    let shaped = rustybuzz::shape(font.shaper(), &[], buffer);
    let mut starts: Vec<usize> =
        shaped.glyph_infos().iter().map(|info| info.cluster as usize).collect();
    starts.sort_unstable();
    let mut previous = None;
    for (info, place) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
        let start = info.cluster as usize;
        let end = starts.get(starts.partition_point(|&other| other <= start));
        let is_first = previous.replace(start) != Some(start);
        let letters = if is_first { &run[start..end.copied().unwrap_or(run.len())] } else { "" };
        let at = Point::new(x + font.in_ems(place.x_offset), -font.in_ems(place.y_offset));
        each(Glyph::new(font, GlyphId(info.glyph_id as u16), at), letters);
        x += font.in_ems(place.x_advance);
    }
    x
}
