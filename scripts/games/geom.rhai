//! A geometry workspace: ruler, compass, protractor and patty paper, with construction tasks.
//
// Usage: algoslate run geom [PROBLEM.geom | DRAWING.yaml | TASK | TASK.rhai]
// With --watch, the picture follows the problem file. With --web, it is in a browser and takes fingers.
// TASK is a name from tasks(), such as midpoint. A TASK.rhai has `export const exercise = task(#{...});`.

import "algoslate/geom" as geom;
import "algoslate/exercise" as exercise;

fn is_task_name(word) { word != () && "." !in word && "/" !in word && !exists(word) }

let wanted = ARGS.get(0);
if wanted?.ends_with(".rhai") == true {
    import wanted as teacher;
    play(exercise::game(teacher::exercise));
} else if is_task_name(wanted) {
    play(exercise::game(task(wanted)));
} else {
    play(geom::game(wanted));
}
