TURNS = 200000


def execute(program):
    stack = []
    memory = {}
    at = 0
    while True:
        op, arg = program[at]
        at += 1
        match op:
            case "push":
                stack.append(arg)
            case "load":
                stack.append(memory[arg])
            case "store":
                memory[arg] = stack.pop()
            case "copy":
                stack.append(stack[-1])
            case "add":
                top = stack.pop()
                stack[-1] += top
            case "times":
                top = stack.pop()
                stack[-1] *= top
            case "modulo":
                stack[-1] %= arg
            case "branch":
                if stack.pop() != 0:
                    at = arg
            case "halt":
                return stack.pop()


start = [("push", TURNS), ("store", "n"), ("push", 0)]
add_square = [("load", "n"), ("copy", None), ("times", None), ("add", None), ("modulo", 1000003)]
count_down = [("load", "n"), ("push", -1), ("add", None), ("copy", None), ("store", "n")]
print(execute([*start, *add_square, *count_down, ("branch", 3), ("halt", None)]))
