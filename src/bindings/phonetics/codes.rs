use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::algo::phonetic::{Code, Encoder, OR};
use crate::support::{Result, stop};
use crate::values::prelude::*;

pub const TOPIC: Topic = Topic { title: "Phonetic codes", functions: FUNCTIONS, kinds: &[] };

fn code_value(code: Code, text: &str) -> Dynamic {
    match code {
        Code::DoubleMetaphone if text.is_empty() => vec!["", ""].into_value(),
        Code::DaitchMokotoff if text.is_empty() => Array::new().into(),
        _ if code.gives_several() => text.split(OR).collect::<Vec<_>>().into_value(),
        _ => text.into(),
    }
}

/// Ctrl-C gets no look in while one name is coded, so its length is limited.
const LONGEST_NAME_MB: usize = 4;

#[inline]
fn checked(name: &str) -> Result<&str> {
    if name.len() > LONGEST_NAME_MB << 20 {
        bail!(
            "a text of over {LONGEST_NAME_MB} MB is too long to be a name";
            "split the text into words, and pass the array to phonetic(words, code)"
        );
    }
    Ok(name)
}

fn encode(code: Code, name: &str) -> Res<Dynamic> {
    Ok(code_value(code, &code.of(checked(name)?)?))
}

/// Many names share a code, and sharing its string costs far less than making another.
struct RecentCodes(Vec<(u64, Text)>);

impl RecentCodes {
    fn new(names: usize) -> Self {
        Self(vec![(0, Text::new()); names.min(1 << 15).next_power_of_two()])
    }

    #[inline]
    fn push(&mut self, code: Code, text: &str, codes: &mut Array) {
        if text.len() > size_of::<u64>() || code.gives_several() {
            return codes.push(code_value(code, text));
        }
        let key = text.bytes().fold(0, |key, byte| key << 8 | u64::from(byte));
        let slot = FxBuildHasher.hash_one(key) as usize & (self.0.len() - 1);
        let (known, shared) = &mut self.0[slot];
        if *known != key {
            (*known, *shared) = (key, text.into());
        }
        codes.push(shared.clone().into());
    }
}

/// Hands each name to `each` with its code.
fn for_each_code(code: Code, names: &List, mut each: impl FnMut(&Dynamic, &str)) -> Result<()> {
    if code.is_quick() && names.iter().all(Dynamic::is_string) {
        let mut encoder = Encoder::default();
        for name in names.iter() {
            stop::check()?;
            if let Ok(text) = name.as_immutable_string_ref() {
                each(name, encoder.encode(code, checked(&text)?)?);
            }
        }
    } else {
        let texts: Vec<Text> = names.convert()?;
        let texts: Vec<&str> = texts.iter().map(|text| checked(text)).collect::<Result<_>>()?;
        let codes = code.of_all(&texts, stop::watch())?;
        for (name, code) in names.iter().zip(codes) {
            each(name, &code);
        }
    }
    Ok(())
}

natives!(
    /// American Soundex: a name's first letter, and three digits for the consonants that follow.
    ///
    /// Every code first folds letters to A-Z and drops the rest. A name with no letters has the
    /// code `""`.
    ///
    /// ```rhai
    /// assert_eq(soundex("Robert"), "R163");
    /// assert_eq(soundex("Rupert"), "R163");
    /// ```
    fn soundex(name: Text) -> Res<Dynamic> {
        encode(Code::Soundex, &name)
    }

    /// The NYSIIS code, at full length. It keeps the places of vowels, all spelt A.
    ///
    /// ```rhai
    /// assert_eq(nysiis("Pfeister"), "FASTAR");
    /// ```
    fn nysiis(name: Text) -> Res<Dynamic> {
        encode(Code::Nysiis, &name)
    }

    /// The Metaphone code, at full length: the consonants as English says them, with X for SH and 0
    /// for TH.
    ///
    /// ```rhai
    /// assert_eq(metaphone("Timothy"), "TM0");
    /// ```
    fn metaphone(name: Text) -> Res<Dynamic> {
        encode(Code::Metaphone, &name)
    }

    /// Soundex with finer groups of letters and no limit on length.
    ///
    /// ```rhai
    /// assert_eq(refined_soundex("Smith"), "S38060");
    /// ```
    fn refined_soundex(name: Text) -> Res<Dynamic> {
        encode(Code::RefinedSoundex, &name)
    }

    /// Two codes of up to four letters, `[primary, alternate]`, for the ways that a name may be
    /// said.
    ///
    /// ```rhai
    /// assert_eq(double_metaphone("Smith"), ["SM0", "XMT"]);
    /// ```
    fn double_metaphone(name: Text) -> Res<Dynamic> {
        encode(Code::DoubleMetaphone, &name)
    }

    /// Caverphone 2, made for New Zealand accents: ten characters, filled with 1s.
    ///
    /// ```rhai
    /// assert_eq(caverphone("Smith"), "SMT1111111");
    /// ```
    fn caverphone(name: Text) -> Res<Dynamic> {
        encode(Code::Caverphone, &name)
    }

    /// The Cologne code, made for German.
    ///
    /// ```rhai
    /// assert_eq(cologne("Müller"), "657");
    /// ```
    fn cologne(name: Text) -> Res<Dynamic> {
        encode(Code::Cologne, &name)
    }

    /// The code of the Match Rating Approach: up to six letters from the two ends, without later
    /// vowels.
    ///
    /// ```rhai
    /// assert_eq(match_rating("Johnson"), "JHNSN");
    /// ```
    fn match_rating(name: Text) -> Res<Dynamic> {
        encode(Code::MatchRating, &name)
    }

    /// Daitch-Mokotoff Soundex, made for Slavic and Yiddish names: a sorted array with a code for
    /// each reading.
    ///
    /// ```rhai
    /// assert_eq(daitch_mokotoff("Jones"), ["164000", "464000"]);
    /// ```
    fn daitch_mokotoff(name: Text) -> Res<Dynamic> {
        encode(Code::DaitchMokotoff, &name)
    }

    /// The code of a name, or of each name in an array. `code` is the name of any of the nine code
    /// functions.
    ///
    /// ```rhai
    /// assert_eq(phonetic(["Smith", "Schmidt"], "soundex"), ["S530", "S530"]);
    /// ```
    fn phonetic(names: &Dynamic, code: Code) -> Res<Dynamic> {
        if let Ok(name) = Text::from_value(names) {
            return encode(code, &name);
        }
        let list = List::of(names).map_err(|_| expected("a name or an array of names", names))?;
        let mut codes = Array::with_capacity(list.len());
        let mut recent = RecentCodes::new(list.len());
        for_each_code(code, &list, |_, text| recent.push(code, text, &mut codes))?;
        Ok(codes.into())
    }

    /// Whether two names share a code. A name with no letters sounds like nothing.
    ///
    /// `"match_rating"` compares by its own rule, which also accepts codes that are close.
    ///
    /// ```rhai
    /// assert(sounds_like("Catherine", "Kathryn", "metaphone"));
    /// assert(!sounds_like("Catherine", "Kathryn", "soundex"));
    /// ```
    fn sounds_like(a: Text, b: Text, code: Code) -> Res<bool> {
        Ok(code.sounds_alike(checked(&a)?, checked(&b)?)?)
    }

    /// A map from each code to the names that have it, in their given order.
    ///
    /// A name with several codes is in several groups, and one with an empty code is in none.
    ///
    /// ```rhai
    /// let groups = phonetic_groups(["Smith", "Jones", "Smyth"], "soundex");
    /// assert_eq(groups, #{J520: ["Jones"], S530: ["Smith", "Smyth"]});
    /// ```
    fn phonetic_groups(names: List, code: Code) -> Res<Map> {
        let mut groups: FxHashMap<String, Array> = FxHashMap::default();
        for_each_code(code, &names, |name, codes| {
            let mut previous = "";
            for code in
                codes.split(OR).filter(|&code| std::mem::replace(&mut previous, code) != code)
            {
                groups.entry(code.into()).or_default().push(name.flatten_clone());
            }
        })?;
        groups.remove("");
        Ok(groups.into_iter().map(|(code, names)| (code.into(), names.into())).collect())
    }
);
