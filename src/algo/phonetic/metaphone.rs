//! Lawrence Philips's Metaphone, at full length. X stands for the sound SH, and 0 for TH.

use super::rules::{Rulebook, rule};
use super::{Observer, Padded};

static RULES: Rulebook = Rulebook::new(&[
    // Tried only when the letter is the same as the one before.
    rule(["", "^C", "", ""], "", "a doubled letter counts once"),
    rule([" ", "AEIOU", "", ""], "=", "an opening vowel is kept"),
    rule(["", "AEIOU", "", ""], "", "a later vowel is dropped"),
    rule(["M", "B", " ", ""], "", "B is silent in a final MB"),
    rule(["S", "C", "EIY", ""], "", "C is silent in SCE, SCI and SCY"),
    rule(["", "C", "I", "A"], "X", "C in CIA gives X, the sound SH"),
    rule(["", "C", "EIY", ""], "S", "C before E, I or Y gives S"),
    rule(["S", "C", "H", ""], "K", "C in SCH gives K"),
    rule(["", "C", "H", ""], "X", "CH gives X, the sound SH"),
    rule(["", "C", "", ""], "K", "any other C gives K"),
    rule(["", "D", "G", "EIY"], "J", "DGE, DGI and DGY give J"),
    rule(["", "D", "", ""], "T", "D gives T"),
    rule(["", "G", "H", "^AEIOU"], "", "GH is silent unless a vowel follows"),
    rule(["^ ", "G", "N", ""], "", "G is silent before N"),
    rule(["", "G", "EIY", ""], "J", "G before E, I or Y gives J"),
    rule(["", "G", "", ""], "K", "any other G gives K"),
    rule(["CGPST", "H", "", ""], "", "H adds nothing after C, G, P, S or T"),
    rule(["", "HWY", "^AEIOU", ""], "", "H, W and Y are silent unless a vowel follows"),
    rule(["", "HWY", "", ""], "=", "H, W and Y are kept before a vowel"),
    rule(["C", "K", "", ""], "", "K is silent after C"),
    rule(["", "P", "H", ""], "F", "PH gives F"),
    rule(["", "Q", "", ""], "K", "Q gives K"),
    rule(["", "S", "H", ""], "X", "SH gives X"),
    rule(["", "ST", "I", "AO"], "X", "S or T before IA or IO gives X, the sound SH"),
    rule(["", "T", "C", "H"], "", "T is silent in TCH"),
    rule(["", "T", "H", ""], "0", "TH gives 0, which stands for theta"),
    rule(["", "V", "", ""], "F", "V gives F"),
    rule(["", "X", "", ""], "KS", "X gives KS"),
    rule(["", "Z", "", ""], "S", "Z gives S"),
    rule(["", "", "", ""], "=", "the letter is kept"),
]);

#[inline]
pub(super) fn encode(word: &mut Padded, code: &mut [u8], observer: &mut impl Observer) -> usize {
    if let [letter] = *word.letters() {
        code[0] = letter;
        observer.fired(word.letters(), 0..1, "a single letter is its own code", &code[..1]);
        return 1;
    }
    respell_opening(word, observer);
    let mut i = 0;
    let mut length = 0;
    while i < word.letters().len() {
        let around = word.around(i);
        let is_doubled = around[0] == around[1];
        let found = RULES.find(around, usize::from(!is_doubled));
        code[length] = found.letters[0];
        code[length + 1] = found.letters[1];
        length += found.length;
        // The soft DG takes its vowel with it, which silences even a Y before a vowel.
        if [around[1], around[2]] == *b"DG" && found.letters[0] == b'J' {
            observer.fired(word.letters(), i..i + 3, RULES.text(&found), &code[..length]);
            i += 3;
        } else {
            observer.fired(word.letters(), i..i + 1, RULES.text(&found), &code[..length]);
            i += 1;
        }
    }
    length
}

#[inline]
fn respell_opening(word: &mut Padded, observer: &mut impl Observer) {
    let (silent, rule) = match word.letters() {
        [b'K' | b'G' | b'P', b'N', ..] => (0, "an opening KN, GN or PN becomes N"),
        [b'A', b'E', ..] => (0, "an opening AE becomes E"),
        [b'W', b'R', ..] => (0, "an opening WR becomes R"),
        [b'W', b'H', ..] => (1, "an opening WH becomes W"),
        [b'X', ..] => {
            observer.fired(word.letters(), 0..1, "an opening X becomes S", &[]);
            return word.write(0, b"S");
        }
        _ => return,
    };
    observer.fired(word.letters(), 0..2, rule, &[]);
    word.remove(silent);
}
