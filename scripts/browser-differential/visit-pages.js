'use strict';
// Runs scripts in one tab of a real browser, each on a fresh page. Reads [{file, lasts}] and writes {file: [lines]}.

const { once } = require('node:events');
const fs = require('node:fs');
const http = require('node:http');
const { json } = require('node:stream/consumers');
const { withBrowser } = require('../internal/browsers.js');

/* global location, requestAnimationFrame, requestIdleCallback */
// Runs in the page before the script. It sets no task of its own until the script should have ended.
function watchPage(index, lasts) {
  const lines = [];
  console.log = (line) => void lines.push(line);
  const pause = (delay) => new Promise((resolve) => setTimeout(resolve, delay));
  (async () => {
    await pause(lasts + 60);
    for (let seen = -1; seen < lines.length; await pause(50)) {
      seen = lines.length;
      await new Promise(requestAnimationFrame);
      await new Promise((resolve) => requestIdleCallback(resolve));
    }
    await fetch(`/lines/${index}`, { method: 'POST', body: JSON.stringify(lines) });
    location.replace(`/page/${index + 1}`);
  })();
}

async function main() {
  const visits = await json(process.stdin);
  const printed = {};
  const server = http.createServer(async (request, response) => {
    const [, kind, index] = request.url.split('/');
    const visit = visits[index];
    const send = (type, body) =>
      response.writeHead(200, { 'content-type': type, 'cache-control': 'no-store' }).end(body);
    if (visit === undefined) {
      send('text/html', '');
      if (kind === 'page') server.emit('visited');
    } else if (kind === 'script') {
      send('text/javascript', `(${watchPage})(${Number(index)}, ${visit.lasts});\n${fs.readFileSync(visit.file)}`);
    } else if (kind === 'lines') {
      (printed[visit.file] ??= []).push(await json(request));
      send('text/plain', '');
    } else {
      const head = '<link rel="icon" href="data:,">';
      send('text/html', `<!doctype html><head>${head}</head><body><script src="/script/${Number(index)}"></script>`);
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    await withBrowser(process.argv[2], async (browser) => {
      const page = await browser.newPage();
      const visited = once(server, 'visited', { signal: AbortSignal.timeout(30_000 + 3000 * visits.length) });
      await Promise.all([visited, page.goto(`http://127.0.0.1:${server.address().port}/page/0`)]);
    });
  } finally {
    server.close().closeAllConnections();
  }
  process.stdout.write(JSON.stringify(printed));
}

main().catch((error) => {
  console.error(error.message);
  process.exitCode = 2;
});
