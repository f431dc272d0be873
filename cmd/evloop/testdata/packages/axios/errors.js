// A bad status with a retry, a timeout, a cancellation, a dropped connection and a refused one.
const axios = require('axios');
const serve = require('./serve.js');

const controller = new AbortController();
let attempts = 0;

function handle({ url, socket }, text, reply) {
  if (url === '/flaky') reply(++attempts < 3 ? 503 : 200, { attempts });
  else if (url === '/missing') reply(404, { error: 'no such thing' });
  else if (url === '/cancelled') controller.abort();
  else if (url === '/dropped') socket.destroy();
}

serve(handle, async (client, server) => {
  client.interceptors.response.use(undefined, (error) => {
    if (error.response?.status !== 503) throw error;
    console.log('retry after', error.response.data);
    return client.request(error.config);
  });
  const report = (error) => console.log(error.name, error.code, axios.isCancel(error), error.response?.data);
  console.log((await client.get('/flaky')).data);
  await client.get('/missing').catch(report);
  await client.get('/silent', { timeout: 50 }).catch(report);
  await client.get('/cancelled', { signal: controller.signal }).catch(report);
  await client.get('/dropped').catch(report);
  await new Promise((resolve) => server.close(resolve));
  await client.get('/gone').catch(report);
});
