//! The New York State Identification and Intelligence System's code, at full length.

use super::rules::{Rulebook, rule};
use super::{Observer, Padded};

static RULES: Rulebook = Rulebook::new(&[
    rule(["", "E", "V", ""], "AF", "EV becomes AF"),
    rule(["", "AEIOU", "", ""], "A", "a vowel becomes A"),
    rule(["", "Q", "", ""], "G", "Q becomes G"),
    rule(["", "Z", "", ""], "S", "Z becomes S"),
    rule(["", "M", "", ""], "N", "M becomes N"),
    rule(["", "K", "N", ""], "NN", "KN becomes NN"),
    rule(["", "K", "", ""], "C", "K becomes C"),
    rule(["", "S", "C", "H"], "SSS", "SCH becomes SSS"),
    rule(["", "P", "H", ""], "FF", "PH becomes FF"),
    rule(["AEIOU", "H", "AEIOU", ""], "H", "H between vowels is kept"),
    rule(["", "H", "", ""], "<", "any other H copies the letter before"),
    rule(["AEIOU", "W", "", ""], "<", "W after a vowel copies it"),
    rule(["", "", "", ""], "=", "the letter stays as it is"),
]);

#[inline]
pub(super) fn encode(word: &mut Padded, code: &mut [u8], observer: &mut impl Observer) -> usize {
    respell_ends(word, observer);
    let mut before = word.letters()[0];
    let mut length = 1;
    code[0] = before;
    observer.fired(word.letters(), 0..1, "the first letter is kept", &code[..1]);
    for i in 1..word.letters().len() {
        let [_, letter, next, after] = word.around(i);
        let found = RULES.find([before, letter, next, after], 0);
        let repeated = found.letters[0] == before;
        before = found.letters[0];
        code[length] = before;
        length += usize::from(!repeated);
        observer.fired(word.letters(), i..i + found.length, RULES.text(&found), &code[..length]);
        if repeated {
            observer.remark("a repeat is dropped");
        }
        if found.length > 1 {
            word.write(i + 1, &found.letters[1..found.length]);
        }
    }
    if length > 1 { trim(word.letters(), &mut code[..length], observer) } else { length }
}

#[inline]
fn respell_ends(word: &mut Padded, observer: &mut impl Observer) {
    let opening: Option<(&[u8], _)> = match word.letters() {
        [b'M', b'A', b'C', ..] => Some((b"MCC", "an opening MAC becomes MCC")),
        [b'K', b'N', ..] => Some((b"NN", "an opening KN becomes NN")),
        [b'K', ..] => Some((b"C", "an opening K becomes C")),
        [b'P', b'H' | b'F', ..] => Some((b"FF", "an opening PH or PF becomes FF")),
        [b'S', b'C', b'H', ..] => Some((b"SSS", "an opening SCH becomes SSS")),
        _ => None,
    };
    if let Some((spelling, rule)) = opening {
        observer.fired(word.letters(), 0..spelling.len(), rule, &[]);
        word.write(0, spelling);
    }
    let (letter, rule) = match word.letters() {
        [.., b'E' | b'I', b'E'] => (b'Y', "a final EE or IE becomes Y"),
        [.., b'D', b'T'] | [.., b'R' | b'N', b'T' | b'D'] => {
            (b'D', "a final DT, RT, RD, NT or ND becomes D")
        }
        _ => return,
    };
    let start = word.letters().len() - 2;
    observer.fired(word.letters(), start..start + 2, rule, &[]);
    word.remove(start + 1);
    word.write(start, &[letter]);
}

#[inline]
fn trim(letters: &[u8], code: &mut [u8], observer: &mut impl Observer) -> usize {
    let mut drop_final = |code: &[u8], letter: u8, rule| {
        let length = code.len() - usize::from(code[code.len() - 1] == letter);
        if length < code.len() {
            observer.fired(letters, 0..0, rule, &code[..length]);
        }
        length
    };
    let length = drop_final(code, b'S', "a final S is dropped");
    if length > 2 && code[length - 2..length] == *b"AY" {
        code[length - 2] = b'Y';
        observer.fired(letters, 0..0, "a final AY becomes Y", &code[..length - 1]);
        return length - 1;
    }
    drop_final(&code[..length], b'A', "a final A is dropped")
}
