// Floats in the fields of maps: five bodies under gravity.

const STEPS = 25000;

fn energy(bodies) {
    let total = 0.0;
    for (a, i) in bodies {
        total += 0.5 * a.mass * (a.vx * a.vx + a.vy * a.vy + a.vz * a.vz);
        for j in 0..i {
            let b = bodies[j];
            let gap = sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2 + (a.z - b.z) ** 2);
            total -= a.mass * b.mass / gap;
        }
    }
    total
}

fn advance(bodies, dt) {
    for i in 0..bodies.len() {
        for j in 0..i {
            let dx = bodies[i].x - bodies[j].x;
            let dy = bodies[i].y - bodies[j].y;
            let dz = bodies[i].z - bodies[j].z;
            let square = dx * dx + dy * dy + dz * dz;
            let pull = dt / (square * sqrt(square));
            let on_i = bodies[j].mass * pull;
            let on_j = bodies[i].mass * pull;
            bodies[i].vx -= dx * on_i;
            bodies[i].vy -= dy * on_i;
            bodies[i].vz -= dz * on_i;
            bodies[j].vx += dx * on_j;
            bodies[j].vy += dy * on_j;
            bodies[j].vz += dz * on_j;
        }
    }
    for i in 0..bodies.len() {
        bodies[i].x += dt * bodies[i].vx;
        bodies[i].y += dt * bodies[i].vy;
        bodies[i].z += dt * bodies[i].vz;
    }
    bodies
}

let bodies = [#{x: 0.0, y: 0.0, z: 0.0, vx: 0.0, vy: 0.0, vz: 0.0, mass: 40.0}];
for r in [3.0, 6.0, 11.0, 19.0] {
    bodies.push(#{x: r, y: 0.0, z: 0.1, vx: 0.0, vy: sqrt(40.0 / r), vz: 0.0, mass: 0.01});
}
for step in 0..STEPS {
    bodies = advance(bodies, 0.01);
}
print(`${energy(bodies).fixed(6)} ${bodies[1].x.fixed(6)}`);
