//! Construction tasks for a class: a sheet for each pupil, and everyone's progress for the teacher.
//
// Usage: algoslate run class [TASK...] [RESULTS.csv] --web=ADDRESS
// TASK is a name from tasks(), such as midpoint, or a .rhai file that has
// `export const exercise = task(#{...});`. With none, the class takes the whole course.
// ADDRESS is this computer's, on the pupils' network.

import "algoslate/class" as class;
import "algoslate/course" as course;
import "algoslate/task-files" as task_files;

let is_table = |word| word.to_lower().ends_with(".csv");
let names = ARGS.filter(|word| !is_table.call(word));
if names.is_empty() { names = course::order(); }
let problems = names.map(|name| #{name: name, task: task_files::named(name)});
let last = play(class::game(problems, ARGS.find(is_table)));
if last.has_written { print(`The results are in ${last.file}.`); }
