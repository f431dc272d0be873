'use strict';
// Starts real browsers, and serves them a page on a loopback port.
const fs = require('node:fs');
const http = require('node:http');
const path = require('node:path');

const INSTALLED = process.env.EVLOOP_BROWSERS || path.join(__dirname, '..', '..', '.cache', 'browsers');

const BROWSERS = {
  chromium: {
    browser: 'chrome',
    programs: ['chromium', 'chromium-browser', 'google-chrome'],
    args: [
      '--headless',
      '--disable-gpu',
      '--disable-quic',
      '--no-first-run',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      // Chromium does not start its sandbox as root.
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    ],
  },
  firefox: { browser: 'firefox', programs: ['firefox-esr', 'firefox'], args: [] },
};

const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.json': 'application/json',
  '.css': 'text/css',
};

function loadInstalled(name) {
  try {
    return require(require.resolve(name, { paths: [INSTALLED] }));
  } catch (cause) {
    throw new Error(`cannot load ${name} from ${INSTALLED}; run scripts/install-browsers`, { cause });
  }
}

function findProgram(name) {
  const folders = process.env.PATH.split(path.delimiter);
  return BROWSERS[name].programs.flatMap((program) => folders.map((at) => path.join(at, program))).find(fs.existsSync);
}

// Lists the browsers that can be driven, which is none without puppeteer-core.
function installed() {
  try {
    require.resolve('puppeteer-core', { paths: [INSTALLED] });
  } catch {
    return [];
  }
  return Object.keys(BROWSERS).filter(findProgram);
}

// Calls use(browser, version), and closes the browser afterwards.
async function withBrowser(name, use) {
  const { browser: product, programs, args } = BROWSERS[name];
  const executablePath = findProgram(name);
  if (!executablePath) throw new Error(`none of ${programs.join(', ')} is on PATH; run scripts/install-browsers`);
  const browser = await loadInstalled('puppeteer-core').launch({
    browser: product,
    executablePath,
    args: [...args],
    headless: true,
  });
  try {
    await use(browser, (await browser.version()).split('/').pop());
  } finally {
    await browser.close();
  }
}

function answer(url, { html, dir, built = {} }) {
  try {
    const wanted = path.posix.normalize(decodeURIComponent(url.split('?')[0]));
    if (wanted === '/') return [200, 'text/html', html];
    const body = built[wanted] ?? fs.readFileSync(path.join(dir, path.posix.join('/', wanted)));
    return [200, TYPES[path.extname(wanted)] ?? 'text/plain', body];
  } catch {
    return [404, 'text/plain', 'not found'];
  }
}

// Calls use(tab, url) with a new tab. The URL serves html, and the files of dir and of built beside it, uncached.
async function withPage(browser, site, use) {
  const server = http.createServer((request, response) => {
    const [status, type, body] = answer(request.url, site);
    response.writeHead(status, { 'content-type': `${type}; charset=utf-8`, 'cache-control': 'no-store' }).end(body);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const tab = await browser.newPage();
  try {
    return await use(tab, `http://127.0.0.1:${server.address().port}/`);
  } finally {
    server.close();
    server.closeAllConnections();
    await tab.close();
  }
}

module.exports = { names: Object.keys(BROWSERS), installed, loadInstalled, withBrowser, withPage };
