// Only an image's last address gets an event, in a task.
const image = new Image();
image.onload = () => console.log('load');
image.onerror = () => console.log('error');
image.src = 'missing.png';
image.src = 'data:image/gif;base64,R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7';
queueMicrotask(() => console.log('microtask'));
