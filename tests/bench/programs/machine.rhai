// `switch` on strings: a little stack machine sums some squares.

const TURNS = 200000;

fn execute(program) {
    let stack = [];
    let memory = #{};
    let at = 0;
    loop {
        let op = program[at][0];
        let arg = program[at][1];
        at += 1;
        switch op {
            "push" => stack.push(arg),
            "load" => stack.push(memory[arg]),
            "store" => memory[arg] = stack.pop(),
            "copy" => stack.push(stack[-1]),
            "add" => {
                let top = stack.pop();
                stack[-1] += top;
            }
            "times" => {
                let top = stack.pop();
                stack[-1] *= top;
            }
            "modulo" => stack[-1] %= arg,
            "branch" => if stack.pop() != 0 { at = arg; },
            "halt" => return stack.pop(),
        }
    }
}

print(execute([
    ["push", TURNS], ["store", "n"], ["push", 0],
    ["load", "n"], ["copy", ()], ["times", ()], ["add", ()], ["modulo", 1000003],
    ["load", "n"], ["push", -1], ["add", ()], ["copy", ()], ["store", "n"], ["branch", 3],
    ["halt", ()],
]));
