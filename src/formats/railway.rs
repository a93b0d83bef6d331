//! Layouts as text, and YAML files of named ones.

use std::borrow::Cow;
use std::path::Path;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::list;
use super::titles::{self, Role};
use super::yaml::{self, Node};
use crate::algo::reach::railway::{End, Railway, name_order, segment_of};
use crate::bail;
use crate::files::{self, Files};
use crate::support::text::{composed, counted, leading_bytes, shorten};
use crate::support::{Error, Result, choice, stop};

/// An end as its segment's name, in capitals, and 0 or 1.
fn split_end(written: &str) -> Result<(Cow<'_, str>, End)> {
    if let Some(name) = written.strip_suffix(['1', '2']).filter(|name| !name.is_empty()) {
        let side = End::from(written.ends_with('2'));
        if name.bytes().all(|letter| letter.is_ascii_uppercase()) {
            return Ok((name.into(), side));
        }
        let name = composed(&name.to_uppercase()).into_owned();
        if name.chars().all(char::is_alphabetic) {
            return Ok((name.into(), side));
        }
    }
    bail!("`{}` is not a segment's end", shorten(written, 40);
        "an end is a name in letters and then 1 or 2, as in A1 or AB2")
}

/// The point with this name, in either letter case.
pub fn find_point(railway: &Railway, written: &str) -> Result<End> {
    let (name, side) = split_end(list::trim(written))?;
    railway.find_segment(&name).map(|segment| 2 * segment as End + side).ok_or_else(|| {
        let names: Vec<String> =
            railway.points().take(1000).map(|point| railway.name(point)).collect();
        choice::unknown("point", written, names.iter().map(String::as_str))
    })
}

/// Collects switches from numbered places: the lines of a text, or the items of a list.
struct Builder {
    place_name: &'static str,
    names: IndexSet<Box<str>, FxBuildHasher>,
    used_at: Vec<Option<usize>>,
    switches: Vec<[End; 3]>,
}

impl Builder {
    fn new(place_name: &'static str) -> Self {
        Self { place_name, names: IndexSet::default(), used_at: Vec::new(), switches: Vec::new() }
    }

    fn add_line(&mut self, line: &str, place: usize) -> Result<()> {
        let mut switches = line.split('#').next().unwrap_or("").split('/');
        let added = switches.try_for_each(|switch| self.add_switch(switch, place));
        added.map_err(|error| error.at(format_args!("{} {place}", self.place_name)))
    }

    fn add_switch(&mut self, text: &str, place: usize) -> Result<()> {
        stop::check()?;
        let words =
            text.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\u{feff}'));
        let words = words.filter(|word| !word.is_empty());
        let mut first = words.clone();
        match [(); 4].map(|()| first.next()) {
            [None, ..] => {}
            [Some(stem), Some(a), Some(b), None] => {
                let switch =
                    [self.claim(stem, place)?, self.claim(a, place)?, self.claim(b, place)?];
                self.switches.push(switch);
            }
            _ => {
                bail!("a switch has three ends, but `{}` has {}", shorten(text.trim(), 40),
                words.count();
                "write the stem and then the branches, as in C1 A1 B1; \
                put / between switches, and # before a comment")
            }
        }
        Ok(())
    }

    fn claim(&mut self, written: &str, place: usize) -> Result<End> {
        let (name, side) = split_end(written)?;
        let segment = self
            .names
            .get_index_of(&*name)
            .unwrap_or_else(|| self.names.insert_full((*name).into()).0);
        self.used_at.resize(2 * self.names.len(), None);
        let end = 2 * segment as End + side;
        if let Some(earlier) = self.used_at[end as usize].replace(place) {
            bail!("the end {}{} is used twice, first in {} {earlier}",
                shorten(&name, 40), side + 1, self.place_name;
                "an end joins one switch; each segment has the two ends 1 and 2");
        }
        Ok(end)
    }

    fn finish(mut self) -> Result<Railway> {
        if self.switches.is_empty() {
            bail!("the layout has no switches";
                "write one switch a line, stem first, as in C1 A1 B1");
        }
        let mut names: Vec<Box<str>> = self.names.into_iter().collect();
        // Short names are settled by their length and first bytes, without a fetch from memory.
        let outline = |name: &str| (name_order(name).0, leading_bytes(name.as_bytes()));
        let mut order: Vec<_> =
            names.iter().map(|name| outline(name)).zip(0..names.len()).collect();
        order.sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| names[a.1].cmp(&names[b.1])));
        stop::check()?;
        let mut renumbered = vec![0; names.len()];
        for (&(_, old), new) in order.iter().zip(0..) {
            renumbered[old] = new;
        }
        for end in self.switches.as_flattened_mut() {
            *end = 2 * renumbered[segment_of(*end)] + *end % 2;
        }
        Ok(Railway::new(
            self.switches,
            order.iter().map(|&(_, old)| std::mem::take(&mut names[old])).collect(),
        ))
    }
}

pub fn parse(text: &str) -> Result<Railway> {
    from_lines(list::lines(text).zip(1..))
}

fn from_lines<'a>(mut lines: impl Iterator<Item = (&'a str, usize)>) -> Result<Railway> {
    let mut builder = Builder::new("line");
    lines.try_for_each(|(line, number)| builder.add_line(line, number))?;
    builder.finish()
}

/// A spreadsheet may have a title and a header, which have words where a switch has ends.
fn parse_sheet(text: &str) -> Result<Railway> {
    let (fence, text) = titles::fenced(text);
    let lines = list::lines(text).zip(1..).skip(fence).filter(|(line, _)| !titles::is_blank(line));
    let (lines, numbers): (Vec<_>, Vec<_>) = lines.unzip();
    let words = |i: usize| lines[i].split(|c: char| !c.is_alphanumeric()).filter(|w| !w.is_empty());
    let stem = |i| words(i).position(|word| word.eq_ignore_ascii_case("stem"));
    let role = |i| match words(i).filter(|word| split_end(word).is_ok()).count() {
        _ if lines[i].starts_with('#') => Role::Title,
        _ if stem(i).is_some() && words(i).count() > 2 => Role::Heading,
        _ if words(i).all(|word| word.len() < 3) => Role::Row,
        0 => Role::Title,
        1 => Role::Odd,
        _ => Role::Row,
    };
    let cure = |_, _| "start a title with #, or write a switch as three ends".into();
    let mut start = titles::count(text, &numbers, role, cure)?;
    if start < lines.len() && role(start) == Role::Heading {
        if !lines[start]
            .split([',', ';', '\t'])
            .next()
            .is_some_and(|cell| cell.to_lowercase().contains("stem"))
        {
            bail!("line {}: the stem is not the first column", numbers[start];
                "put the stem first, and then the two branches");
        }
        start += 1;
    }
    from_lines(lines.into_iter().zip(numbers).skip(start))
}

/// A layout from one text for each switch.
pub fn from_items(items: impl Iterator<Item = Result<String>>) -> Result<Railway> {
    let mut builder = Builder::new("item");
    for (i, item) in items.enumerate() {
        builder.add_line(&item.map_err(|error| error.at(format_args!("item {i}")))?, i)?;
    }
    builder.finish()
}

pub fn switch_text(railway: &Railway, switch: &[End; 3]) -> String {
    switch.map(|end| railway.name(end)).join(" ")
}

/// The layouts in a file, in its order. A text file holds one, named after the file.
pub fn read_all(files: &dyn Files, path: &Path) -> Result<Vec<(String, Railway)>> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let extension = files::extension(path);
    let layouts = if matches!(extension.as_str(), "yaml" | "yml" | "json") {
        match yaml::read_tree(files, path)? {
            Node::Map(layouts) if !layouts.is_empty() => {
                let read = |(name, node): (String, Node)| match from_node(&node) {
                    Ok(railway) => Ok((name, railway)),
                    Err(error) => Err(error.at(place_of(files, &name, path))),
                };
                layouts.into_iter().map(read).collect()
            }
            node => from_node(&node).map(|railway| vec![(stem, railway)]),
        }
    } else {
        let parse = if matches!(extension.as_str(), "csv" | "tsv") { parse_sheet } else { parse };
        parse(&files.read_text(path)?).map(|railway| vec![(stem, railway)])
    };
    layouts.map_err(|error| error.at(path.display()))
}

/// The layout with this name, or the only one.
pub fn read(files: &dyn Files, path: &Path, name: Option<&str>) -> Result<Railway> {
    let mut layouts = read_all(files, path)?;
    let names = || layouts.iter().map(|(name, _)| name.as_str());
    let index = match name {
        None if layouts.len() == 1 => 0,
        None => {
            let all = shorten(&names().collect::<Vec<_>>().join(", "), 200);
            bail!("{} holds {}: {all}", path.display(), counted(layouts.len(), "layout");
                "name one, as in read_railway(path, name), or take all with read_railways(path)");
        }
        Some(name) => names()
            .position(|known| known == name)
            .or_else(|| names().position(|known| known.eq_ignore_ascii_case(name)))
            .ok_or_else(|| choice::unknown("layout", name, names()).at(path.display()))?,
    };
    Ok(layouts.swap_remove(index).1)
}

/// A tree keeps no lines, so a faulty layout is looked up in the text by its name.
fn place_of(files: &dyn Files, name: &str, path: &Path) -> String {
    let text = files.read_text(path).unwrap_or_default();
    let is_heading = |line: &str| {
        line.split_once(':').is_some_and(|(key, _)| key.trim().trim_matches(['"', '\'']) == name)
    };
    let line = list::lines(&text).position(is_heading).map(|i| format!(" (from line {})", i + 1));
    format!("layout `{}`{}", shorten(name, 40), line.unwrap_or_default())
}

fn from_node(node: &Node) -> Result<Railway> {
    fn words(node: &Node) -> Result<String> {
        match node {
            Node::Text(text) => Ok(text.clone()),
            Node::Null => Ok(String::new()),
            Node::List(ends) => Ok(ends.iter().map(words).collect::<Result<Vec<_>>>()?.join(" ")),
            _ => Err(Error::new("this is not a list of switches")
                .hint("give each layout as text or a list, as in `oval: C1 A1 B1 / A2 B2 C2`")),
        }
    }
    match node {
        Node::List(switches) => from_items(switches.iter().map(words)),
        text => parse(&words(text)?),
    }
}
