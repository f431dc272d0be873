// Streams as bodies, and the adapter that uses fetch.
const { Readable } = require('stream');
const serve = require('./serve.js');

function handle({ method, url, headers }, text, reply) {
  console.log('server', method, url, headers['transfer-encoding'], text);
  reply(200, { length: text.length });
}

serve(handle, async (client) => {
  console.log((await client.post('/upload', Readable.from(['one ', 'two']))).data);
  const download = await client.get('/download', { responseType: 'stream' });
  for await (const chunk of download.data) console.log('chunk', `${chunk}`);
  console.log((await client.get('/bytes', { responseType: 'arraybuffer' })).data.length);
  console.log((await client.post('/fetched', { by: 'fetch' }, { adapter: 'fetch' })).data);
  const streamed = await client.get('/web', { adapter: 'fetch', responseType: 'stream' });
  for await (const chunk of streamed.data) console.log('web chunk', Buffer.from(chunk).toString());
});
