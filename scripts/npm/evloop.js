#!/usr/bin/env node
// The command of the npm package. It starts the binary that the package for this platform holds.
'use strict';

const { spawn } = require('node:child_process');
const { existsSync } = require('node:fs');
const { constants } = require('node:os');
const path = require('node:path');
const { version, optionalDependencies } = require('./package.json');

const scope = '@evloop/';
const platform = `${process.platform}-${process.arch}`;
const isWindows = process.platform === 'win32';

// process.stdin and process.stdout are never touched, since Node would make them non-blocking for the binary too.
function fail(message) {
  console.error(`evloop: ${message}`);
  process.exit(2);
}

function findBinary() {
  const name = scope + platform;
  if (!(name in optionalDependencies)) {
    const others = Object.keys(optionalDependencies).map((other) => other.slice(scope.length));
    fail(
      `this package has no binary for ${platform}, only for ${others.join(', ')}. ` +
        "To build one, run this in evloop's source: go install ./cmd/evloop",
    );
  }
  try {
    return require.resolve(`${name}/evloop${isWindows ? '.exe' : ''}`);
  } catch {
    const [, tarball] = optionalDependencies[name].split('file:');
    return fail(
      `the package ${name} ${version}, which holds the binary, is not installed. ` +
        'Remove node_modules and install evloop again on this machine, without --omit=optional' +
        (tarball ? `, and with ${tarball} beside its own tarball.` : '.'),
    );
  }
}

// What is installed in a project is not on the user's PATH, so the commands that evloop suggests go through npx.
// With --offline, one that is pasted elsewhere cannot fetch a package of that name.
function environment() {
  const isInProject = 'npm_execpath' in process.env || existsSync(path.join(__dirname, '..', '.bin'));
  return isInProject ? { EVLOOP_COMMAND: 'npx --offline evloop', ...process.env } : process.env;
}

function launch(binary) {
  // A terminal sends Ctrl-C to the binary too, which takes two in quick succession for one.
  // A Windows console does so with every signal, and there kill() would end the binary at once.
  const signals = isWindows ? ['SIGINT', 'SIGBREAK', 'SIGHUP'] : ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'];
  const forward = (signal) => isWindows || child.kill(signal);
  for (const signal of signals) process.on(signal, forward);

  const child = spawn(binary, process.argv.slice(2), { stdio: 'inherit', env: environment() });
  child.on('error', (error) => fail(`cannot start ${binary}: ${error.code}`));
  child.on('exit', (code, signal) => {
    process.exitCode = code ?? 128 + constants.signals[signal];
    // A shell ends its script only if the command has died of the signal.
    if (signals.includes(signal)) {
      process.off(signal, forward);
      process.kill(process.pid, signal);
    }
  });
}

launch(findBinary());
