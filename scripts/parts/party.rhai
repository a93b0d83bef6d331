//! The people who have joined from their own devices, and their names.
//
// Keep `#{}` in the state, and pass it through `greeted` with each event that has a seat. It
// becomes a map of guests, each `#{seat, name, is_away}`. The name is () until one is given.

/// The guests after an event from one of them.
fn greeted(guests, event) {
    let guest = guest_at(guests, event.seat);
    guest.is_away = event.type == "leave";
    if guest.name == () {
        guest.line = handle(guest.line, event);
        let typed = guest.line.entered?.trimmed();
        if typed != () {
            let wish = if typed == "" { `Guest ${event.seat + 1}` } else { typed };
            guest.name = unclaimed(wish, guests.values().map(|other| other.name));
        }
    }
    guests[`${event.seat}`] = guest;
    guests
}

fn guest_at(guests, seat) {
    guests[`${seat}`] ?? #{seat: seat, name: (), is_away: false, line: line_editor(#{most: 12})}
}

/// Those who have a name, in the order of their seats.
fn named_guests(guests) {
    sorted(guests.values().filter(|guest| guest.name != ()), |guest| guest.seat)
}

/// The name, with a number after it if it is taken.
fn unclaimed(name, taken) {
    let free = name;
    let number = 1;
    while free in taken {
        number += 1;
        free = `${name} ${number}`;
    }
    free
}

fn name_page(title, guest) {
    let heading = #{heading: title, colour: "green"};
    page([heading, "What is your name?", guest.line], [["enter", "Join"]])
}

fn waiting_page(title, guest, remark) {
    page([#{heading: title, colour: "green"}, #{text: guest.name, bold: true}, remark])
}

/// A line for the host's page, or () while nobody has joined.
fn roll_call(guests) {
    let names = named_guests(guests).map(|guest| guest.name);
    if names.is_empty() { return; }
    #{text: shorten(`${names.len()} joined: ${names.join(", ")}`, 120), colour: "green"}
}
