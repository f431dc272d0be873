// A sitting is a playground.Practice, with the source of its present puzzle. The engine checks what it holds.
import { withStorage } from '../../../viewer/js/header.js';

const key = 'evloop-practice';
const version = 1;

/** Starts a fresh sitting on what another was about. */
export function sittingFor({ topics = [], rules = [], level = '', host = '' } = {}) {
  return { topics, rules, level, host, seed: null, results: [], answer: null };
}

/** Starts the sitting that the fields of a link ask for, if they do. They are named as the command's flags. */
export function sittingIn(fields) {
  if (!['topic', 'rule', 'level', 'host', 'seed'].some((name) => fields.has(name))) return undefined;
  const [topics, rules] = ['topic', 'rule'].map((name) => (fields.get(name) ?? '').split(',').filter(Boolean));
  const seed = /^\d{1,15}$/.test(fields.get('seed')) ? Number(fields.get('seed')) : null;
  return { ...sittingFor({ topics, rules, level: fields.get('level') ?? '', host: fields.get('host') ?? '' }), seed };
}

export function saveSitting(sitting) {
  withStorage((storage) => storage.setItem(key, JSON.stringify({ version, sitting })));
}

/** Returns nothing if there is none, or none that this version can read. */
export function loadSitting() {
  return withStorage((storage) => {
    const stored = JSON.parse(storage.getItem(key));
    const { topics, rules, results, level, host } = stored.sitting;
    const isWhole =
      [topics, rules, results].every(Array.isArray) && [level, host].every((text) => typeof text === 'string');
    return stored.version === version && isWhole ? stored.sitting : undefined;
  });
}
