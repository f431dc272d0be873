// evloop: --stub /orders?page=1=api/orders-1.json@5ms..30ms --stub /orders?page=2=api/orders-2.json@5ms..30ms
// evloop: --stub /orders?page=3=api/orders-3.json@5ms..30ms --stub /orders?page=4=api/orders-4.json@5ms..30ms
// An export fetches the remaining pages together, and must keep the orders sorted.
const base = 'https://api.example.com';

async function getPage(page) {
  const response = await fetch(`${base}/orders?page=${page}`);
  if (!response.ok) throw new Error(`page ${page}: HTTP ${response.status}`);
  return response.json();
}

async function getAllOrders() {
  const first = await getPage(1);
  const orders = [...first.items];
  const rest = Array.from({ length: first.pages - 1 }, (_, i) => i + 2);
  await Promise.all(
    rest.map(async (page) => {
      const { items } = await getPage(page);
      orders.push(...items);
    }),
  );
  return orders;
}

function toCsv(orders) {
  let balance = 0;
  const rows = orders.map(({ id, total }) => `${id},${total},${(balance += total)}`);
  return ['id,total,balance', ...rows].join('\n');
}

getAllOrders().then((orders) => {
  const sorted = orders.every((order, i) => i === 0 || orders[i - 1].id < order.id);
  if (!sorted) {
    console.error('the export is out of order');
    process.exit(1);
  }
  console.log(toCsv(orders));
});
