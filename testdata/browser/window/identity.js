// The window under its several names, and as `this`.
console.log(window === self, window === top, window === parent, window === frames, window === globalThis, this === window);
console.log(String(window), Object.prototype.toString.call(window), window.constructor.name);
console.log(window instanceof Window, window instanceof EventTarget, window.addEventListener === addEventListener);
console.log(this);
console.log(window.hasOwnProperty('alert'), window.hasOwnProperty('addEventListener'), 'fetch' in window, 'nothing' in window);
console.log(typeof process, typeof require, typeof setImmediate, typeof global, typeof module, typeof Buffer);
console.log(typeof indexedDB, typeof WebSocket, typeof matchMedia, typeof window['Web' + 'Socket'], typeof window['get' + 'Selection']);
console.log(window.onload, window.opener, window.event, window.closed, typeof console.Console);
try { missing; } catch (error) { console.log(error); }
window = 1;
top = 2;
console.log(typeof window, typeof top);
setTimeout(function () { 'use strict'; console.log(this === window); });
