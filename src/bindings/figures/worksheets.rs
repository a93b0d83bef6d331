use std::collections::BTreeMap;
use std::rc::Rc;

use rhai::FnPtr;

use super::questions::{Exercise, Setter};
use crate::figure::worksheet::{Owner, Stationery};
use crate::figure::{Figure, Paper, Steps, Theme};
use crate::support::text::{counted, shorten};
use crate::support::{Error, Result, stop};
use crate::values::maths::{Words, name_of};
use crate::values::prelude::*;

pub const TOPIC: Topic =
    Topic { title: "Worksheets", functions: FUNCTIONS, kinds: &[Kind::of::<Worksheet>()] };

const MOST_PUPILS: usize = 1000;
const MOST_QUESTIONS: usize = 500;
const MOST_PAGES: usize = 10_000;
const MOST_COLUMNS: usize = 4;
/// Its picture is a view of its first pages.
const PAGES_IN_A_PICTURE: usize = 12;
const PAGES_IN_A_ROW: usize = 4;
const LONGEST_QUOTED: usize = 30;

pub struct Worksheet {
    pages: Vec<Rc<Figure>>,
}

impl Object for Worksheet {
    const NAME: &str = "worksheet";

    fn summary(&self) -> String {
        format!("<worksheet of {}>", counted(self.pages.len(), "page"))
    }

    fn drawable(&self) -> Option<&dyn Drawable> {
        Some(self)
    }
}

/// Its pages are laid out when it is made.
fn refuse_new_layout(options: &Options) -> Result<()> {
    for option in ["title", "paper", "unit", "font"] {
        if options.get::<Dynamic>(option)?.is_some() {
            bail!("a finished worksheet cannot take the option `{option}`";
                "give it to `worksheet`, as in worksheet(items, #{{{option}: ...}})");
        }
    }
    Ok(())
}

impl Drawable for Worksheet {
    fn figure(&self, options: &Options) -> Res<Figure> {
        refuse_new_layout(options)?;
        if let [only] = &self.pages[..] {
            return Ok(Figure::clone(only));
        }
        let shown = self.pages.iter().take(PAGES_IN_A_PICTURE).map(|page| Figure::clone(page));
        let mut grid = Figure::panels(shown.collect(), Some(PAGES_IN_A_ROW), None)?;
        grid.has_real_size = false;
        if self.pages.len() > PAGES_IN_A_PICTURE {
            let pages = counted(self.pages.len(), "page");
            grid.notes.push(format!("this shows {PAGES_IN_A_PICTURE} of {pages}; a PDF has all"));
        }
        Ok(grid)
    }

    fn steps(&self, options: &Options) -> Res<Option<Steps<'_>>> {
        refuse_new_layout(options)?;
        Ok(Some(Steps::new(self.pages.len(), |page| Ok(Figure::clone(&self.pages[page])))))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Key {
    Without,
    After,
    Only,
}

impl FromValue for Key {
    fn from_value(value: &Dynamic) -> Result<Self> {
        match (value.as_bool(), Text::from_value(value)) {
            (Ok(wanted), _) => Ok(if wanted { Self::After } else { Self::Without }),
            (_, Ok(word)) if word == "only" => Ok(Self::Only),
            _ => Err(expected("true, false or \"only\"", value)),
        }
    }
}

struct Pupil {
    name: Dynamic,
    written: String,
    seed: u64,
}

/// A version rests on the name and the script's seed, so it stays the same when others join or
/// leave the class. Namesakes are told apart by their turn.
fn pupils(names: Vec<Dynamic>) -> Result<Vec<Pupil>> {
    if !(1..=MOST_PUPILS).contains(&names.len()) {
        bail!("option `names` has {}", counted(names.len(), "name");
            "give from 1 to {MOST_PUPILS}");
    }
    let script_seed = host::current().random.given_seed().unwrap_or(0);
    let mut namesakes: BTreeMap<String, usize> = BTreeMap::new();
    let pupil = |(i, name): (usize, Dynamic)| {
        if name.is_map() || name.is_array() || name.is_unit() {
            let error =
                expected("a name", &name).hint("pick the column, as in rows.map(|r| r.name)");
            return Err(error.at(format_args!("item {i}")).at("option `names`"));
        }
        let written = name_of(&name);
        let turn = namesakes.entry(written.clone()).or_default();
        *turn += 1;
        let seed = crc32fast::hash(format!("{script_seed} {turn} {written}").as_bytes()).into();
        Ok(Pupil { name, written, seed })
    };
    names.into_iter().enumerate().map(pupil).collect()
}

fn items_for(context: Context, items: &Dynamic, pupil: Option<&Pupil>) -> Res<Vec<Dynamic>> {
    let items = match (FnPtr::from_value(items), pupil) {
        (Ok(function), Some(Pupil { name, seed, .. })) => {
            let function = Callback::new(context, function);
            host::current().random.seeded(*seed, || function.call([name.clone()]))?
        }
        (Ok(_), None) => bail!("a function makes the questions for each name, and there are none";
            "add the option #{{names: [\"Ann\", \"Bo\"]}}, or give an array of questions"),
        (Err(_), _) => items.clone(),
    };
    let items = List::of(&items).map_err(|error| {
        error.at("`items` of worksheet").hint("list the questions, as in [task(\"midpoint\")]")
    })?;
    if !(1..=MOST_QUESTIONS).contains(&items.len()) {
        bail!("cannot make a worksheet of {}", counted(items.len(), "question");
            "give from 1 to {MOST_QUESTIONS}");
    }
    Ok(items.to_vec())
}

fn exercises(items: &[Dynamic], mut setter: Setter) -> Result<Vec<Exercise>> {
    let set = |(number, item): (usize, &Dynamic)| {
        stop::check()?;
        let exercise = setter.exercise(item).map_err(|error| Error::from_script(&error));
        exercise.map_err(|error| error.at(format_args!("question {number}")))
    };
    (1..).zip(items).map(set).collect()
}

natives!(
    /// Numbered questions on pages with a heading and a line for the name. Save it as PDF.
    ///
    /// An item is a construction, a task, a table drawn with `blank`, any other picture, words, or
    /// a map of `question`, `figure`, `answer` and `room` (to work in, such as "4 cm").
    ///
    /// Options: `title`; `paper` ("A4"); `key` (true adds the answers at the end, and "only" gives
    /// them alone); `columns`; `unit` ("cm" keeps all geometry at its real size); `theme`
    /// ("print"); `font`; and `names`, for a different version for each pupil. With names, `items`
    /// may be a function from a name to that pupil's items.
    ///
    /// ```rhai
    /// let sums = draw([[2, 3, 4], [3, 4, 5]], #{title: "Fill in the table.", blank: 0.5});
    /// let sheet = worksheet([solution("midpoint"), sums], #{names: ["Ann", "Bo"], key: true});
    /// assert(sheet.pages[0].texts.some(|t| t.text == "Name: Ann"));
    /// sheet.save("week3.pdf");
    /// ```
    fn worksheet(context: Context, items: &Dynamic, options: Options) -> Res<Worksheet> {
        let stationery = Stationery {
            paper: options.or("paper", Paper::A4)?,
            title: Words::option(&options, "title")?.unwrap_or_default(),
            columns: options.within("columns", 1..=MOST_COLUMNS)?.unwrap_or(1),
            theme: options.or("theme", Theme::Print)?,
            typeface: options.get("font")?,
        };
        let (key, unit) = (options.or("key", Key::Without)?, options.get("unit")?);
        let pupils = options.get("names")?.map(pupils).transpose()?;
        options.finish()?;
        let class = pupils.as_ref().map_or(vec![None], |all| all.iter().map(Some).collect());
        let (mut sheets, mut keys) = (Vec::new(), Vec::new());
        for pupil in class {
            let name = pupil.map(|pupil| pupil.written.as_str());
            let owner = name.map_or(Owner::Anyone, Owner::Pupil);
            let whose = |error: Error| match name {
                Some(name) => error.at(format_args!("for {}", shorten(name, LONGEST_QUOTED))),
                None => error,
            };
            let setter = Setter::new(&stationery, owner, unit, pupil.map(|pupil| pupil.seed));
            let set = exercises(&items_for(context, items, pupil)?, setter).map_err(whose)?;
            let (questions, answers): (Vec<_>, Vec<_>) =
                set.into_iter().map(|exercise| (exercise.question, exercise.key)).unzip();
            if key != Key::Only {
                sheets.extend(stationery.pages(&questions, owner).map_err(whose)?);
            }
            if key != Key::Without {
                keys.extend(stationery.pages(&answers, Owner::Key(name)).map_err(whose)?);
            }
            if sheets.len() + keys.len() > MOST_PAGES {
                bail!("the worksheet has more than {}", counted(MOST_PAGES, "page");
                    "make it for fewer names at a time");
            }
        }
        Ok(Worksheet { pages: sheets.into_iter().chain(keys).map(Rc::new).collect() })
    }

    /// Its pages, each a figure.
    #[script = ".pages"]
    fn pages(worksheet: Rc<Worksheet>) -> Res<Vec<Rc<Figure>>> {
        Ok(worksheet.pages.clone())
    }
);
