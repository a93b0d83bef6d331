// Textbook algorithms in the several styles that people write them in, for tracing.

fn lcs(a, b) {
    let table = [[0].repeat(b.len() + 1)].repeat(a.len() + 1);
    for i in 1..=a.len() {
        for j in 1..=b.len() {
            if a[i - 1] == b[j - 1] {
                table[i][j] = table[i - 1][j - 1] + 1;
            } else {
                table[i][j] = max(table[i - 1][j], table[i][j - 1]);
            }
        }
    }
    let common = "";
    let i = a.len();
    let j = b.len();
    while i > 0 && j > 0 {
        if a[i - 1] == b[j - 1] {
            common = a[i - 1] + common;
            i -= 1;
            j -= 1;
        } else if table[i - 1][j] >= table[i][j - 1] {
            i -= 1;
        } else {
            j -= 1;
        }
    }
    common
}

fn least_of(x, y, z) { min(x, min(y, z)) }

fn edits_by_rows(s, t) {
    let d = [to_array(0..=t.len())];
    for (x, i) in s.chars() {
        let row = [i + 1];
        for (y, j) in t.chars() {
            let cost = if x == y { 0 } else { 1 };
            row.push(least_of(d[i][j] + cost, d[i][j + 1] + 1, row[j] + 1));
        }
        d.push(row);
    }
    d[-1][-1]
}

fn knapsack(weights, values, room) {
    let best = [];
    for i in 0..=weights.len() {
        let row = [];
        for w in 0..=room { row.push(0); }
        best.push(row);
    }
    for i in 1..=weights.len() {
        for w in 0..=room {
            best[i][w] = best[i - 1][w];
            if weights[i - 1] <= w {
                best[i][w] = max(best[i][w], best[i - 1][w - weights[i - 1]] + values[i - 1]);
            }
        }
    }
    chosen(best, weights, room)
}

fn chosen(t, weights, w) {
    let items = [];
    for i in range(weights.len(), 0, -1) {
        if t[i][w] != t[i - 1][w] {
            items.push(i - 1);
            w -= weights[i - 1];
        }
    }
    items
}

fn floyd(far) {
    let n = far.len();
    for k in 0..n {
        for i in 0..n {
            for j in 0..n {
                if far[i][k] + far[k][j] < far[i][j] { far[i][j] = far[i][k] + far[k][j]; }
            }
        }
    }
    far
}

fn fewest_coins(coins, amount) {
    let fewest = [99].repeat(amount + 1);
    fewest[0] = 0;
    for total in 1..=amount {
        for coin in coins {
            if coin <= total { fewest[total] = min(fewest[total], fewest[total - coin] + 1); }
        }
    }
    fewest[amount]
}

fn insertion_sort(a) {
    for i in 1..a.len() {
        let key = a[i];
        let j = i - 1;
        while j >= 0 && a[j] > key {
            a[j + 1] = a[j];
            j -= 1;
        }
        a[j + 1] = key;
    }
    a
}

fn bubble_sort(a) {
    for end in range(a.len() - 1, 0, -1) {
        for j in 0..end {
            if a[j] > a[j + 1] {
                let t = a[j];
                a[j] = a[j + 1];
                a[j + 1] = t;
            }
        }
    }
    a
}

fn selection_sort(words) {
    for i in 0..words.len() {
        let least = i;
        for j in i + 1..words.len() {
            if words[j] < words[least] { least = j; }
        }
        words.swap(i, least);
    }
    words
}

fn quicksort(a) {
    a.sort_part(0, a.len() - 1);
    a
}

fn sort_part(low, high) {
    if low >= high { return; }
    let i = low;
    for j in low..high {
        if this[j] < this[high] { this.swap(i, j); i += 1; }
    }
    this.swap(i, high);
    this.sort_part(low, i - 1);
    this.sort_part(i + 1, high);
}

fn merge_sort(a) {
    if a.len() < 2 { return a; }
    let left = merge_sort(a.extract(0, a.len() / 2));
    let right = merge_sort(a.extract(a.len() / 2));
    let merged = [];
    let i = 0;
    let j = 0;
    while i < left.len() && j < right.len() {
        if left[i] <= right[j] { merged.push(left[i]); i += 1; }
        else { merged.push(right[j]); j += 1; }
    }
    merged + left.extract(i) + right.extract(j)
}

fn linear_search(list, sought) {
    for (item, i) in list {
        if item == sought { return i; }
    }
    -1
}

fn binary_search(a, sought) {
    let low = 0;
    let high = a.len() - 1;
    while low <= high {
        let mid = (low + high) / 2;
        if a[mid] == sought { return mid; }
        if a[mid] < sought { low = mid + 1; } else { high = mid - 1; }
    }
    -1
}

fn search_within(a, sought, low, high) {
    if low > high { return -1; }
    let mid = low + (high - low) / 2;
    if a[mid] > sought { return search_within(a, sought, low, mid - 1); }
    if a[mid] < sought { search_within(a, sought, mid + 1, high) } else { mid }
}

fn sieve(n) {
    let prime = [true].repeat(n);
    for p in 2..n {
        if prime[p] {
            let multiple = p * p;
            while multiple < n { prime[multiple] = false; multiple += p; }
        }
    }
    (2..n).filter(|p| prime[p])
}

fn first_match(text, pattern) {
    for start in 0..=text.len() - pattern.len() {
        let k = 0;
        while k < pattern.len() && text[start + k] == pattern[k] { k += 1; }
        if k == pattern.len() { return start; }
    }
    -1
}

fn tally(words) {
    let seen = #{};
    for word in words { seen[word] = (seen[word] ?? 0) + 1; }
    seen
}

fn fib(n) { if n < 2 { n } else { fib(n - 1) + fib(n - 2) } }

fn paths(r, c) { if r == 0 || c == 0 { 1 } else { paths(r - 1, c) + paths(r, c - 1) } }

fn lcs_from(a, b, i, j) {
    if i == a.len() || j == b.len() { return 0; }
    if a[i] == b[j] { return 1 + lcs_from(a, b, i + 1, j + 1); }
    max(lcs_from(a, b, i + 1, j), lcs_from(a, b, i, j + 1))
}

fn hanoi(n, from, to, spare) {
    if n == 1 { return [[from, to]]; }
    hanoi(n - 1, from, spare, to) + [[from, to]] + hanoi(n - 1, spare, to, from)
}

fn gcd(a, b) {
    while b != 0 {
        let rest = a % b;
        a = b;
        b = rest;
    }
    a
}

fn route(neighbours, start, goal) {
    let came_from = #{};
    came_from[start] = ();
    let frontier = [start];
    while !frontier.is_empty() {
        let here = frontier.shift();
        if here == goal { return true; }
        for there in neighbours[here] {
            if there !in came_from {
                came_from[there] = here;
                frontier.push(there);
            }
        }
    }
    false
}

fn explore(lists, u, seen) {
    seen[u] = true;
    for v in lists[u] {
        if !seen[v] { seen = explore(lists, v, seen); }
    }
    seen
}
