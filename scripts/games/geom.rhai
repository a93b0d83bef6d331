//! A geometry workspace: ruler, compass, protractor and patty paper, with construction tasks.
//
// Usage: algoslate run geom [PROBLEM.geom | DRAWING.yaml]
//        algoslate run geom TASK [DRAWING.yaml]
// With --watch, the picture follows the problem file.
// With --web, it is in a browser and takes fingers.
// TASK is a name from tasks(), such as midpoint, or a .rhai file that has
// `export const exercise = task(#{...});`.

import "algoslate/geom" as geom;
import "algoslate/exercise" as exercise;

fn is_task_name(word) {
    word != () && "." !in word && "/" !in word && !exists(word)
}

// The file may come from anyone, so it is loaded in a dry run, where it can write nothing.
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

let wanted = ARGS.get(0);
if wanted?.ends_with(".rhai") == true {
    play(exercise::game(dry_run(|| task_in(wanted)), ARGS.get(1)));
} else if is_task_name(wanted) {
    play(exercise::game(task(wanted), ARGS.get(1)));
} else {
    play(geom::game(wanted));
}
