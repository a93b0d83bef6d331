//! Parts of these scripts are edits of clap_complete's text, which a new version could undo.

use crate::common::{Desk, assert_mentions};

#[test]
fn zsh_takes_the_first_word_for_a_command_or_a_file() {
    let script = Desk::new().run(&["completions", "zsh"]).out;
    let parts = ["case $line[1] in", " geom ", "_commands; _files}", "(*)\n_files", "'--web=-["];
    assert_mentions(&script, &parts);
    assert_mentions(&script, &["'*:args:_files'"]);
}

#[test]
fn fish_offers_bundled_names_and_files() {
    let script = Desk::new().run(&["completions", "fish"]).out;
    let line_with = |part: &str| script.lines().find(|line| line.contains(part)).expect(part);
    assert_mentions(line_with("follows run"), &[" geom ", " tour"]);
    assert_mentions(line_with("follows completions"), &["zsh"]);
    assert_mentions(&script, &["_needs_command\" -a \"run\"", " 'web=?' "]);
    assert!(!line_with("subcommand run\" -l web").ends_with(" -r"));
}
