// Insertion sort.

fn noise(n, x) {
    let a = [];
    for i in 0..n {
        x = x * 48271 % 2147483647;
        a.push(x % 10000);
    }
    a
}

fn insertion(a) {
    for i in 1..a.len() {
        let x = a[i];
        let j = i;
        while j > 0 && a[j - 1] > x {
            a[j] = a[j - 1];
            j -= 1;
        }
        a[j] = x;
    }
    a
}

let s = insertion(noise(2500, 1));
print(s[1250]);
