// What the classes of fetch hold, and how they word their errors.
function show(action) {
  try {
    console.log(JSON.stringify(action()));
  } catch (error) {
    console.log(error.name, error.message);
  }
}
const url = 'http://localhost/a';
const headers = new Headers({ B: ' 1 ', a: '2' });
headers.append('b', '3');
show(() => [[...headers], headers.get('B'), headers.get('c'), headers.has('A'), [...headers.keys()]]);
show(() => new Headers({ 'a b': 1 }));
show(() => headers.get('a b'));
show(() => Response.error().headers.set('a', 'b'));
show(() => [[...new Response('x').headers], [...Response.json(1).headers], [...new Response(new URLSearchParams()).headers]]);
show(() => new Response('', { status: 1 }));
show(() => new Response('x', { status: 204 }));
show(() => new Request(url, { body: 'x' }));
show(() => new Request('http://'));
const request = new Request(url, { method: 'post', body: 'x' });
show(() => [new Request(request).method, request.bodyUsed, request.url, request.signal.aborted, request.credentials]);
const used = new Response('x', { status: 404, statusText: 'Gone' });
used.text();
show(() => [used.ok, used.status, used.statusText, used.bodyUsed, used.type, used.url]);
show(() => used.clone());
show(() => request.clone());
const form = new FormData();
form.append('a', 1);
form.append('b', new Blob(['x']));
form.append('a', 2);
show(() => [form.getAll('a'), form.get('b').name, [...form.keys()]]);
form.set('a', 3);
show(() => [form.get('a'), [...form.keys()]]);
show(() => new URL('x'));
show(() => new URL('x', 'y'));
show(() => (new URL(url).href = 'x'));
show(() => new URL('^|', url).href);
show(() => new URLSearchParams([['a']]));
show(() => atob('*'));
show(() => btoa('€'));
show(() => new TextDecoder('utf-8', { fatal: true }).decode(new Uint8Array([255])));
show(() => new TextEncoder().encodeInto('a€', new Uint8Array(3)).written);
show(() => URL.createObjectURL(1));
(async () => {
  const blob = new Blob(['ab', new Uint8Array([99]), 1], { type: 'Text/X' });
  console.log(blob.size, blob.type, await blob.slice(1, -1).text(), await structuredClone(blob).text());
  await used.json().catch((error) => console.log(error.message));
  for (const address of ['data:,a%20b#c', 'data:text/x;base64,MQ==', URL.createObjectURL(blob)]) {
    const response = await fetch(address);
    const text = address.startsWith('data:') ? await response.text() : response.headers.get('content-length');
    console.log(response.status, response.type, response.headers.get('content-type'), text);
  }
})();
