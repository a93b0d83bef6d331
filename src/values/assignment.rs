//! Refuses a change to a part of a native value, as in `w.ruler.length = 3`.
//!
//! A property gives a copy. Rhai changes the copy and offers it to a setter, but says nothing if
//! there is none. So each property has a setter, which fails if the copy has changed. Rhai also
//! offers the copy after a mere `l.positions.len()`, and to keep that cheap, it is compared only
//! where the script's text could be changing it.

use std::any::TypeId;
use std::cell::RefCell;
use std::rc::Rc;

use rhai::{Engine, Identifier, Module, Position, Token};
use rustc_hash::FxHashSet;

use super::compare::equal;
use super::display::pretty;
use super::native::{Native, declared, register_raw};
use super::object::type_name;
use super::params::Passing;
use super::prelude::*;
use crate::support::Error;
use crate::support::text::with_article;
use crate::vm::RHAI_VERBS;

/// Verbs that also serve to read, as in `graph.nodes.pop()`.
const ALSO_READERS: [&str; 3] = ["pop", "shift", "split"];

/// Finds, in the stream of tokens, the properties that come before an assignment or a verb in
/// their statement. One too many does no harm: it is compared, and found unchanged.
#[derive(Default)]
struct Targets {
    found: FxHashSet<(Identifier, Position)>,
    in_statement: Vec<(Identifier, Position)>,
    is_after_dot: bool,
    is_after_verb: bool,
    open_brackets: usize,
}

impl Targets {
    fn read(&mut self, token: &Token, position: Position, verbs: &FxHashSet<&str>) {
        let is_after_verb = std::mem::take(&mut self.is_after_verb);
        match token {
            Token::Identifier(name) if self.is_after_dot => {
                self.is_after_verb = verbs.contains(name.as_str());
                self.in_statement.push(((**name).clone(), position));
            }
            Token::LeftBracket | Token::QuestionBracket => self.open_brackets += 1,
            Token::RightBracket => self.open_brackets = self.open_brackets.saturating_sub(1),
            Token::SemiColon | Token::LeftBrace if self.open_brackets == 0 => {
                self.in_statement.clear();
            }
            Token::LeftParen | Token::Unit if is_after_verb => {
                self.found.extend(self.in_statement.drain(..));
            }
            _ if *token == Token::Equals || token.is_op_assignment() => {
                self.found.extend(self.in_statement.drain(..));
            }
            _ => {}
        }
        self.is_after_dot = matches!(token, Token::Period | Token::Elvis);
    }
}

fn natives() -> impl Iterator<Item = &'static Native> {
    declared().flat_map(|topic| topic.functions)
}

fn is_verb(native: &Native) -> bool {
    native.params.iter().any(|(_, slot)| slot.passing == Passing::Changed)
}

/// The names of our functions that change their first argument.
pub fn verbs() -> impl Iterator<Item = &'static str> {
    natives().filter(|native| is_verb(native)).map(|verb| verb.name)
}

pub fn refuse_changes(engine: &mut Engine, module: &mut Module) {
    let targets = Rc::new(RefCell::new(Targets::default()));
    for getter in natives() {
        if let Some(property) = getter.name.strip_prefix('.') {
            guard_property(module, getter, property, targets.clone());
        } else if getter.name == "[]" {
            guard_index(module, getter);
        }
    }
    let all_verbs = verbs().chain(RHAI_VERBS.iter().copied());
    let verbs = all_verbs.filter(|verb| !ALSO_READERS.contains(verb)).collect();
    #[expect(deprecated, reason = "Rhai marks its volatile API this way")]
    engine.on_parse_token(move |token, position, _| {
        targets.borrow_mut().read(&token, position, &verbs);
        token
    });
}

fn guard_property(
    module: &mut Module,
    getter: &'static Native,
    property: &'static str,
    targets: Rc<RefCell<Targets>>,
) {
    let Some(mut types) = getter.overloads().next() else { return };
    types.push(TypeId::of::<Dynamic>());
    register_raw(module, &format!("set${property}"), &types, true, move |context, args| {
        let is_target =
            targets.borrow().found.contains(&(property.into(), context.call_position()));
        if is_target && has_changed(context, getter, args)? {
            return Err(refusal(args[0], Some(property)).into());
        }
        Ok(Dynamic::UNIT)
    });
}

/// Items are small, so they are always compared. A row is left to Rhai, which has no setter for it.
fn guard_index(module: &mut Module, getter: &'static Native) {
    let Some(types) = getter.overloads().next() else { return };
    let items =
        [TypeId::of::<i64>(), TypeId::of::<f64>(), TypeId::of::<Text>(), TypeId::of::<Rc<Point>>()];
    for item in items {
        let types = [&types[..], &[item]].concat();
        register_raw(module, "index$set$", &types, true, move |context, args| {
            if has_changed(context, getter, args)? {
                return Err(refusal(args[0], None).into());
            }
            Ok(Dynamic::UNIT)
        });
    }
}

/// A setter's arguments are those of the getter, and then the value on offer.
fn has_changed(context: Context, getter: &Native, args: &mut [&mut Dynamic]) -> Res<bool> {
    let Some((offered, args)) = args.split_last_mut() else { return Ok(false) };
    let present = (getter.call)(context, args)?;
    Ok(match equal(context, &present, offered) {
        Ok(is_equal) => !is_equal,
        // Some values can only be told apart by how they print.
        Err(_) => pretty(&present) != pretty(offered),
    })
}

fn refusal(owner: &Dynamic, property: Option<&str>) -> Error {
    let kind = type_name(owner);
    let part = property.map_or("an item".into(), |name| format!("the property `{name}`"));
    let error = Error::new(format!("{part} of {} is read-only", with_article(kind)));

    let takes_owner = |native: &Native| {
        native.overloads().next().is_some_and(|types| types.first() == Some(&owner.type_id()))
    };
    let verbs: Vec<_> = natives().filter(|native| is_verb(native) && takes_owner(native)).collect();
    let named_after_it: Vec<String> = verbs
        .iter()
        .filter(|verb| verb.name.split('_').any(|word| Some(word) == property))
        .map(|verb| verb.signature())
        .collect();
    if !named_after_it.is_empty() {
        return error.hint(format!("change it with {}", named_after_it.join(" or ")));
    }
    if !verbs.is_empty() {
        let names: Vec<_> = verbs.iter().map(|verb| verb.name).collect();
        return error.hint(format!("these functions change it: {}", names.join(", ")));
    }
    let copy = match property {
        Some(name) => format!("change a copy, made with `let {name} = value.{name};`"),
        None => "change a copy, made with `to_array`".into(),
    };
    match natives().find(|native| native.name == kind) {
        Some(maker) => error.hint(format!("make a new one with {}, or {copy}", maker.signature())),
        None => error.hint(copy),
    }
}
