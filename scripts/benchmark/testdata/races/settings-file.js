// Each update of a JSON file must keep the others' changes.
const assert = require('node:assert');
const fs = require('node:fs/promises');
const path = require('node:path');

class Settings {
  constructor(file) {
    this.file = file;
  }

  async load() {
    return JSON.parse(await fs.readFile(this.file, 'utf8'));
  }

  async set(key, value) {
    const settings = await this.load();
    settings[key] = value;
    const temporary = `${this.file}.${key}.tmp`;
    await fs.writeFile(temporary, JSON.stringify(settings, null, 2));
    await fs.rename(temporary, this.file);
  }
}

const userPause = () => new Promise((resolve) => setTimeout(resolve, Math.random() * 30));

async function main() {
  const file = path.join(__dirname, 'settings.json');
  await fs.writeFile(file, '{}');
  const settings = new Settings(file);
  await Promise.all([
    userPause().then(() => settings.set('theme', 'dark')),
    userPause().then(() => settings.set('language', 'fr')),
  ]);
  const saved = await settings.load();
  await fs.unlink(file);
  assert.deepStrictEqual(saved, { theme: 'dark', language: 'fr' });
  console.log(`saved ${Object.keys(saved).length} settings`);
}

main();
