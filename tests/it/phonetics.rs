use algoslate::algo::phonetic::{Code, Steps};
use algoslate::support::choice::Choice;
use proptest::prelude::*;

use crate::common::{Desk, assert_mentions, seeded};

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_text_has_a_code_that_ignores_ascii_case(
        name in r"\PC{0,8}|[A-Za-z]{0,9}|[ACEGHIJKNSTWYZ]{1,6}",
    ) {
        for &(_, code) in Code::ALL {
            prop_assert_eq!(code.of(&name).unwrap(), code.of(&name.to_ascii_lowercase()).unwrap());
        }
    }

    #[test]
    fn likeness_is_mutual(a in "[a-z]{0,7}", b in "[a-z]{0,7}") {
        for &(_, code) in Code::ALL {
            prop_assert_eq!(code.sounds_alike(&a, &b).unwrap(), code.sounds_alike(&b, &a).unwrap());
            prop_assert_eq!(code.sounds_alike(&a, &a).unwrap(), !a.is_empty());
        }
    }

    #[test]
    fn the_last_step_holds_the_code(name in "[A-Z]{1,12}|[ACDEGHIKMNPSTVWXY]{1,6}") {
        for code in [Code::Soundex, Code::Nysiis, Code::Metaphone] {
            let trace = Steps::new(&name, code).unwrap();
            prop_assert_eq!(&trace.steps.last().unwrap().code, &code.of(&name).unwrap());
            for step in &trace.steps {
                prop_assert!(step.code.ends_with(step.added()));
                prop_assert!(step.word.contains(step.letters()));
            }
        }
    }
}

#[test]
fn steps_print_as_a_table_and_draw() {
    let desk = Desk::new();
    let table = desk
        .eval(r#"let trace = phonetic_steps("Phil", "metaphone"); trace.save("steps.svg"); trace"#);
    assert_mentions(&table, &["metaphone of Phil is FL", "letters  rule", "P        PH gives F"]);
    assert_mentions(&desk.read("steps.svg"), &["Metaphone of Phil: FL", "PH gives F"]);
}

#[test]
fn mistakes_name_their_cure() {
    let desk = Desk::new();
    for (code, parts) in [
        (r#"phonetic("Ann", "sondex")"#, ["unknown phonetic code", "did you mean `soundex`"]),
        (r#"phonetic(["Ann", 4], "soundex")"#, ["item 1", "expected a string"]),
        (
            r#"phonetic_steps("Ann", "cologne")"#,
            ["only soundex, nysiis and metaphone", "phonetic(name, code)"],
        ),
        (
            r#"let s = ""; s.pad(200000, 'a'); cologne(s)"#,
            ["up to 100000 letters", "split the text"],
        ),
        (r#"dataset("names")"#, ["unknown dataset", "names-1950s"]),
    ] {
        assert_mentions(&desk.error(code), &parts);
    }
}
