// The line beside the views, which says what the engine is doing.
import { byId, fill } from '../../../viewer/js/dom.js';

/** Most answers come sooner than this, and then nothing flickers. */
const delay = 400;

let timer;
let task = '';
let download;

function draw() {
  const size = download && (download.bytes / 1e6).toFixed(1);
  const text = download ? `Loading ${download.what} (${size} MB)` : task;
  if (byId('status').textContent !== text) fill(byId('status'), text);
  byId('progress').hidden = !download;
  if (download) byId('progress').value = download.received / download.bytes;
  byId('stop').hidden = Boolean(download) || !task;
  byId('answer').classList.toggle('slow', Boolean(task));
}

export function showDownload(progress) {
  download = progress;
  draw();
}

/** Takes nothing once the work is over. */
export function showTask(text) {
  clearTimeout(timer);
  byId('answer').setAttribute('aria-busy', Boolean(text));
  const show = () => {
    task = text ?? '';
    draw();
  };
  if (text && !task) timer = setTimeout(show, delay);
  else show();
}
