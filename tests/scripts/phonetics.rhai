fn all_codes() {
    [
        "soundex", "nysiis", "metaphone", "refined_soundex", "double_metaphone", "caverphone",
        "cologne", "match_rating", "daitch_mokotoff",
    ]
}

fn test_codes_match_the_reference_table() {
    let lines = read_lines("phonetic.tsv").filter(|line| !line.starts_with("#"));
    let heading = lines.shift().split("\t");
    let rows = lines.map(|line| line.split("\t"));
    let names = rows.map(|row| row[0]);
    assert(names.len() > 1000);
    for code in all_codes() {
        let column = heading.index_of(|title| title == code);
        let expected = rows.map(|row| switch code {
            "double_metaphone" => [row[column], row[column + 1]],
            "daitch_mokotoff" => row[column].split("|"),
            _ => row[column],
        });
        assert_eq(phonetic(names, code), expected, code);
    }
}

fn test_names_that_libraries_get_wrong() {
    let codes = phonetic(["Ashcroft", "Lloyd", "Pfister", "Tymczak"], "soundex");
    assert_eq(codes, ["A261", "L300", "P236", "T522"]);
    assert_eq(nysiis("Pfeister"), "FASTAR");
    assert_eq(phonetic(["Utah", "Timothy", "Cheri"], "metaphone"), ["UT", "TM0", "XR"]);
}

fn test_letters_are_folded_and_the_rest_dropped() {
    let typed = [
        "José", "Jose\u0301", "Łukasz", "Strauß", "O'Brien", "Søren 😀", "van der Berg", "Иван",
    ];
    let folded = ["JOSE", "JOSE", "LUKASZ", "STRAUSS", "OBRIEN", "SOREN", "VANDERBERG", "IVAN"];
    for code in all_codes() {
        assert_eq(phonetic(typed, code), phonetic(folded, code), code);
    }
}

fn test_a_name_without_letters_sounds_like_nothing() {
    for code in all_codes() {
        let empty = switch code {
            "double_metaphone" => ["", ""],
            "daitch_mokotoff" => [],
            _ => "",
        };
        for name in ["", " ", "123", "©😀"] {
            assert_eq(phonetic(name, code), empty, code);
            assert(!sounds_like(name, name, code), code);
        }
        assert_eq(phonetic_groups(["", "42"], code), #{});
        assert(sounds_like("Hy", "hy", code), code);
    }
}

fn test_any_shared_code_is_a_match() {
    assert(sounds_like("Smith", "Schmidt", "double_metaphone"));
    assert(!sounds_like("Smith", "Jones", "double_metaphone"));
    assert(sounds_like("Jones", "Yones", "daitch_mokotoff"));
    assert(sounds_like("Byrne", "Boern", "match_rating"));
    assert(!sounds_like("Byrne", "Kowalski", "match_rating"));
}

fn test_a_name_is_once_in_each_of_its_groups() {
    assert_eq(phonetic_groups(["Smith", "Schmidt", "Lee"], "double_metaphone"),
        #{SM0: ["Smith"], XMT: ["Smith", "Schmidt"], SMT: ["Schmidt"], L: ["Lee"]});
}

fn test_a_long_list_keeps_its_order() {
    let names = dataset("surnames");
    let codes = phonetic(names, "nysiis");
    assert_eq(phonetic(names + names + names, "nysiis"), codes + codes + codes);
}

fn test_the_end_of_a_long_name_counts_until_the_code_is_full() {
    let vowels = "";
    vowels.pad(900, 'a');
    assert_eq(daitch_mokotoff(`B${vowels}rn`), daitch_mokotoff("Barn"));
    assert_eq(daitch_mokotoff(`Bratislavski${vowels}rn`), daitch_mokotoff("Bratislavski"));
}

fn test_steps_end_in_the_code() {
    for name in dataset("surnames").extract(0, 300) + ["X", "Mackay", "Whitby"] {
        for code in ["soundex", "nysiis", "metaphone"] {
            assert_eq(phonetic_steps(name, code).steps[-1].code, phonetic(name, code), name);
        }
    }
}

fn test_steps_name_the_letters_and_what_they_add() {
    let steps = phonetic_steps("Ashcroft", "soundex").steps;
    assert_eq(steps.map(|step| step.letters), ["A", "S", "H", "C", "R", "O", "F", "T"]);
    assert_eq(steps.map(|step| step.adds), ["A", "2", "", "", "6", "", "1", ""]);
    assert("counts once" in steps[3].rule);
}

fn test_textbook_soundex_agrees() {
    let awkward = ["", "O'Brien", "Ashcroft", "Tymczak", "Pfister", "Hh", "7"];
    let names = dataset("surnames").extract(0, 400) + awkward;
    assert_eq(names.map(|name| textbook_soundex(name)), phonetic(names, "soundex"));
}

fn test_datasets_are_whole() {
    let lists = ["names-1880s", "names-1950s", "names-2000s", "surnames", "english"];
    let sizes = lists.map(|name| dataset(name).len());
    assert_eq(sizes, [100, 100, 100, 5000, 104334]);
    assert_eq([dataset("karate").edges.len(), dataset("lesmis").edges.len()], [78, 254]);
}
