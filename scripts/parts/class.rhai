//! A class at work on construction tasks. Each seat is a pupil, and the host is the teacher.

import "algoslate/exercise" as exercise;
import "algoslate/party" as party;
import "algoslate/sheet-view" as camera;

// A seat's event may write no file, so the results wait this many seconds for a tick.
const WRITING_DELAY = 0.2;
// With more tasks than this, the teacher's screen counts them instead of listing them.
const MOST_LISTED = 4;

/// Each of `problems` is `#{name, task}`. The results go to `file`, or with () to a dated one.
fn game(problems, file) {
    if file != () && exists(file) {
        fail(`${file} already exists`, "name a new file for the results, or none");
    }
    // Looking for a solution would hold up the whole class, so it is done beforehand.
    problems = problems.map(|problem| problem + #{plan: exercise::plan_for(problem.task)});
    let names = problems.map(|problem| problem.name);
    #{
        init: || #{
            guests: #{}, pupils: #{}, sizes: #{}, watched: (), chosen: 0, is_ending: false,
            file: file ?? free_name(), is_written: true, has_written: false, trouble: "",
            is_on_web: true,
        },
        update: |state, event| {
            if event.seat == () { return taught(state, event, names); }
            worked(state, event, problems)
        },
        view: |state| teacher_page(state, names),
        seat_view: |state, seat| pupil_screen(state, seat),
        tick: |state| if !state.is_written { global::WRITING_DELAY },
    }
}

fn free_name() {
    let name = `class-${today()}.csv`;
    let number = 1;
    while exists(name) {
        number += 1;
        name = `class-${today()}-${number}.csv`;
    }
    name
}

// Pupils. Each has `work`, with a `#{task, sheet, best}` for every task begun, and is `at` one.

fn worked(state, event, problems) {
    let seat = `${event.seat}`;
    if event.type == "resize" { state.sizes[seat] = event; }
    if seat !in state.pupils || event.type in ["join", "leave"] {
        state.guests = party::greeted(state.guests, event);
        if seat in state.pupils || state.guests[seat].name == () { return state; }
        state.pupils[seat] = turned_to(#{work: []}, 0, event.seat, problems, state.sizes[seat]);
        return state + #{is_written: false};
    }
    let pupil = state.pupils[seat];
    let work = pupil.work[pupil.at];
    let before = [work.best, work.sheet.moves, work.sheet.hints];
    let sheet = exercise::update(work.sheet, event, work.task);
    if sheet.solved { work.best = min(work.best ?? sheet.moves, sheet.moves); }
    work.sheet = sheet;
    pupil.work[pupil.at] = work;
    let turns = sheet.pressed == "enter" || sheet.pressed == "escape";
    if turns {
        let next = (pupil.at + 1) % problems.len();
        pupil = turned_to(pupil, next, event.seat, problems, state.sizes[seat]);
    }
    if turns || before != [work.best, sheet.moves, sheet.hints] { state.is_written = false; }
    state.pupils[seat] = pupil;
    state
}

fn turned_to(pupil, at, seat, problems, size) {
    if at == pupil.work.len() {
        let problem = problems[at].task.varied(seat);
        let sheet = exercise::blank(problem) + #{
            has_files: false, plan: plan_on(problems[at].plan, problem), way_out: (),
        };
        if problems.len() > 1 {
            sheet.task = `${at + 1} of ${problems.len()}. ${sheet.task}`;
            sheet = exercise::leading_on(sheet, [["enter", "Next", true]]);
            // A pupil who is stuck may go on, and comes round to the task again.
            sheet.way_out = "Skip";
        }
        pupil.work.push(#{task: problem, sheet: sheet, best: ()});
    }
    if size != () { pupil.work[at].sheet = camera::resized(pupil.work[at].sheet, size); }
    pupil + #{at: at}
}

fn plan_on(plan, problem) {
    if type_of(plan) == "string" { return plan; }
    try {
        return plan.replay(problem);
    } catch {
        return "none";
    }
}

fn pupil_screen(state, seat) {
    let pupil = state.pupils[`${seat}`];
    if pupil == () { return party::name_page("Geometry", party::guest_at(state.guests, seat)); }
    exercise::view(pupil.work[pupil.at].sheet)
}

// The teacher

fn taught(state, event, names) {
    let key = event.key ?? event.text?.to_lower();
    if event.type == "resize" { return state + #{is_on_web: event.browser != ()}; }
    if event.type == "tick" { return written(state, names); }
    if state.is_ending {
        if key == "q" { return quit(if state.is_written { state } else { written(state, names) }); }
        return state + #{is_ending: key != "escape"};
    }
    if key == "escape" { return state + #{is_ending: state.watched == (), watched: ()}; }
    let guests = party::named_guests(state.guests);
    if guests.is_empty() { return state; }
    // A pupil's line may change between the frame and the tap, so only its number is read.
    let number = if event.type == "tap" { event.item.sub_string("choice ".len()).split(".")[0] };
    let tapped = to_array(1..=guests.len()).index_of(|place| `${place}` == number);
    let step = #{left: -1, up: -1, right: 1, down: 1}[key ?? ""] ?? 0;
    state.chosen = (state.chosen + step + guests.len()) % guests.len();
    if tapped >= 0 { state.chosen = tapped; }
    if tapped >= 0 || key == "enter" || state.watched != () {
        state.watched = guests[state.chosen].seat;
    }
    state
}

fn written(state, names) {
    let rows = [];
    for guest in party::named_guests(state.guests) {
        let begun = state.pupils[`${guest.seat}`].work;
        for (name, i) in names {
            let work = begun.get(i);
            rows.push(#{
                pupil: guest.name, task: name, solved: work?.best != (),
                moves: work?.best ?? work?.sheet?.moves ?? 0, par: work?.task?.school_par,
                hints: work?.sheet?.hints ?? 0,
            });
        }
    }
    try {
        let columns = ["pupil", "task", "solved", "moves", "par", "hints"];
        write_csv(state.file, rows, #{columns: columns, bom: true});
    } catch (error) {
        // A spreadsheet may have the file open, so the next tick tries again.
        return state + #{trouble: `The results are not saved: ${error}`};
    }
    state + #{is_written: true, has_written: true, trouble: ""}
}

fn solved_count(pupil) {
    pupil.work.count(|work| work.best != ())
}

/// A sign for each task: solved, at work, or neither.
fn progress(pupil, count) {
    if count > global::MOST_LISTED { return `${solved_count(pupil)}✓ ●${pupil.at + 1}`; }
    let signs = "";
    for i in 0..count {
        let is_solved = pupil.work.get(i)?.best != ();
        signs += if is_solved { "✓" } else if i == pupil.at { "●" } else { "○" };
    }
    signs
}

fn teacher_page(state, names) {
    let trouble = if state.trouble != "" { #{text: state.trouble, colour: "red"} };
    if state.is_ending {
        let parts = [#{text: "End the class?", bold: true}, "The pupils' sheets close.", trouble];
        return page(parts, [["q", "End it"], ["escape", "Go on"]]);
    }
    if state.watched != () { return sheet_page(state, names); }
    let is_long = names.len() > global::MOST_LISTED;
    let subject = if is_long { `${names.len()} tasks` } else { names.join(", ") };
    let title = #{text: `Class: ${subject}`, bold: true};
    let guests = party::named_guests(state.guests);
    if guests.is_empty() {
        let advice = if state.is_on_web {
            "Pupils join with the code or the link."
        } else {
            "Pupils need a browser. End this, and run it again with --web=ADDRESS."
        };
        return page([title, advice], [["escape", "End"]]);
    }
    let choices = [];
    let finished = 0;
    for (guest, i) in guests {
        let pupil = state.pupils[`${guest.seat}`];
        let signs = progress(pupil, names.len());
        if solved_count(pupil) == names.len() { finished += 1; }
        choices.push(`${i + 1}. ${guest.name} ${signs}${if guest.is_away { " away" } else { "" }}`);
    }
    let legend = if is_long {
        "2✓ ●3 is two solved, and at work on the third."
    } else {
        "✓ is solved, and ● is at work."
    };
    let parts = [
        title, `${finished} of ${guests.len()} finished. ${legend}`,
        menu(choices) + #{index: state.chosen, colour: "blue"},
        trouble ?? #{text: `Results: ${state.file}`, colour: "muted"},
    ];
    page(parts, [["enter", "See the sheet"], ["escape", "End"]])
}

fn sheet_page(state, names) {
    let pupil = state.pupils[`${state.watched}`];
    let sheet = pupil.work[pupil.at].sheet;
    let name = party::guest_at(state.guests, state.watched).name;
    let parts = [
        #{text: `${name}: ${names[pupil.at]}`, bold: true},
        #{text: sheet.status, colour: if sheet.solved { "green" } else { "ink" }},
        draw(sheet.w, #{view: camera::everything(sheet)}),
    ];
    page(parts, [["left", "Previous"], ["right", "Next"], ["escape", "Class"]])
}
