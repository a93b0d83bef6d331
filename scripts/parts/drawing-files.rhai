//! The files of a geom drawing: NAME.yaml, and its picture NAME.svg.
//
// A picture ends with a seal, which holds a checksum of itself and of its drawing's name. Only a
// picture with an unbroken seal is ever drawn again, so nobody's own work is replaced.

/// A name for a new drawing that no file has, and whose picture no file has either.
fn free_name() {
    let number = 1;
    loop {
        let stem = numbered("drawing", number);
        if !exists(`${stem}.yaml`) && !exists(`${stem}.svg`) { return `${stem}.yaml`; }
        number += 1;
    }
}

/// The name under which unsaved work is remembered, for a text that says what it was begun from.
fn slot(origin) {
    `geom drawing ${checksum(origin)}`
}

/// The saved drawings that can be found: those used lately, and then those with a name of ours.
fn known() {
    const MOST_NUMBERED = 30;
    let paths = recent();
    for number in 1..=MOST_NUMBERED {
        let path = `${numbered("drawing", number)}.yaml`;
        if path !in paths { paths.push(path); }
    }
    paths.filter(|path| exists(path))
}

fn note_use(path) {
    const MOST_RECENT = 20;
    let paths = [path] + recent().filter(|other| other != path);
    remember("geom files", paths.extract(0, MOST_RECENT));
}

private fn recent() {
    let paths = recall("geom files");
    if type_of(paths) == "array" { paths.filter(|path| type_of(path) == "string") } else { [] }
}

/// Whether there is an SVG of the drawing's name beside it.
fn has_picture(file) {
    exists(`${stem_of(file)}.svg`)
}

/// Draws the workspace beside its drawing, and gives the picture's path.
fn save_picture(file, w) {
    let path = picture_path(file);
    w.save(path, #{tools: false});
    let svg = read_text(path);
    write_text(path, svg + seal(file, svg));
    path
}

private fn picture_path(file) {
    let number = 1;
    loop {
        let path = `${numbered(stem_of(file), number)}.svg`;
        if !exists(path) || is_picture_of(file, path) { return path; }
        number += 1;
    }
}

private fn is_picture_of(file, path) {
    let text = "";
    try {
        text = read_text(path);
    } catch {
        return false;
    }
    let parts = text.split_rev(seal_opening(), 2);
    parts.len() == 2 && text == parts[1] + seal(file, parts[1])
}

private fn seal_opening() {
    "<!-- algoslate draws this picture again unless it has been changed."
}

private fn seal(file, svg) {
    `${seal_opening()} Checksum ${checksum(last_name(file) + svg)} -->` + "\n"
}

private fn checksum(text) {
    // A prime that is small enough for the sum never to overflow.
    const MODULUS = 1_000_000_000_039;
    let sum = 0;
    for letter in text { sum = (sum * 65_599 + letter.to_int()) % MODULUS; }
    sum
}

private fn last_name(path) {
    path.replaced("\\", "/").split("/")[-1]
}

private fn stem_of(file) {
    if "." in last_name(file) { file.split_rev(".", 2)[-1] } else { file }
}

private fn numbered(stem, number) {
    if number == 1 { stem } else { `${stem}-${number}` }
}
