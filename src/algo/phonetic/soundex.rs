//! American Soundex: the first letter and three digits.

use super::Observer;

const LENGTH: usize = 4;
const VOWEL: u8 = b'0';
/// By letter of the alphabet.
const DIGITS: &[u8; 26] = b"01230120022455012623010202";
const GROUPS: [&str; 7] = [
    "a vowel or Y adds nothing, but lets a digit repeat",
    "B, F, P and V give 1",
    "C, G, J, K, Q, S, X and Z give 2",
    "D and T give 3",
    "L gives 4",
    "M and N give 5",
    "R gives 6",
];

#[inline]
pub(super) fn encode(letters: &[u8], code: &mut [u8], observer: &mut impl Observer) -> usize {
    let digit_of = |letter: u8| DIGITS[usize::from(letter - b'A')];
    code[..LENGTH].copy_from_slice(&[letters[0], b'0', b'0', b'0']);
    let mut length = 1;
    let mut previous = digit_of(letters[0]);
    observer.fired(letters, 0..1, "the first letter is kept", &code[..1]);
    for (i, &letter) in letters.iter().enumerate().skip(1) {
        if length == LENGTH {
            observer.fired(
                letters,
                i..letters.len(),
                "the code is full, so the rest is ignored",
                &code[..LENGTH],
            );
            break;
        }
        let digit = digit_of(letter);
        let ignored = matches!(letter, b'H' | b'W');
        let is_new = (digit != VOWEL) & (digit != previous);
        // Written always and counted only if new: a branch here would be mispredicted half the
        // time.
        code[length] = digit;
        length += usize::from(is_new);
        previous = std::hint::select_unpredictable(ignored, previous, digit);
        let rule = if ignored {
            "H and W are ignored, and do not let a digit repeat"
        } else if is_new || digit == VOWEL {
            GROUPS[usize::from(digit - VOWEL)]
        } else {
            "the same digit as the letter before counts once"
        };
        observer.fired(letters, i..i + 1, rule, &code[..length]);
    }
    code[length] = b'0';
    if length < LENGTH {
        observer.fired(letters, 0..0, "zeros fill the code to three digits", &code[..LENGTH]);
    }
    LENGTH
}
