//! Which pages a value gives in a PDF.

use std::path::Path;
use std::rc::Rc;

use super::output::{note_all, scene_of};
use super::worksheets::Worksheet;
use crate::figure::Steps;
use crate::render::Pdf;
use crate::support::text::counted;
use crate::support::{Result, stop};
use crate::values::look::{Look, is_exercise};
use crate::values::object::type_name;
use crate::values::picture::{Source, is_drawable, picture, with_steps};
use crate::values::prelude::*;
use crate::values::shapes::is_geometry;

/// How many of a process's steps get a page, unless the user says.
const STEP_PAGES: usize = 120;
const MOST_PAGES: usize = 10_000;
const MOST_REMARKS: usize = 5;
/// Their steps only show them settling, so they give pages only if `frames` asks for some.
const STILL_TYPES: [&str; 3] = ["graph", "layout", "shortest_path"];

pub fn save_pdf(context: Context, value: &Dynamic, path: &Path, options: &Options) -> Res<()> {
    let (look, frames) = (Look::read(options)?, options.within("frames", 1..=MOST_PAGES)?);
    let is_worksheet = value.is::<Rc<Worksheet>>();
    let write_steps = |steps: Steps, source| {
        let is_process = matches!(source, Source::Process) && !is_worksheet;
        let count = steps.count;
        let kept = frames.unwrap_or(if is_process { STEP_PAGES } else { count }).min(count);
        if !(1..=MOST_PAGES).contains(&kept) {
            bail!("cannot make a PDF of {}", counted(kept, "page"); "give from 1 to {MOST_PAGES}");
        }
        let pages = look.dress_steps(steps.thinned(kept));
        // The items of an array are pictures in their own right, each cropped to itself.
        let is_sequence = !is_worksheet && !value.is_array();
        write(path, if is_sequence { pages.steadied()? } else { pages })?;
        if is_process && frames.is_none() && count > 1 {
            let pages = counted(kept, "page");
            let steps = if kept < count { counted(count, "step") } else { "the steps".into() };
            note_all([format!(
                "the PDF has {pages} for {steps}; for the picture alone, save draw(value)"
            )]);
        }
        Ok(())
    };
    if !wants_pages(value, options)? || with_steps(context, value, options, write_steps)?.is_none()
    {
        let figure = picture(value, options)?;
        options.finish()?;
        let mut figure = Some(look.dress(figure)?);
        write(path, Steps::new(1, |_| Ok(figure.take().unwrap_or_default())))?;
    }
    Ok(())
}

/// An array gives pages only if it lists pictures, and is not itself a table, a sketch or a grid.
fn wants_pages(value: &Dynamic, options: &Options) -> Result<bool> {
    if let Some(items) = List::find(value) {
        let is_grid = options.get::<Dynamic>("columns")?.is_some();
        return Ok(items.iter().any(is_drawable) && !is_geometry(value) && !is_grid);
    }
    if STILL_TYPES.contains(&type_name(value)) {
        return Ok(options.get::<Dynamic>("frames")?.is_some());
    }
    Ok(value.is_fnptr() || (options.get::<i64>("step")?.is_none() && !is_exercise(options)?))
}

fn write(path: &Path, mut pages: Steps) -> Result<()> {
    let (mut pdf, mut remarks) = (Pdf::default(), Vec::new());
    let progress = stop::watch().progress("drawing pages", pages.count);
    for page in 0..pages.count {
        let scene = scene_of(&(pages.frame)(page)?)?;
        pdf.add_page(&scene)?;
        for remark in scene.remarks_on_pixels() {
            if remarks.len() < MOST_REMARKS && !remarks.contains(&remark) {
                remarks.push(remark);
            }
        }
        progress.advance(1)?;
    }
    host::files().write(path, &pdf.finish()?)?;
    note_all(remarks);
    Ok(())
}
