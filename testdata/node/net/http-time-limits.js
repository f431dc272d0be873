const http = require('http');

for (const options of [{}, { requestTimeout: 5000 }, { headersTimeout: 9, requestTimeout: 8 }, { requestTimeout: -1 }]) {
  try {
    const { headersTimeout, requestTimeout } = http.createServer(options);
    console.log(headersTimeout, requestTimeout);
  } catch (error) {
    console.log(error.message);
  }
}

const server = http.createServer((request, response) => setTimeout(() => response.end('slow handler'), 400));
Object.assign(server, { headersTimeout: 200, requestTimeout: 200 });
server.listen(0, '127.0.0.1', () => {
  http.get({ host: '127.0.0.1', port: server.address().port, agent: false }, (response) => {
    response.on('data', (data) => console.log(`${data}`));
    server.close();
  });
});
