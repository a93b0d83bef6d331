//! Are all points of a railway reachable? Give it a layout file, and then a folder for the pictures.

const MOST_FOLLOWED = 2000;
const MOST_DRAWN = 200;

/// A layout's name may hold anything; a file's may not.
fn file_name(name) {
    name.to_array().map(|letter| if letter in "/\\:*?\"<>|. " || letter < ' ' { '-' } else { letter }).join()
}

fn report(name, layout, folder) {
    let table = reachability(layout);
    let switches = layout.switches.len;
    print(`${name}: ${layout}`);
    print("");
    print(table);
    if switches <= global::MOST_FOLLOWED {
        print(`Rounds that changed the table: ${closure_steps(layout).rounds}`);
    }
    print(if layout.is_apr() { "APR: all points are reachable." } else { `Not APR: ${layout.reason}.` });

    let path = `${folder}/${file_name(name)}.png`;
    let picture = if switches <= global::MOST_DRAWN { panels([layout, table]) } else { table };
    picture.save(path, #{title: name});
    print(`Drawn in ${path}`);
    print("");
}

let folder = ARGS.get(1) ?? "apr";
let layouts = if ARGS.is_empty {
    print("No file was given, so here are two classic layouts. For your own: algoslate run apr FILE [FOLDER]\n");
    #{oval: railway("C1 A1 B1 / A2 B2 C2"), dumbbell: railway("A1 B1 B2 / A2 C1 C2")}
} else {
    read_railways(ARGS[0])
};

make_folder(folder);
for name in layouts.keys() {
    report(name, layouts[name], folder);
}
