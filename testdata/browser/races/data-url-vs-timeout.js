// Chromium answers a data: URL with a task that is queued at once. In Firefox it races a timer.
fetch('data:,1').then(() => console.log('response'));
setTimeout(() => console.log('timeout'));
queueMicrotask(() => console.log('microtask'));
