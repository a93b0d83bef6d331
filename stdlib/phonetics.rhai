//! Soundex as a textbook gives it.

/// Soundex written in Rhai, to read and to change. For names in A-Z it agrees with `soundex`.
///
/// ```rhai
/// assert_eq(textbook_soundex("Ashcroft"), "A261");
/// ```
fn textbook_soundex(name) {
    let code = "";
    let previous = "";
    for letter in name.to_string().to_upper() {
        if letter < 'A' || letter > 'Z' { continue; }
        let digit = soundex_digit(letter);
        if code == "" {
            code += letter;
        } else if letter in "HW" {
            continue; // Unlike a vowel, these do not part two equal digits.
        } else if digit != previous {
            code += digit;
        }
        previous = digit;
    }
    if code == "" { "" } else { (code + "000").sub_string(0, 4) }
}

private fn soundex_digit(letter) {
    for (letters, i) in ["BFPV", "CGJKQSXZ", "DT", "L", "MN", "R"] {
        if letter in letters { return `${i + 1}`; }
    }
    ""
}
