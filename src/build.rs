//! Lists the Rhai files to embed, so that adding one takes no Rust, and packs the English words.
//! With the feature `export`, it also builds the core again, for a browser.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let (root, out) = (env::var("CARGO_MANIFEST_DIR")?, env::var("OUT_DIR")?);
    list_scripts(Path::new(&root), Path::new(&out))?;
    pack_english(Path::new(&root), Path::new(&out))?;
    #[cfg(feature = "export")]
    build_player(Path::new(&root), Path::new(&out))?;
    Ok(())
}

fn list_scripts(root: &Path, out: &Path) -> Result<(), Box<dyn Error>> {
    let mut table = String::from("&[");
    println!("cargo::rerun-if-changed=stdlib\ncargo::rerun-if-changed=scripts");
    for folder in ["stdlib", "scripts/games", "scripts/lessons", "scripts/parts"] {
        let entries = fs::read_dir(root.join(folder)).into_iter().flatten().flatten();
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
    Ok(fs::write(out.join("embedded.rs"), table + "]")?)
}

/// Each word is a byte for how much of the word before to drop, and then its own ending. This
/// halves what the list adds to an exported page.
fn pack_english(root: &Path, out: &Path) -> Result<(), Box<dyn Error>> {
    let list = fs::read_to_string(root.join("stdlib/data/english.txt"))?;
    let (mut packed, mut before) = (Vec::new(), "");
    for word in list.lines() {
        let shared = word.chars().zip(before.chars()).take_while(|(a, b)| a == b);
        let kept: usize = shared.map(|(letter, _)| letter.len_utf8()).sum();
        packed.push(u8::try_from(before.len() - kept)?);
        packed.extend(word[kept..].bytes());
        before = word;
    }
    Ok(fs::write(out.join("english.packed"), packed)?)
}

#[cfg(feature = "export")]
fn build_player(root: &Path, out: &Path) -> Result<(), Box<dyn Error>> {
    const TARGET: &str = "wasm32-unknown-unknown";
    /// The stack is the one that `vm/depth.rs` counts on.
    const FLAGS: [&str; 2] = ["-Ctarget-feature=+simd128", "-Clink-arg=-zstack-size=8388608"];

    println!("cargo::rerun-if-changed=src\ncargo::rerun-if-changed=Cargo.lock");
    // Beside the folders of the profiles, so that a debug and a release build share it.
    let folder = out.ancestors().nth(4).unwrap_or(out).join("player");
    let mut cargo = std::process::Command::new(env::var("CARGO")?);
    cargo.args(["rustc", "--lib", "--crate-type=cdylib", "--profile=player", "--target", TARGET]);
    cargo.arg("--target-dir").arg(&folder).current_dir(root);
    cargo.env("CARGO_ENCODED_RUSTFLAGS", FLAGS.join("\x1f"));
    cargo.env_remove("RUSTC_WORKSPACE_WRAPPER").env_remove("CARGO_FEATURE_EXPORT");
    if !cargo.stdout(std::io::stderr()).status()?.success() {
        return Err(
            format!("the player did not build; it needs: rustup target add {TARGET}").into()
        );
    }
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(folder.join(TARGET).join("player/algoslate.wasm")).out_name("player");
    bindgen.no_modules(true)?.remove_name_section(true).omit_default_module_path(true);
    bindgen.generate(out)?;
    let module = fs::read(out.join("player_bg.wasm"))?;
    Ok(fs::write(out.join("player.wasm.lzma"), compressed(&module)?)?)
}

/// Browsers can inflate, but that leaves the player half as large again as LZMA does.
#[cfg(feature = "export")]
fn compressed(bytes: &[u8]) -> std::io::Result<Vec<u8>> {
    use lzma_rust2::{LzmaOptions, LzmaWriter};
    // `unpack.js` counts on these three. WebAssembly has no alignment for the last two to use.
    let options = LzmaOptions { lc: 4, lp: 0, pb: 0, nice_len: 273, ..LzmaOptions::with_preset(7) };
    let mut writer = LzmaWriter::new_use_header(Vec::new(), &options, Some(bytes.len() as u64))?;
    std::io::Write::write_all(&mut writer, bytes)?;
    writer.finish()
}
