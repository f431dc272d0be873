// A server must sell a seat to only one of the customers who ask for it.
const assert = require('node:assert');
const http = require('node:http');

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const sold = new Set();

async function takePayment() {
  await sleep(5); // evloop: takes 2ms..80ms
}

const server = http.createServer(async (request, response) => {
  const seat = request.url.split('/').pop();
  if (sold.has(seat)) {
    response.statusCode = 409;
    return response.end('taken');
  }
  sold.add(seat);
  try {
    await takePayment();
  } catch {
    sold.delete(seat);
    response.statusCode = 402;
    return response.end('declined');
  }
  response.statusCode = 201;
  response.end('booked');
});

function book(seat) {
  return new Promise((resolve, reject) => {
    const options = { host: '127.0.0.1', port: server.address().port, method: 'POST', path: `/seats/${seat}`, agent: false };
    const request = http.request(options, (response) => {
      response.resume().on('end', () => resolve(response.statusCode));
    });
    request.on('error', reject).end();
  });
}

server.listen(0, '127.0.0.1', async () => {
  const statuses = await Promise.all([book('12A'), sleep(30).then(() => book('12A'))]);
  server.close();
  assert.deepStrictEqual(statuses.sort(), [201, 409]);
  console.log('sold once');
});
