// A recursive binary search, which passes the array down at each call.

fn find_in(a, x, lo, hi) {
    if lo >= hi { return lo; }
    let mid = (lo + hi) / 2;
    if a[mid] < x { find_in(a, x, mid + 1, hi) } else { find_in(a, x, lo, mid) }
}

let a = [];
for i in 0..20000 { a.push(3 * i); }
let t = 0;
for q in 0..2000 { t += find_in(a, 29 * q, 0, 20000); }
print(t);
