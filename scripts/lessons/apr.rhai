//! Are all points of a railway reachable? Give it a layout file, then a folder for the pictures.

import "algoslate/pictures" as pictures;

const MOST_FOLLOWED = 2000;
const MOST_DRAWN = 200;
const WIDEST_NAME = 200;

fn report(name, layout, folder) {
    let table = reachability(layout);
    let switches = layout.switches.len;
    // Shortening also takes out any sign that a terminal would obey.
    let title = shorten(name, global::WIDEST_NAME);
    print(`${title}: ${layout}`);
    print("");
    print(table);
    if switches <= global::MOST_FOLLOWED {
        print(`Rounds that changed the table: ${closure_steps(layout).rounds}`);
    }
    if layout.is_apr() {
        print("APR: all points are reachable.");
    } else {
        print(`Not APR: ${layout.reason}.`);
    }

    let path = pictures::place(folder, `${pictures::file_stem(name)}.png`, name);
    let picture = if switches <= global::MOST_DRAWN { panels([layout, table]) } else { table };
    picture.save(path, #{title: title});
    print(`Drawn in ${path}`);
    print("");
}

let folder = ARGS.get(1) ?? "apr";
let layouts = if ARGS.is_empty {
    print("No file was given, so here are two classic layouts. "
        + "For your own: algoslate run apr FILE [FOLDER]\n");
    #{oval: railway("C1 A1 B1 / A2 B2 C2"), dumbbell: railway("A1 B1 B2 / A2 C1 C2")}
} else {
    read_railways(ARGS[0])
};

for name in layouts.keys() {
    report(name, layouts[name], folder);
}
