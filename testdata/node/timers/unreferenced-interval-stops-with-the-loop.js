// An unreferenced interval runs only while something else keeps the loop alive.
let runs = 0;
setInterval(() => console.log('interval', ++runs), 40).unref();
setTimeout(() => console.log('last'), 100);
