// Maps as records: makes orders, and sums them up by shop, at the top level.

const ORDERS = 200000;

let orders = [];
let x = 1;
for id in 0..ORDERS {
    x = x * 48271 % 2147483647;
    orders.push(#{id: id, shop: `shop ${x % 50}`, price: x % 997, count: x % 7 + 1});
}

let shops = #{};
for order in orders {
    if order.shop !in shops { shops[order.shop] = #{orders: 0, takings: 0, dearest: 0}; }
    shops[order.shop].orders += 1;
    shops[order.shop].takings += order.price * order.count;
    if order.price > shops[order.shop].dearest { shops[order.shop].dearest = order.price; }
}

for name in shops.keys() {
    let shop = shops[name];
    print(`${name}: ${shop.orders} ${shop.takings} ${shop.dearest}`);
}
