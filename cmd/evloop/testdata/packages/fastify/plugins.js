const app = require('fastify')();
const ask = require('../ask');
app.register(async (shop) => {
  console.log('shop loads');
  shop.decorate('stock', 3);
  shop.register(async () => console.log('its child loads'));
  shop.get('/stock', async () => ({ stock: shop.stock }));
  shop.addHook('onClose', async () => console.log('shop closes'));
}, { prefix: '/shop' });
app.after(() => console.log('after shop'));
app.addHook('onReady', async () => console.log('ready'));
app.addHook('preClose', async () => console.log('about to close'));
console.log('declared');
(async () => {
  await app.listen({ port: 0, host: '127.0.0.1' });
  await ask(app.server, '/shop/stock');
  await app.close();
  console.log('closed');
})();
