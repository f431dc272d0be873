import { double } from './double.js';

onmessage = async ({ data }) => {
  postMessage(double(data));
  postMessage((await import('./double.js')).double === double);
  const response = await fetch(new URL('numbers.json', import.meta.url));
  postMessage((await response.json()).map(double).join());
  try {
    importScripts('double.js');
  } catch (error) {
    postMessage(error.message);
  }
};
