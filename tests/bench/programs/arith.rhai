// Integer arithmetic in a loop.

fn run() {
    let total = 0;
    for i in 0..3000000 {
        total += i * i % 7;
    }
    total
}

print(run());
