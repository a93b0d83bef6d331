//! A course in compass and straightedge, and a geometry sheet with protractor and patty paper.
//
// Usage: algoslate run geom
//        algoslate run geom TASK [DRAWING.yaml]
//        algoslate run geom blank | PROBLEM.geom | DRAWING.yaml
// With --watch, the picture follows the problem file.
// With --web, it is in a browser and takes fingers.
// TASK is a name from tasks(), such as midpoint, or a .rhai file that has
// `export const exercise = task(#{...});`.

import "algoslate/course" as course;
import "algoslate/exercise" as exercise;
import "algoslate/geom" as geom;
import "algoslate/task-files" as task_files;

let wanted = ARGS.get(0);
if wanted != () && !task_files::is_task(wanted) {
    play(geom::game(wanted));
} else if ARGS.len() > 1 || wanted?.ends_with(".rhai") == true {
    play(exercise::game(task_files::named(wanted), ARGS.get(1)));
} else {
    play(course::game(wanted));
}
