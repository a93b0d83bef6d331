from math import sqrt

POINTS = 800

xs = [float(i * 7919 % 1009) for i in range(POINTS)]
ys = [float(i * i % 1013) for i in range(POINTS)]
closest = 1e9
widest = total = 0.0
for i in range(POINTS):
    for j in range(i):
        dx = abs(xs[i] - xs[j])
        dy = abs(ys[i] - ys[j])
        gap = sqrt(dx * dx + dy * dy)
        closest = min(closest, gap)
        widest = max(widest, dx + dy)
        total += gap
print(f"{closest:.3f} {widest:.3f} {total:.3f}")
