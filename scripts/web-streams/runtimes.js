'use strict';
// Runs a program in evloop or in the real runtime of a host, and returns the lines that it prints.
// In a browser, the program's last line must be END.

const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { withBrowser, withPage } = require('../internal/browsers.js');

const ROOT = path.join(__dirname, '..', '..');
const EVLOOP = process.env.EVLOOP || path.join(ROOT, 'evloop');
const NODES = process.env.EVLOOP_NODES || path.join(ROOT, '.cache', 'node');
// A page that says nothing for this long has crashed.
const SILENCE_MS = 15_000;

const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'web-streams-'));
const file = path.join(dir, 'program.js');
process.on('exit', () => fs.rmSync(dir, { recursive: true }));

function spawn(command, args, source) {
  fs.writeFileSync(file, source);
  const result = spawnSync(command, args, { encoding: 'utf8', maxBuffer: 1e9, timeout: 120_000 });
  if (result.error?.code === 'ENOENT') throw result.error;
  return { ...result, lines: result.stdout.split('\n') };
}

// Returns { lines, refusal }.
function inEvloop(host, source) {
  const args = ['run', file, `--host=${host}`, '--format=plain', '--timeout=100s'];
  const { lines, status, stderr } = spawn(EVLOOP, args, source);
  return { lines, refusal: status === 3 ? /does not model (.*)/.exec(stderr)?.[1] : undefined };
}

function inPage(browser, source) {
  fs.writeFileSync(file, source);
  return withPage(
    browser,
    { html: '<!doctype html><body><script src="program.js"></script>', dir },
    async (tab, url) => {
      const lines = [];
      await new Promise((resolve) => {
        const silence = setTimeout(resolve, SILENCE_MS);
        tab.on('console', (message) => {
          lines.push(message.text());
          silence.refresh();
          if (message.text() === 'END') resolve(clearTimeout(silence));
        });
        tab.goto(url).catch(() => {});
      });
      return { lines };
    },
  );
}

// Calls `use` with a function that runs a program in the real runtime.
function withRealRuntime(host, use) {
  const [kind, version] = host.split('@');
  if (kind === 'node') return use((source) => spawn(path.join(NODES, 'bin', `node${version}`), [file], source));
  return withBrowser(version, (browser) => use((source) => inPage(browser, source)));
}

module.exports = { inEvloop, withRealRuntime };
