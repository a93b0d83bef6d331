// Closures: map, filter, sort and reduce, with captured variables.

const COUNT = 40000;

fn scaler(factor, modulus) {
    |x| x * factor % modulus
}

let numbers = to_array(0..COUNT);
let checksum = 0;
let rejected = 0;
for round in 1..=30 {
    let divisor = round % 3 + 2;
    let kept = numbers.map(scaler(7919 * round, 100003)).filter(|x| x % divisor == 0);
    kept.sort(|a, b| b - a);
    checksum = kept.reduce(|total, x| (total * 31 + x) % 1000000007, checksum);
    let reject = |count| rejected += count;
    reject.call(numbers.len() - kept.len());
}
print(`${checksum} ${rejected}`);
