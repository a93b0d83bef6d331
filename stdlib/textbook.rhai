//! Textbook versions.
//
// These are for reading: help("textbook_levenshtein") shows the source. The native functions give
// the same answers hundreds of times faster, and also compose accents (NFC) first.

/// Levenshtein distance by the classic table, one row at a time.
///
/// ```rhai
/// assert_eq(textbook_levenshtein("kitten", "sitting"), 3);
/// ```
fn textbook_levenshtein(a, b) {
    let above = to_array(0..=to_array(b).len());
    for (x, i) in to_array(a) {
        let row = [i + 1];
        for (y, j) in to_array(b) {
            let substitute = above[j] + if x == y { 0 } else { 1 };
            row.push(min([substitute, above[j + 1] + 1, row[j] + 1]));
        }
        above = row;
    }
    above[-1]
}

/// The length of the longest common subsequence, by the classic table.
///
/// ```rhai
/// assert_eq(textbook_lcs_length("kitten", "sitting"), 4);
/// ```
fn textbook_lcs_length(a, b) {
    let above = repeat([0], to_array(b).len() + 1);
    for x in to_array(a) {
        let row = [0];
        for (y, j) in to_array(b) {
            row.push(if x == y { above[j] + 1 } else { max(above[j + 1], row[j]) });
        }
        above = row;
    }
    above[-1]
}

/// Indel distance: every letter outside the longest common subsequence is inserted or deleted.
///
/// ```rhai
/// assert_eq(textbook_indel("kitten", "sitting"), 5);
/// ```
fn textbook_indel(a, b) {
    len(`${a}${b}`) - 2 * textbook_lcs_length(a, b)
}

/// The share of letters that need no insertion or deletion.
///
/// ```rhai
/// assert_eq(textbook_similarity("foo", "root"), 0.5);
/// ```
fn textbook_similarity(a, b) {
    let letters = len(`${a}${b}`);
    (letters - textbook_indel(a, b)) / (letters + 1.0)
}

/// Optimal string alignment: Levenshtein's table, with one more move for two swapped neighbours.
///
/// ```rhai
/// assert_eq(textbook_osa("CA", "ABC"), 3);
/// ```
fn textbook_osa(a, b) {
    let a = to_array(a);
    let b = to_array(b);
    let d = [to_array(0..=b.len())];
    for (x, i) in a {
        d.push([i + 1]);
        for (y, j) in b {
            let moves = [d[i][j] + if x == y { 0 } else { 1 }, d[i][j + 1] + 1, d[i + 1][j] + 1];
            if i > 0 && j > 0 && x == b[j - 1] && y == a[i - 1] {
                moves.push(d[i - 1][j - 1] + 1);
            }
            d[i + 1].push(min(moves));
        }
    }
    d[-1][-1]
}

/// Damerau distance after Lowrance and Wagner: a swap may reach back over letters, paying for each.
///
/// ```rhai
/// assert_eq(textbook_damerau("CA", "ABC"), 2);
/// ```
fn textbook_damerau(a, b) {
    let d = [to_array(0..=to_array(b).len())];
    let last_row_of = #{};
    for (x, i) in to_array(a) {
        d.push([i + 1]);
        let last_match = ();
        for (y, j) in to_array(b) {
            let moves = [d[i][j] + if x == y { 0 } else { 1 }, d[i][j + 1] + 1, d[i + 1][j] + 1];
            let row = last_row_of[`${y}`];
            if row != () && last_match != () {
                moves.push(d[row][last_match] + (i - row - 1) + 1 + (j - last_match - 1));
            }
            d[i + 1].push(min(moves));
            if x == y { last_match = j; }
        }
        last_row_of[`${x}`] = i;
    }
    d[-1][-1]
}

/// Hamming distance: the places of the longer word that the other does not share.
///
/// ```rhai
/// assert_eq(textbook_hamming("karolin", "kathrine"), 4);
/// ```
fn textbook_hamming(a, b) {
    let equal = zip(a, b).count(|pair| pair[0] == pair[1]);
    max(to_array(a).len(), to_array(b).len()) - equal
}

/// Jaro similarity: match letters that stand near each other, then count those out of order.
///
/// ```rhai
/// assert_near(textbook_jaro("MARTHA", "MARHTA"), 17.0 / 18);
/// ```
fn textbook_jaro(a, b) {
    let a = to_array(a);
    let b = to_array(b);
    let reach = max(0, max(a.len(), b.len()) / 2 - 1);
    let matched = [];
    let places = [];
    for (x, i) in a {
        for j in max(0, i - reach)..min(b.len(), i + reach + 1) {
            if b[j] == x && j !in places {
                matched.push(x);
                places.push(j);
                break;
            }
        }
    }
    if matched.is_empty() { return if a == b { 1.0 } else { 0.0 }; }
    let m = matched.len().to_float();
    let transpositions = zip(matched, sorted(places)).count(|pair| pair[0] != b[pair[1]]) / 2;
    (m / a.len() + m / b.len() + (m - transpositions) / m) / 3
}

/// Jaro-Winkler: a good Jaro score gains a tenth of what it lacks for each of four shared first
/// letters.
///
/// ```rhai
/// assert_near(textbook_jaro_winkler("MARTHA", "MARHTA"), 0.9611, 0.0001);
/// ```
fn textbook_jaro_winkler(a, b) {
    let score = textbook_jaro(a, b);
    let prefix = 0;
    for pair in zip(a, b).extract(0, 4) {
        if pair[0] != pair[1] { break; }
        prefix += 1;
    }
    // A score of exactly 0.7 may have been rounded to a hair above it.
    if score > 0.7 + 1e-15 { score + prefix * 0.1 * (1 - score) } else { score }
}

/// Soundex written in Rhai, to read and to change. For names in A-Z it agrees with `soundex`.
///
/// ```rhai
/// assert_eq(textbook_soundex("Ashcroft"), "A261");
/// ```
fn textbook_soundex(name) {
    let code = "";
    let previous = "";
    for letter in name.to_string().to_upper() {
        if letter < 'A' || letter > 'Z' { continue; }
        let digit = soundex_digit(letter);
        if code == "" {
            code += letter;
        } else if letter in "HW" {
            continue; // Unlike a vowel, these do not part two equal digits.
        } else if digit != previous {
            code += digit;
        }
        previous = digit;
    }
    if code == "" { "" } else { (code + "000").sub_string(0, 4) }
}

private fn soundex_digit(letter) {
    for (letters, i) in ["BFPV", "CGJKQSXZ", "DT", "L", "MN", "R"] {
        if letter in letters { return `${i + 1}`; }
    }
    ""
}

/// Breadth-first search: the nodes that `from` leads to, nearest first.
///
/// ```rhai
/// let g = graph([["a", "b"], ["b", "d"], ["a", "c"]]);
/// assert_eq(textbook_bfs(g, "a"), ["a", "b", "c", "d"]);
/// ```
fn textbook_bfs(g, from) {
    g = g.with_text_names; // The keys of a map are strings.
    from = from.to_string();
    let distance = #{};
    distance[from] = 0;
    let queue = deque([from]);
    let order = [];
    while !queue.is_empty() {
        let node = queue.pop_front();
        order.push(node);
        for next in g.neighbours(node) {
            if next !in distance {
                distance[next] = distance[node] + 1;
                queue.push(next);
            }
        }
    }
    order
}

/// Depth-first search: the nodes that `from` leads to, following each edge as far as it goes.
///
/// ```rhai
/// let g = graph([["a", "b"], ["b", "d"], ["a", "c"]]);
/// assert_eq(textbook_dfs(g, "a"), ["a", "b", "d", "c"]);
/// ```
fn textbook_dfs(g, from) {
    g = g.with_text_names;
    let visited = #{};
    let stack = [from.to_string()];
    let order = [];
    while !stack.is_empty() {
        let node = stack.pop();
        if node in visited { continue; }
        order.push(node);
        visited[node] = order.len();
        // The last to go on the stack is the first to come off.
        for next in reversed(g.neighbours(node)) {
            if next !in visited { stack.push(next); }
        }
    }
    order
}

/// Dijkstra's algorithm: a map from each node that `from` leads to, to its least distance.
///
/// ```rhai
/// let g = graph([["a", "b", 2], ["b", "c", 3], ["a", "c", 9]]);
/// assert_eq(textbook_dijkstra(g, "a"), #{a: 0, b: 2, c: 5});
/// ```
fn textbook_dijkstra(g, from) {
    g = g.with_text_names;
    from = from.to_string();
    let distance = #{};
    distance[from] = 0;
    let queue = heap([[0, from]]);
    while !queue.is_empty() {
        let nearest = queue.pop();
        let node = nearest[1];
        if nearest[0] > distance[node] { continue; } // A shorter way was found since.
        for next in g.neighbours(node) {
            let weight = g.weight(node, next);
            if weight < 0 {
                fail(`the edge from ${node} to ${next} has the negative weight ${weight}`,
                    "Dijkstra's algorithm needs weights of 0 or more");
            }
            if next !in distance || distance[node] + weight < distance[next] {
                distance[next] = distance[node] + weight;
                queue.push([distance[next], next]);
            }
        }
    }
    distance
}

/// Kahn's topological sort: the nodes in an order in which every arrow leads forwards.
///
/// ```rhai
/// let g = digraph([["shoes", "out"], ["socks", "shoes"]]);
/// assert_eq(textbook_topological_sort(g), ["socks", "shoes", "out"]);
/// ```
fn textbook_topological_sort(g) {
    if !g.directed { fail("a topological sort needs arrows", "make the graph with digraph"); }
    g = g.with_text_names;
    let arrows_in = #{};
    for node in g.nodes { arrows_in[node] = 0; }
    for edge in g.edges { arrows_in[edge[1]] += 1; }
    let queue = deque();
    for node in g.nodes {
        if arrows_in[node] == 0 { queue.push(node); }
    }
    let order = [];
    while !queue.is_empty() {
        let node = queue.pop_front();
        order.push(node);
        for next in g.neighbours(node) {
            arrows_in[next] -= 1;
            if arrows_in[next] == 0 { queue.push(next); }
        }
    }
    if order.len() < g.nodes.len() {
        fail(`the graph has the cycle ${a_cycle(g).join(" -> ")}`, "take out one of those edges");
    }
    order
}

private fn a_cycle(g) {
    let table = reachability(g);
    for node in g.nodes {
        if table.reaches(node, node) { return table.path(node, node); }
    }
}

/// Prim's minimum spanning tree: the edges of least total weight that join all that `from` leads
/// to, in the order that they are chosen.
///
/// ```rhai
/// let g = graph([["a", "b", 2], ["b", "c", 3], ["a", "c", 9]]);
/// assert_eq(textbook_spanning_tree(g, "a"), [["a", "b"], ["b", "c"]]);
/// ```
fn textbook_spanning_tree(g, from) {
    if g.directed { fail("a spanning tree needs edges without arrows", "use graph, not digraph"); }
    g = g.with_text_names;
    from = from.to_string();
    let cost = #{}; // Of the cheapest edge from the tree to each node.
    cost[from] = 0;
    let parent = #{};
    let joined = #{};
    let queue = heap([[0, from]]);
    let tree = [];
    while !queue.is_empty() {
        let node = queue.pop()[1];
        if node in joined { continue; }
        joined[node] = true;
        if node != from { tree.push([parent[node], node]); }
        for next in g.neighbours(node) {
            if next !in joined && (next !in cost || g.weight(node, next) < cost[next]) {
                cost[next] = g.weight(node, next);
                parent[next] = node;
                queue.push([cost[next], next]);
            }
        }
    }
    tree
}
