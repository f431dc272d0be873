const http = require('http');

const server = http.createServer(async (request, response) => {
  let body = '';
  for await (const chunk of request) body += chunk;
  console.log(request.method, request.url, request.headers['content-type'], body);
  const status = Number(request.url.slice(1));
  if (request.url === '/drop') request.socket.destroy();
  else if (status) response.writeHead(status, { Location: 'new?from=old' }).end();
  else response.end('new page');
});

async function visit(path, options) {
  const origin = `http://127.0.0.1:${server.address().port}`;
  try {
    const response = await fetch(origin + path, options);
    console.log(response.status, response.redirected, response.url.slice(origin.length), await response.text());
  } catch (error) {
    console.log(error.name, error.message, error.cause.code, error.cause.message);
  }
}

server.listen(0, '127.0.0.1', async () => {
  await visit('/302', { method: 'POST', body: 'form' });
  await visit('/307', { method: 'POST', body: 'form' });
  await visit('/301', { redirect: 'manual' });
  await visit('/301', { redirect: 'error' });
  await visit('/drop');
  server.close();
  server.closeAllConnections();
});
