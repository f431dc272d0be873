const whole = new Intl.NumberFormat('en');
const tenths = new Intl.NumberFormat('en', { maximumFractionDigits: 1 });

export const grouped = (n) => whole.format(n);
export const millis = (time) => `${tenths.format(time)} ms`;
export const plural = (n, noun) => `${grouped(n)} ${noun}${n === 1 ? '' : 's'}`;
export const shortened = (text, most) => (text.length > most ? `${text.slice(0, most - 1).toWellFormed()}…` : text);

/** Stands for the queue of what waits for a promise, and is in no queue yet. */
export const pendingPromise = 'pending-promise';

const queueNames = { io: 'I/O', [pendingPromise]: 'waiting for a promise' };
export const queueName = (queue) => queueNames[queue] ?? queue;
