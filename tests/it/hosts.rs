//! Interpreters in one process share nothing that a script can see.

use std::path::Path;
use std::sync::mpsc::channel;
use std::thread;
use std::time::Duration;

use algoslate::files::Files;
use algoslate::host::Limits;
use algoslate::interpreter::Source;
use algoslate::support::stop::Reason;
use algoslate::vm::Evaluator;
use rhai::Engine;

use crate::in_process::InProcess;

/// Draws random numbers, prints and writes. `pause` is called in the middle of it.
fn steady_work(pause: impl Fn() + 'static) -> (String, String, Vec<u8>) {
    let place = InProcess::new();
    let mut engine = Engine::new();
    engine.register_fn("pause", pause);
    let mut interpreter = place.interpreter(engine, Evaluator::Compiler, Limits::NONE);
    interpreter.host.random.seed(7);
    let code = "print(random(1000000)); write_text(`mine.txt`, `${random()}`); pause();
        print(distance_matrix(dataset(`names-1950s`))[3][4]); sum((0..999).map(|i| random(99)))";
    let result = interpreter.run(Source::new("steady", code)).unwrap().to_string();
    (result, place.console.printed.take(), place.files.read(Path::new("mine.txt")).unwrap())
}

#[test]
fn one_interpreter_times_out_and_another_is_untouched() {
    let (start, started) = channel();
    let (finish, finished) = channel();
    let runaway = thread::spawn(move || {
        started.recv().unwrap();
        let limits = Limits { time: Some(Duration::from_millis(50)), ..Limits::NONE };
        let code = "seed(1); write_text(`mine.txt`, `x`); print(`noise`); loop { random(); }";
        let outcome = InProcess::new()
            .interpreter(Engine::new(), Evaluator::Compiler, limits)
            .run(Source::new("runaway", code));
        finish.send(()).unwrap();
        outcome.unwrap_err().stopped
    });
    let disturbed = steady_work(move || {
        start.send(()).unwrap();
        finished.recv().unwrap();
    });
    assert_eq!(runaway.join().unwrap(), Some(Reason::TimedOut));
    assert_eq!(disturbed, steady_work(|| ()));
}

#[test]
fn a_hint_stays_a_field_whatever_the_texts_say() {
    let mut interpreter =
        InProcess::new().interpreter(Engine::new(), Evaluator::Compiler, Limits::NONE);
    let mut report = |code| interpreter.run(Source::new("a", code)).unwrap_err().render(false);
    assert!(report(r#"fail("one", "two")"#).ends_with("= hint: two"));
    assert!(report(r#"try { fail("one", "two") } catch (e) { throw e }"#).ends_with("= hint: two"));
    assert!(report(r#"fail("one\nhint: x", "two")"#).ends_with("= hint: two"));
    assert!(!report(r#"throw "one\nhint: x""#).contains("= hint"));
}
