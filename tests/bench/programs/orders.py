from collections import defaultdict

ORDERS = 200000

orders = []
x = 1
for number in range(ORDERS):
    x = x * 48271 % 2147483647
    orders.append({"id": number, "shop": f"shop {x % 50}", "price": x % 997, "count": x % 7 + 1})

shops = defaultdict(lambda: {"orders": 0, "takings": 0, "dearest": 0})
for order in orders:
    shop = shops[order["shop"]]
    shop["orders"] += 1
    shop["takings"] += order["price"] * order["count"]
    if order["price"] > shop["dearest"]:
        shop["dearest"] = order["price"]

for name, shop in sorted(shops.items()):
    print(f"{name}: {shop['orders']} {shop['takings']} {shop['dearest']}")
