//! Tasks as a command line names them.

fn is_task(word) {
    word.ends_with(".rhai") || ("." !in word && "/" !in word && !exists(word))
}

/// A bundled task, or that of a file with `export const exercise = task(#{...});`.
fn named(word) {
    // The file may come from anyone, so it is loaded in a dry run, where it can write nothing.
    if word.ends_with(".rhai") { dry_run(|| task_in(word)) } else { task(word) }
}

fn task_in(file) {
    import file as teacher;
    let problem = ();
    try {
        problem = teacher::exercise;
    } catch {
        fail(`${file} exports no exercise`, "write export const exercise = task(#{…});");
    }
    task(problem)
}
