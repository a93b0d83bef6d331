//! Files as people save them, and what is said about those that cannot be read.

use algoslate::formats::csv::{Dialect, Table};
use algoslate::formats::yaml;
use algoslate::system::Disk;
use proptest::prelude::*;

use crate::common::{Desk, assert_mentions, seeded};

#[track_caller]
fn reads_as(reader: &str, name: &str, contents: impl AsRef<[u8]>, value: &str) {
    Desk::new().write(name, contents).eval(&format!("assert_eq({reader}({name:?}), {value})"));
}

#[track_caller]
fn refuses(reader: &str, name: &str, contents: impl AsRef<[u8]>, parts: &[&str]) {
    assert_mentions(
        &Desk::new().write(name, contents).error(&format!("{reader}({name:?})")),
        parts,
    );
}

/// The same text as other systems save it.
pub fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        text.into(),
        text.replace('\n', "\r").into(),
        format!("\n{}\n", text.replace('\n', "  \n\n")).into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into(),
    ]
}

#[test]
fn every_reader_takes_every_saved_form() {
    for (reader, name, text, value) in [
        ("read_list", "a.txt", "Null\nTrue\nNan\nZoë\n", r#"["Null", "True", "Nan", "Zoë"]"#),
        (
            "read_csv",
            "a.csv",
            "name,n\nNull,1\nZoë,2\n",
            r#"[#{name: "Null", n: 1}, #{name: "Zoë", n: 2}]"#,
        ),
        ("read_yaml", "a.yaml", "Null: 1\nname: Zoë\n", r#"#{"Null": 1, name: "Zoë"}"#),
        ("read_yaml", "a.json", "{\n\t\"a\": [1, \"\\ud83d\\ude82\"]\n}\n", r#"#{a: [1, "🚂"]}"#),
    ] {
        for bytes in saved_forms(text) {
            reads_as(reader, name, bytes, value);
        }
    }
}

#[test]
fn tables_of_every_shape_read_alike() {
    for text in [
        "name;height\nTrue;1,5\nNan;2\n",
        "name\theight\nTrue\t1.5\nNan\t2",
        "name | height\nTrue | 1.5\nNan | 2\n",
        "sep=;\nname;height\nTrue;1.5\nNan;2\n",
        "Our class\nname,height\nTrue,1.5\nNan,2\n",
        "Our class,\n,\nname,height\nTrue,1.5\n,\nNan,2\n",
        "Our class, 1990\n\nname;height\nTrue;1,5\nNan;2,0\n",
        "Our class, 1990\n\nname,height,,\nTrue,1.5,,\nNan,2,,\n",
        "Our class, spring\n\nname,height,,\nTrue,1.5,,\nNan,2,,\n",
        "name,height\n\nTrue,1.5,\nNan,2,\n",
        "\"name\",\"height\"\n\"True\",\"1.5\"\n\"Nan\",\"2\"\n",
        " name , height\n \"True\" , 1.5,\n Nan , 2\n",
    ] {
        reads_as(
            "read_csv",
            "a.csv",
            text,
            r#"[#{name: "True", height: 1.5}, #{name: "Nan", height: 2}]"#,
        );
    }
}

#[test]
fn a_column_has_one_type() {
    let rows = r#"[#{zip: "007", id: "1", n: (), ok: true},
        #{zip: "12", id: "99999999999999999999", n: 3, ok: ()}]"#;
    reads_as("read_csv", "a.csv", "zip,id,n,ok\n007,1,,true\n12,99999999999999999999,3\n", rows);
    reads_as("read_csv", "a.csv", "name\nNaN\ninf\n", r#"[#{name: "NaN"}, #{name: "inf"}]"#);
    reads_as("read_csv", "a.csv", "x\nNaN\n1.5\nn/a\n", "[#{x: ()}, #{x: 1.5}, #{x: ()}]");
    reads_as(
        "read_csv",
        "a.csv",
        "Who,Size,\nname,w,h\nNan,1,2\n",
        r#"[#{name: "Nan", w: 1, h: 2}]"#,
    );
    reads_as("read_csv", "a.csv", ",w\n0,1\n", "[#{column_1: 0, w: 1}]");
    reads_as("read_csv", "a.csv", "", "[]");
    let desk = Desk::new();
    desk.write("a.csv", "x y\nn m\n1 2\n");
    desk.eval(
        r#"let rows = read_csv("a.csv", #{text: true, separator: " ", header_line: 2});
           assert_eq(rows, [#{n: "1", m: "2"}])"#,
    );
}

#[test]
fn faulty_tables_are_refused_with_their_line() {
    refuses("read_csv", "a.csv", "a,b\n1,2\n3,4\n5,6,7\n", &["a.csv", "line 4", "3 cells"]);
    refuses("read_csv", "a.csv", "a,b\n1,2,3\n4,5,6\n", &["line 2", "3 cells"]);
    refuses("read_csv", "a.csv", "a,b\n\"x\ny\",2\n\"open,3\n", &["line 4", "never closed"]);
    refuses("read_csv", "a.csv", "a,b\n\"open,1\n\"next\",2\n", &["opens on line 2"]);
    refuses("read_csv", "a.csv", "\"a,b\n1,2\n", &["line 1", "never closed"]);
    refuses(
        "read_csv",
        "a.csv",
        "a;b\n1,5;12\n2,5;1.990\n",
        &["line 3", "`1.990`", "reads it as 1990"],
    );
    refuses("read_csv", "a.csv", "a,a\n1,2\n", &["line 1", "two columns are named `a`"]);
    refuses("read_csv", "a.csv", b"a,b\nZo\xeb,2\n", &["line 2", "UTF-8"]);
}

#[test]
fn formulas_are_written_as_text() {
    let desk = Desk::new();
    desk.eval(
        r#"let rows = ["=1+1", "+x", "-x", "@x", " =x", "'=x", "'x", "12"]
               .map(|text| #{"=h": text, n: -1});
           write_csv("a.csv", rows);
           assert_eq(read_csv("a.csv"), rows)"#,
    );
    assert_eq!(
        desk.read("a.csv"),
        "'=h,n\n'=1+1,-1\n'+x,-1\n'-x,-1\n'@x,-1\n\"' =x\",-1\n''=x,-1\n'x,-1\n\"12\",-1\n"
    );
}

#[test]
fn a_failed_write_leaves_the_old_file() {
    let desk = Desk::new();
    desk.write("a.csv", "old");
    assert_mentions(
        &desk.error(r#"write_csv("a.csv", [#{a: 1}, #{a: [2]}])"#),
        &["row 1", "an array"],
    );
    assert_mentions(&desk.error(r#"write_yaml("a.csv", #{f: || 1})"#), &["a function"]);
    assert_mentions(&desk.error(r#"make_folder("a.csv/b")"#), &["a.csv is a file"]);
    assert_eq!(desk.read("a.csv"), "old");
}

#[test]
fn yaml_and_json_keep_values_as_they_were() {
    for name in ["a.yaml", "a.json"] {
        Desk::new().eval(&format!(
            r#"let value = #{{texts: ["Null", "true", "1", "", " a: b\n", "~"],
                   "3": [(), 1.5, -2, false, [], #{{}}]}};
               write_yaml("{name}", value);
               assert_eq(read_yaml("{name}"), value)"#
        ));
    }
}

#[test]
fn yaml_traps_are_mended() {
    reads_as("read_yaml", "a.yaml", "", "()");
    reads_as("read_yaml", "a.yaml", "# nothing yet\n", "()");
    reads_as(
        "read_yaml",
        "a.yaml",
        "a: &a {x: 1, y: 2}\nb: {y: 3, <<: *a}",
        "#{a: #{x: 1, y: 2}, b: #{x: 1, y: 3}}",
    );
    refuses(
        "read_yaml",
        "a.yaml",
        "a: 1\nb: 2\na: 3\n",
        &["a.yaml", "`a` is given twice", "line 3"],
    );
    refuses("read_yaml", "a.json", "{\"a\": 1,\n\"a\": 3}", &["`a` is given twice", "line 2"]);
    refuses("read_yaml", "a.yaml", "a:\n\tb: 1\n", &["line 2", "not tabs"]);
    refuses("read_yaml", "a.yaml", "[".repeat(200_000), &["line 1", "nest at most"]);
    refuses("read_yaml", "a.yaml", "- ".repeat(500), &["nest at most"]);
    let bomb = format!("a: &a {}\nb: [{}]", "x".repeat(50_000), "*a, ".repeat(12_000));
    refuses("read_yaml", "a.yaml", bomb, &["aliases expand"]);
}

#[test]
fn typed_yaml_has_the_same_checks() {
    type Scores = std::collections::BTreeMap<String, Vec<u32>>;
    let problem = |text| yaml::parse::<Scores>(text).unwrap_err().to_string();
    assert_mentions(&problem("a: [1]\nb: [x]"), &["line 2"]);
    assert_mentions(&problem("a: [1]\na: [2]"), &["given twice"]);
    let scores: Scores = yaml::parse("<<: {a: [1]}\nb: [2]").unwrap();
    let desk = Desk::new();
    yaml::write(&Disk::default(), &desk.path("a.yaml"), &scores).unwrap();
    assert_eq!(
        yaml::read(&Disk::default(), &desk.path("a.yaml")),
        Ok(Scores::from([("a".into(), vec![1]), ("b".into(), vec![2])]))
    );
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_text_gives_a_full_table_or_a_line(text in "[aé1,;\t\" \n\r]{0,30}") {
        match Table::parse(&text, &Dialect::default()) {
            Ok(table) => prop_assert!(table.rows().all(|row| row.count() == table.columns.len())),
            Err(error) => prop_assert!(error.to_string().starts_with("line "), "{}", error),
        }
    }
}
