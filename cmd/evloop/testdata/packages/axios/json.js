// JSON in and out, interceptors and a redirect.
const serve = require('./serve.js');

function handle({ method, url, headers }, text, reply) {
  console.log('server', method, url, headers['content-type'], headers.authorization, text);
  if (url === '/old') reply(302, {}, { location: '/users/1' });
  else reply(method === 'POST' ? 201 : 200, { url, got: text && JSON.parse(text) });
}

serve(handle, async (client) => {
  client.interceptors.request.use(async (config) => {
    console.log('request interceptor', config.url);
    config.headers.authorization = 'Bearer token';
    return config;
  });
  client.interceptors.response.use((response) => {
    console.log('response interceptor', response.status);
    return response;
  });
  const created = client.post('/users', { name: 'Ada' });
  process.nextTick(() => console.log('tick'));
  queueMicrotask(() => console.log('microtask'));
  console.log((await created).data);
  console.log((await client.get('/users', { params: { page: 2, tags: ['a', 'b'] } })).data);
  console.log((await client.get('/old')).data);
  console.log((await client.delete('/users/1')).headers['content-type']);
});
