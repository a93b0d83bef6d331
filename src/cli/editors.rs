//! What editors need to complete names.

use std::collections::BTreeSet;
use std::path::Path;

use crate::files::Files;
use crate::interpreter::catalogue;
use crate::support::Result;
use crate::system::{Disk, output};

pub fn write_definitions(folder: &Path) -> Result<()> {
    let files: &dyn Files = &Disk::default();
    files.make_folder(folder)?;
    let stock = rhai::Engine::new();
    for (name, text) in
        stock.definitions().iter_files().chain([("algoslate.d.rhai".into(), own_definitions())])
    {
        files.write(&folder.join(name), text.as_bytes())?;
    }
    output::notice(&format!("Wrote the definitions to {}.", folder.display()));
    Ok(())
}

fn own_definitions() -> String {
    let mut text =
        String::from("module static;\n\n/// The script's arguments.\nconst ARGS: Array;\n");
    for entry in catalogue::own() {
        let (head, params) = match (entry.name.strip_prefix('.'), entry.signature.split_once('(')) {
            (Some(property), _) => {
                (format!("get {property}"), entry.signature.split('.').next().unwrap_or_default())
            }
            (_, Some((name, params))) => (name.into(), params.trim_end_matches(')')),
            _ => continue,
        };
        let params: Vec<&str> = params.split(", ").filter(|param| !param.is_empty()).collect();
        let counts: BTreeSet<usize> =
            (0..params.len()).filter(|&i| params[i].ends_with('?')).chain([params.len()]).collect();
        let doc: String = entry
            .doc
            .lines()
            .map(|line| format!("/// {line}").trim_end().to_string() + "\n")
            .collect();
        for count in counts {
            let typed: Vec<String> = params[..count]
                .iter()
                .map(|param| format!("{}: ?", param.trim_end_matches('?')))
                .collect();
            text += &format!("\n{doc}fn {head}({}) -> ?;\n", typed.join(", "));
        }
    }
    text
}
