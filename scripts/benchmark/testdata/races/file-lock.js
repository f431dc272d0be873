// Two jobs share a lock file, and only the one that gets it may run the migration.
const fs = require('node:fs/promises');
const path = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');

const lockFile = path.join(__dirname, 'migrate.lock');

async function tryLock(owner) {
  try {
    await fs.access(lockFile);
    return false;
  } catch {
    await fs.writeFile(lockFile, owner);
    return true;
  }
}

let active = 0;
let overlapped = false;
let migrated = false;

async function migrate() {
  if (++active > 1) overlapped = true;
  await sleep(15);
  migrated = true;
  active--;
}

async function job(name) {
  await sleep(Math.random() * 10);
  if (!(await tryLock(name))) return;
  try {
    await migrate();
  } finally {
    await fs.rm(lockFile, { force: true });
  }
}

Promise.all([job('web-1'), job('web-2')]).then(() => {
  console.log(overlapped ? 'two migrations ran at once' : `migrated: ${migrated}`);
  process.exitCode = overlapped ? 1 : 0;
});
