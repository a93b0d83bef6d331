//! `import`: files relative to the importing one, and the bundled parts.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;

use rhai::{EvalAltResult, Position};

use super::embedded::{self, PARTS};
use super::sources::{Source, Sources};
use crate::values::native::Res;
use crate::vm::{self, Library, Machine};
use crate::{bail, host};

#[derive(Clone)]
pub struct Importer {
    sources: Rc<Sources>,
    /// `None` while the module is still loading.
    loaded: Rc<RefCell<HashMap<PathBuf, Option<Rc<Library>>>>>,
}

impl Importer {
    pub fn new(sources: Rc<Sources>) -> Self {
        Self { sources, loaded: Rc::default() }
    }

    /// Lets the next input see files as they have been edited since.
    pub fn forget(&self) {
        self.loaded.take();
    }

    pub fn for_machine(&self) -> vm::Importer {
        let this = self.clone();
        Box::new(move |machine, importer, name, at| {
            this.load(machine, importer, name, at).map_err(|mut error| {
                error.set_position(at);
                error
            })
        })
    }

    fn load(
        &self,
        machine: &Machine,
        importer: &str,
        name: &str,
        at: Position,
    ) -> Res<Rc<Library>> {
        let part = name.strip_prefix("algoslate/");
        let mut path =
            self.sources.named(importer).map(|source| source.folder.clone()).unwrap_or_default();
        path.push(if name.ends_with(".rhai") { name.into() } else { format!("{name}.rhai") });
        let key = if part.is_some() { name.into() } else { host::files().identity(&path) };
        match self.loaded.borrow().get(&key) {
            Some(Some(module)) => return Ok(module.clone()),
            Some(None) => {
                bail!("`{name}` ends up importing itself"; "move what both files need into a third")
            }
            None => {}
        }
        let source = Rc::new(match part {
            Some(part) => embedded::find("bundled part", &[PARTS], part)?.source(),
            None => Source::read(&*host::files(), &path)?,
        });
        self.loaded.borrow_mut().insert(key.clone(), None);
        let module = self.sources.parse(machine, source.clone()).and_then(|ast| machine.load(&ast));
        self.loaded.borrow_mut().remove(&key);
        let module =
            module.map_err(|error| EvalAltResult::ErrorInModule(source.name.clone(), error, at))?;
        self.loaded.borrow_mut().insert(key, Some(module.clone()));
        Ok(module)
    }
}
