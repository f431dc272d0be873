// Starts a server, gives `use` a client of it, and then shuts down.
const axios = require('axios');
const http = require('http');

module.exports = function serve(handle, use) {
  const server = http.createServer(async (request, response) => {
    let text = '';
    for await (const chunk of request) text += chunk;
    const reply = (status, value, headers) =>
      response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(value));
    handle(request, text, reply, response);
  });
  server.listen(0, '127.0.0.1', async () => {
    await use(axios.create({ baseURL: `http://127.0.0.1:${server.address().port}` }), server);
    server.close(() => console.log('closed'));
  });
};
