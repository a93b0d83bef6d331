use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::choice;
use crate::figure::{Figure, Metrics, Scene, Steps, resolve};
use crate::render;
use crate::support::Result;
use crate::support::choice::Choice;
use crate::values::display;
use crate::values::look::{Look, is_exercise};
use crate::values::maths::words;
use crate::values::object::as_object;
use crate::values::picture::{Source, figure_of, picture, with_steps};
use crate::values::prelude::*;

pub const TOPIC: Topic =
    Topic { title: "Figures", functions: FUNCTIONS, kinds: &[Kind::of::<Figure>()] };

/// How many of a process's steps are shown unless the user says.
const GIF_FRAMES: usize = 120;
const PANELS: usize = 12;
/// Unless the user sets the pace, a GIF takes about this many seconds.
const GIF_SECONDS: f64 = 6.0;

choice! {
    enum Format as "image format" {
        Png = "png",
        Svg = "svg",
        Gif = "gif",
        Pdf = "pdf",
        Html = "html",
    }
}

/// Shows the value of an input: a figure as a picture where it can, and nothing for ().
pub fn present(value: &Dynamic) -> Res<()> {
    if value.is::<Rc<Figure>>() && host::current().console.has_screen() {
        show(value, Options::default())?;
    } else if !value.is_unit() {
        host::current().console.print(&display::pretty(value));
        if host::current().console.has_page() && is_worth_a_picture(value) {
            // It has been printed, so it is no fault if it cannot be drawn.
            let _ = show(value, Options::default());
        }
    }
    Ok(())
}

/// A built-in value or a table. A map or a plain list would only push a picture off the page.
fn is_worth_a_picture(value: &Dynamic) -> bool {
    const MOST_ROWS: usize = 1000;
    let is_row = |item: &Dynamic| item.is_array() || item.is_map() || as_object(item).is_some();
    match value.as_array_ref() {
        Ok(items) => items.len() <= MOST_ROWS && items.iter().all(is_row),
        Err(_) => as_object(value).is_some(),
    }
}

pub(super) fn note_all(remarks: impl IntoIterator<Item = String>) {
    for remark in remarks {
        host::current().console.notice(&format!("note: {remark}"));
    }
}

pub(super) fn scene_of(figure: &Figure) -> Result<Scene> {
    resolve(figure, figure.size, Metrics::Font)
}

/// The steps to show: all that the user listed, or a spread of those of a process.
fn chosen(steps: Steps, source: Source, wanted: Option<usize>, usual: usize) -> Result<Steps> {
    let most = wanted.unwrap_or(if let Source::Process = source { usual } else { usize::MAX });
    if most.min(steps.count) == 0 {
        bail!("there are no frames to draw"; "give at least one");
    }
    Ok(steps.thinned(most))
}

fn save_gif(context: Context, value: &Dynamic, path: &Path, options: &Options) -> Res<()> {
    let (look, frames, fps) =
        (Look::read(options)?, options.get("frames")?, options.within("fps", 0.05..=50.0)?);
    let write = |steps: Steps, source| {
        let dressed = look.dress_steps(chosen(steps, source, frames, GIF_FRAMES)?);
        let count = dressed.count;
        let delay = 100.0 / fps.unwrap_or((count as f64 / GIF_SECONDS).clamp(1.0, 25.0));
        let mut remarks = Vec::new();
        host::files().write_with(path, |out| {
            render::gif(dressed, delay.round() as u16, out)
                .map(|last| remarks = last.remarks_on_pixels())
        })?;
        note_all(remarks);
        Ok(())
    };
    if with_steps(context, value, options, write)?.is_none() {
        let figure = picture(value, options)?;
        options.finish()?;
        write(Steps::new(1, |_| Ok(figure.clone())), Source::Listed)?;
        note_all(["this value has no steps, so its GIF has one frame".into()]);
    }
    Ok(())
}

natives!(
    /// The figure of any value, ready to restyle, draw on or save.
    ///
    /// An array of arrays or of maps is a table, an array of points is dots, and an array of
    /// figures is a grid. Tables take `row_names` and `col_names`, or for maps the `columns` to
    /// show. A cell may be a map of `text`, `colour`, `fill` and `bold`.
    ///
    /// Options of every figure: `title`, `caption`, `theme` ("light", "dark" or "print"), `size`
    /// ([width, height] in pixels), `scale` (2; 1 for a given size, SVG or GIF), `view` (two
    /// opposite corners), `legend` (false hides it), and `blank`, which empties a table's cells for
    /// an exercise: true for all, a share such as 0.4, or [[row, column], ...]. Of a value with
    /// steps, `step` picks one: 0 is the first, and -1 the last.
    ///
    /// For print: `unit`, what one unit of the coordinates comes to ("cm", "5 mm", or a number of
    /// pixels); `paper` ("A4", "letter landscape"); `font`, a family or a file; and `transparent`.
    ///
    /// ```rhai
    /// let exercise = draw([[1, 2], [3, 4]], #{title: "Fill it in", blank: [[0, 1]]});
    /// assert_eq(exercise.texts.map(|t| t.text), ["1", "3", "4", "Fill it in"]);
    /// ```
    fn draw(value: &Dynamic, options: Options) -> Res<Rc<Figure>> {
        figure_of(value, &options)
    }

    /// Saves a value's picture as PNG, SVG, PDF, GIF or HTML, as the path's extension says.
    ///
    /// It takes the options of `draw`. A GIF is made from a value with steps, an array of frames,
    /// or a function from a frame's number to its picture. It also takes `fps`, and `frames`: how
    /// many to show (120 at most by default for a value with steps, and required for a function).
    /// An HTML page is made from the same, and lets its reader step through up to 2,000 of them.
    /// A PDF gives each of them a page; for the picture alone, save `draw(value)`.
    ///
    /// ```rhai
    /// line_chart([1, 4, 9]).save("squares.svg", #{theme: "dark"});
    /// assert(read_text("squares.svg").starts_with("<svg"));
    /// save(|i| bar_chart([1, i + 1]), "growing.gif", #{frames: 3});
    /// ```
    fn save(context: Context, value: &Dynamic, path: PathBuf, options: Options) -> Res<()> {
        let Some(extension) = path.extension() else {
            bail!("cannot tell the image format of \"{}\"", path.display();
                "end the name with .png, .svg, .pdf, .gif or .html");
        };
        let format = Format::named(&extension.to_string_lossy())
            .map_err(|error| error.at(path.display()))?;
        match format {
            Format::Gif => return save_gif(context, value, &path, &options),
            Format::Html => {
                let write = |html: &str| host::files().write(&path, html.as_bytes());
                return super::stepping::make_page(context, value, &options, write);
            }
            Format::Pdf => return super::pdf::save_pdf(context, value, &path, &options),
            Format::Png | Format::Svg => {}
        }
        let figure = figure_of(value, &options)?;
        let scene = scene_of(&figure)?;
        let (remarks, bytes) = if format == Format::Svg {
            (scene.remarks(), render::svg(&scene, figure.scale.unwrap_or(1.0))?.into_bytes())
        } else {
            let scale = figure.pixel_scale(scene.size);
            (scene.remarks_on_pixels(), render::png(scene, scale)?)
        };
        host::files().write(&path, &bytes)?;
        note_all(remarks);
        Ok(())
    }

    /// Shows a value's picture in the terminal: as an image where it can, and in characters
    /// elsewhere.
    ///
    /// It takes the options of `draw`. The variable ALGOSLATE_IMAGES (kitty, iterm, sixel or text)
    /// overrides the guess at what the terminal can do.
    ///
    /// ```rhai
    /// assert_eq(show([["to", "be"], ["or", "not"]]), ());
    /// ```
    fn show(value: &Dynamic, options: Options) -> Res<()> {
        let figure = figure_of(value, &options)?;
        let printable = as_object(value)
            .filter(|object| object.as_drawable().is_some_and(Drawable::prints_alike));
        let is_whole = !is_exercise(&options)? && options.get::<i64>("step")?.is_none();
        match printable {
            Some(object) if is_whole && host::current().console.would_squeeze(&figure)? => {
                host::current().console.print(&object.described())
            }
            _ => note_all(host::current().console.show(&figure)?),
        }
        Ok(())
    }

    /// A grid of pictures: of the values in an array, or of the steps of one value.
    ///
    /// Options: `columns`; `captions`, one for each panel; `frames`, how many steps to show (12 at
    /// most by default, evenly spread); and those of `draw`.
    ///
    /// ```rhai
    /// let grid = panels([[[1, 2]], [[3, 4]]], #{captions: ["before", "after"]});
    /// assert_eq(grid.texts.map(|t| t.text), ["1", "2", "before", "3", "4", "after"]);
    /// ```
    fn panels(context: Context, values: &Dynamic, options: Options) -> Res<Figure> {
        let (look, frames) = (Look::read(&options)?, options.get("frames")?);
        let columns = options.within("columns", 1..=400)?;
        let captions: Option<Vec<Dynamic>> = options.get("captions")?;
        let collect = |steps: Steps, source| {
            let is_process = matches!(source, Source::Process) || !values.is_array();
            let steps = chosen(steps, source, frames, PANELS)?;
            if is_process { steps.side_by_side() } else { steps.all() }
        };
        let Some(mut figures) = with_steps(context, values, &options, collect)? else {
            return Err(expected("an array or a value with steps", values)
                .at("`values` of panels")
                .into());
        };
        if let Some(captions) = captions {
            if captions.len() != figures.len() {
                bail!("there are {} captions for {} panels", captions.len(), figures.len();
                    "give one for each");
            }
            for (figure, caption) in figures.iter_mut().zip(&captions) {
                figure.caption = Some(words(caption));
            }
        }
        look.dress(Figure::panels(figures, columns, options.get("size")?)?)
    }

    /// Every line of text in the picture, as `#{text, x, y, width, height}` in pixels from the top
    /// left. A formula is listed by itself, and spelt out.
    #[script = ".texts"]
    fn texts(figure: Rc<Figure>) -> Res<Vec<Map>> {
        let describe = |mark: &crate::figure::TextMark| {
            let (corner, size) = (mark.area.min, mark.area.size());
            record! {
                "text": mark.text.as_str(),
                "x": corner.x, "y": corner.y, "width": size.x, "height": size.y,
            }
        };
        Ok(scene_of(&figure)?.texts().map(describe).collect())
    }

    /// The picture's width and height in pixels, before `scale`.
    #[script = ".size"]
    fn size(figure: Rc<Figure>) -> Res<Vec<i64>> {
        let size = scene_of(&figure)?.size;
        Ok(vec![size.x.round() as i64, size.y.round() as i64])
    }
);
