//! The gallery shows what its script makes today.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use super::files::play_gif;
use super::references::{pixels_match, pngs_match};
use crate::common::{Desk, project_file};

const SCRIPT: &str = "docs/gallery/make.rhai";
const PAGE: &str = "docs/gallery.md";

fn files_in(folder: &Path) -> BTreeSet<String> {
    let names = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name());
    names.map(|name| name.into_string().unwrap()).collect()
}

fn gifs_match(a: &[u8], b: &[u8]) -> bool {
    let [a, b] = [a, b].map(play_gif);
    a.len() == b.len() && a.iter().zip(&b).all(|(a, b)| a.0 == b.0 && pixels_match(&a.1, &b.1))
}

#[test]
fn the_gallery_is_up_to_date() {
    let kept = |path| fs::read_to_string(project_file(path)).unwrap();
    let desk = Desk::new();
    desk.write(SCRIPT, kept(SCRIPT)).write("target/.keep", "");
    let outcome = desk.run(&[SCRIPT]);
    assert_eq!(outcome.status, Some(0), "{}", outcome.err);

    let (made, gallery) = (desk.path("docs/gallery"), project_file("docs/gallery"));
    assert_eq!(files_in(&made), files_in(&gallery));
    let mut stale = Vec::new();
    for name in files_in(&made) {
        let [new, old] = [&made, &gallery].map(|folder| fs::read(folder.join(&name)).unwrap());
        let is_fresh = match name.rsplit('.').next() {
            _ if new == old => true,
            Some("png") => pngs_match(&new, &old),
            Some("gif") => gifs_match(&new, &old),
            _ => false,
        };
        if !is_fresh {
            stale.push(name);
        }
    }
    if desk.read(PAGE) != kept(PAGE) {
        stale.push(PAGE.into());
    }
    assert!(stale.is_empty(), "{stale:?} are stale; run `cargo run --release -- {SCRIPT}`");
}
