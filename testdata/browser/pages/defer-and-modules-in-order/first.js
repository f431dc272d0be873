console.log('first sees', document.querySelectorAll('p').length, document.currentScript.getAttribute('src'));
queueMicrotask(() => console.log('microtask in', document.currentScript?.getAttribute('src')));
