// Breadth-first search of the eight-tile puzzle, with a map as the set of boards seen.

const DEPTH = 25;
const BESIDE = [
    [1, 3], [0, 2, 4], [1, 5], [0, 4, 6], [1, 3, 5, 7], [2, 4, 8], [3, 7], [4, 6, 8], [5, 7],
];

fn search(start, depth) {
    let seen = #{};
    seen[start] = true;
    let frontier = [start];
    for round in 0..depth {
        let next = [];
        for board in frontier {
            let gap = board.index_of('_');
            for place in global::BESIDE[gap] {
                let key = board;
                key[gap] = board[place];
                key[place] = '_';
                if key !in seen {
                    seen[key] = true;
                    next.push(key);
                }
            }
        }
        frontier = next;
    }
    `${seen.len()} ${frontier.len()}`
}

print(search("12345678_", DEPTH));
