//! A long text in pieces, so that work on it can be stopped between them.

/// Small enough for any work on one piece to take a few milliseconds.
const PIECE_BYTES: usize = 1 << 15;
/// How much further a piece may run to reach the end of a word.
const SLACK_BYTES: usize = 1 << 12;

pub fn pieces(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (piece, rest) = text.split_at(piece_end(text, 0));
        text = rest;
        (!piece.is_empty()).then_some(piece)
    })
}

/// Where to end a first piece of `at_least` bytes. The place changes no letter's case or width:
/// it is the end of a word, or else it lies between two ordinary letters.
pub fn piece_end(text: &str, at_least: usize) -> usize {
    let earliest = at_least.max(PIECE_BYTES);
    if text.len() <= earliest + 2 * SLACK_BYTES {
        return text.len();
    }
    // The small form of a sigma depends on its neighbours.
    let is_ordinary = |letter: char| letter.is_alphanumeric() && letter != 'Σ';
    let start = text.floor_char_boundary(earliest);
    let mut between_letters = None;
    let mut before = ' ';
    for (offset, letter) in text[start..].char_indices() {
        if !before.is_whitespace() && matches!(letter, ' ' | '\r' | '\n') {
            return start + offset;
        }
        if is_ordinary(before) && is_ordinary(letter) {
            between_letters = Some(start + offset);
        }
        if offset >= SLACK_BYTES {
            return between_letters.unwrap_or(start + offset);
        }
        before = letter;
    }
    text.len()
}
