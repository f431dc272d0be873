// Only Chromium reads an absent body without a task.
new Response().text().then(() => console.log('read'));
queueMicrotask(() => console.log('microtask'));
