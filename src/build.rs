//! Lists the Rhai files to embed, so that adding one takes no Rust.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let root = env::var("CARGO_MANIFEST_DIR")?;
    let mut table = String::from("&[");
    println!("cargo::rerun-if-changed=stdlib\ncargo::rerun-if-changed=scripts");
    for folder in ["stdlib", "scripts/games", "scripts/lessons", "scripts/parts"] {
        let entries = fs::read_dir(Path::new(&root).join(folder)).into_iter().flatten().flatten();
        let mut names: Vec<String> = entries
            .filter_map(|entry| Some(entry.file_name().to_str()?.strip_suffix(".rhai")?.into()))
            .collect();
        names.sort();
        for name in names {
            let text = format!(
                r#"include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/{folder}/{name}.rhai"))"#
            );
            write!(table, "Embedded {{ folder: {folder:?}, name: {name:?}, text: {text} }},")?;
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("embedded.rs"), table + "]")?)
}
