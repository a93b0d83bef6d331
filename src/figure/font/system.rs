//! The fonts that are installed. They are listed only when one is first needed.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use ttf_parser::{Face, GlyphId};

use super::{Font, FontFile};
use crate::bail;
use crate::support::choice::closest;
use crate::support::text::shorten;
use crate::support::{Error, Result, stop};

pub fn glyph_for(letter: char) -> Option<(Font, GlyphId)> {
    installed().find(letter)
}

/// A family's name as it spells it, with its regular and bold faces.
pub fn family(name: &str) -> Result<(String, [Font; 2])> {
    installed().family(name)
}

fn installed() -> MutexGuard<'static, SystemFonts> {
    static FONTS: LazyLock<Mutex<SystemFonts>> = LazyLock::new(|| Mutex::new(SystemFonts::new()));
    FONTS.lock().unwrap_or_else(PoisonError::into_inner)
}

struct SystemFonts {
    database: fontdb::Database,
    /// Plain sans faces first and then by path, so that every run picks the same one.
    order: Vec<fontdb::ID>,
    loaded: BTreeMap<fontdb::ID, Font>,
    found: BTreeMap<char, Option<(Font, GlyphId)>>,
}

impl SystemFonts {
    fn new() -> Self {
        let mut database = fontdb::Database::new();
        database.load_system_fonts();
        let mut faces: Vec<_> = database.faces().collect();
        faces.sort_by_cached_key(|face| {
            let path = if let fontdb::Source::File(path) = &face.source {
                path.clone()
            } else {
                PathBuf::new()
            };
            let is_slanted = face.style != fontdb::Style::Normal;
            let is_sans = face.families.iter().any(|(name, _)| name.contains("Sans"));
            (is_slanted, face.weight.0.abs_diff(400), !is_sans, path, face.index)
        });
        let order = faces.iter().map(|face| face.id).collect();
        Self { database, order, loaded: BTreeMap::new(), found: BTreeMap::new() }
    }

    fn family(&self, name: &str) -> Result<(String, [Font; 2])> {
        let families = || self.database.faces().flat_map(|face| &face.families);
        let Some((name, _)) = families().find(|(own, _)| own.eq_ignore_ascii_case(name)) else {
            let missing = Error::new(format!("no font `{}` is installed", shorten(name, 40)));
            return Err(missing.hint(match closest(name, families().map(|(own, _)| &**own)) {
                Some(near) => format!("did you mean `{near}`?"),
                None => "give the name of a family, or the path of a .ttf or .otf file".into(),
            }));
        };
        let members = self.order.iter().filter_map(|&id| self.database.face(id));
        let members = members.filter(|face| face.families.iter().any(|(own, _)| own == name));
        let load = |weight: fontdb::Weight| {
            let nearest = members.clone().min_by_key(|face| {
                let is_slanted = face.style != fontdb::Style::Normal;
                let is_stretched = face.stretch != fontdb::Stretch::Normal;
                (is_slanted, is_stretched, face.weight.0.abs_diff(weight.0))
            })?;
            self.database.with_face_data(nearest.id, FontFile::keep)?
        };
        match (load(fontdb::Weight::NORMAL), load(fontdb::Weight::BOLD)) {
            (Some(regular), Some(bold)) => Ok((name.clone(), [regular, bold])),
            _ => bail!("the font `{name}` cannot be read"; "choose another"),
        }
    }

    fn find(&mut self, letter: char) -> Option<(Font, GlyphId)> {
        if let Some(known) = self.found.get(&letter) {
            return *known;
        }
        let found = self.search(letter);
        // A search that was called off has settled nothing.
        if !stop::is_requested() {
            self.found.insert(letter, found);
        }
        found
    }

    fn search(&mut self, letter: char) -> Option<(Font, GlyphId)> {
        let outline = |face: &Face| {
            face.glyph_index(letter).filter(|&id| face.glyph_bounding_box(id).is_some())
        };
        if let Some(found) =
            self.loaded.values().find_map(|&font| Some((font, outline(&font.face)?)))
        {
            return Some(found);
        }
        let (id, font, glyph) =
            self.order.iter().take_while(|_| !stop::is_requested()).find_map(|&id| {
                self.database.with_face_data(id, |data, index| {
                    let glyph = outline(&Face::parse(data, index).ok()?)?;
                    Some((id, FontFile::keep(data, index)?, glyph))
                })?
            })?;
        self.loaded.insert(id, font);
        Some((font, glyph))
    }
}
