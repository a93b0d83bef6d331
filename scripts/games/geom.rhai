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

let wanted = ARGS.get(0);
if wanted?.ends_with(".rhai") == true {
    import wanted as teacher;
    let problem = ();
    try {
        problem = teacher::exercise;
    } catch {
        throw `${wanted} exports no exercise` + "\nhint: write export const exercise = task(#{…});";
    }
    play(exercise::game(task(problem), ARGS.get(1)));
} else if is_task_name(wanted) {
    play(exercise::game(task(wanted), ARGS.get(1)));
} else {
    play(geom::game(wanted));
}
