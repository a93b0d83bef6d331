//! Where a lesson's pictures go, so that none of them replaces a file that someone else made.
//
// A hidden list in the folder says what each of our pictures shows. A picture is drawn again in
// its old place, and any other file that is in the way is passed over.

/// The path for the picture called `file`. The folder is made if need be.
fn place(folder, file) {
    place(folder, file, file)
}

/// The same, where pictures of different subjects may ask for one name.
fn place(folder, file, subject) {
    make_folder(folder);
    let list = `${folder}/.algoslate-pictures.json`;
    let subjects = subjects_in(list);
    let number = 1;
    loop {
        let name = numbered(file, number);
        let path = `${folder}/${name}`;
        // Many file systems take Oval.png and oval.png for one file.
        let key = name.to_lower();
        if key !in subjects && !exists(path) {
            subjects[key] = subject;
            write_text(list, subjects.to_json());
        }
        if subjects[key] == subject {
            if number > 1 { print(`The name ${file} is taken, so this picture is ${name}.`); }
            return path;
        }
        number += 1;
    }
}

/// Any text, as the part of a file's name before the dot.
fn file_stem(text) {
    // A letter takes up to four bytes, and a name has room for 255.
    const LONGEST = 50;
    let stem = "";
    for letter in text.sub_string(0, LONGEST) {
        let is_control = letter < ' ' || (letter >= '\x7f' && letter <= '\u009f');
        stem += if is_control || letter in "/\\:*?\"<>|. " { '-' } else { letter };
    }
    if stem == "" || is_windows_device(stem.to_lower()) { stem + "-" } else { stem }
}

private fn subjects_in(list) {
    if !exists(list) { return #{}; }
    try {
        let subjects = from_json(read_text(list));
        assert_eq(type_of(subjects), "map");
        return subjects;
    } catch {
        fail(`${list} is not a list of pictures`, "delete it, or name another folder");
    }
}

private fn is_windows_device(stem) {
    if stem in ["con", "prn", "aux", "nul"] { return true; }
    stem.len() == 4 && stem.sub_string(0, 3) in ["com", "lpt"] && stem[3] in "123456789"
}

/// table.png, table-2.png, table-3.png and so on.
private fn numbered(file, number) {
    if number == 1 { return file; }
    let parts = file.split_rev(".", 2);
    `${parts[1]}-${number}.${parts[0]}`
}
