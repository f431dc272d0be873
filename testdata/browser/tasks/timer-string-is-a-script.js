addEventListener('error', (event) => console.log(event.error.name));
setTimeout('let shared = 1; { function hoisted() {} } (async () => { await null; console.log("resumes"); })()');
setTimeout('console.log(typeof shared, typeof hoisted, this === window)');
setTimeout('let shared');
setTimeout('1 +');
