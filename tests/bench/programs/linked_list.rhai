// Builds, reverses and walks linked lists of maps.

const LENGTH = 2000;

fn backwards(list) {
    let result = ();
    while list != () {
        result = #{value: list.value, next: result};
        list = list.next;
    }
    result
}

fn digest(list) {
    let total = 0;
    while list != () {
        total = (total * 31 + list.value) % 1000000007;
        list = list.next;
    }
    total
}

let total = 0;
for round in 0..250 {
    let list = ();
    for i in 0..LENGTH {
        list = #{value: i * round, next: list};
    }
    total += digest(backwards(list));
}
print(total);
