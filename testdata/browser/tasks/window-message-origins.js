// A message for another origin is dropped.
addEventListener('message', (event) => {
  console.log(String(event.data), String(event.origin === location.origin), String(event.source === window), event.ports.length);
});
postMessage('elsewhere', 'https://example.com');
postMessage('elsewhere, by options', { targetOrigin: 'https://example.com' });
postMessage('same', '/');
postMessage('named', `${location.origin}/path`);
postMessage(undefined);
postMessage('with a port', '*', [new MessageChannel().port1]);
