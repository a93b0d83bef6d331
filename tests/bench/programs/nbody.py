from dataclasses import dataclass
from math import sqrt

STEPS = 25000


@dataclass
class Body:
    x: float
    y: float
    z: float
    vx: float
    vy: float
    vz: float
    mass: float


def energy(bodies):
    total = 0.0
    for i, a in enumerate(bodies):
        total += 0.5 * a.mass * (a.vx * a.vx + a.vy * a.vy + a.vz * a.vz)
        for b in bodies[:i]:
            gap = sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2 + (a.z - b.z) ** 2)
            total -= a.mass * b.mass / gap
    return total


def advance(bodies, dt):
    for i, a in enumerate(bodies):
        for b in bodies[:i]:
            dx, dy, dz = a.x - b.x, a.y - b.y, a.z - b.z
            square = dx * dx + dy * dy + dz * dz
            pull = dt / (square * sqrt(square))
            on_a, on_b = b.mass * pull, a.mass * pull
            a.vx -= dx * on_a
            a.vy -= dy * on_a
            a.vz -= dz * on_a
            b.vx += dx * on_b
            b.vy += dy * on_b
            b.vz += dz * on_b
    for body in bodies:
        body.x += dt * body.vx
        body.y += dt * body.vy
        body.z += dt * body.vz


bodies = [Body(0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 40.0)]
for r in [3.0, 6.0, 11.0, 19.0]:
    bodies.append(Body(r, 0.0, 0.1, 0.0, sqrt(40.0 / r), 0.0, 0.01))
for _ in range(STEPS):
    advance(bodies, 0.01)
print(f"{energy(bodies):.6f} {bodies[1].x:.6f}")
