// `var` and functions are properties of the window, and some names are taken already.
console.log(JSON.stringify([name, status, length]));
var name = 42, status = [1, 2], length = 10, top = 'mine', plain = 1, open, event = 'e';
let lexical = 2;
function declared() {}
function close() { return 'my close'; }
implicit = 3;
console.log(typeof name, status, length, top === window, typeof open, close(), event);
console.log(window.plain, window.lexical, typeof window.declared, window.implicit, lexical);
console.log(delete window.plain, delete window.implicit, Object.keys(window).includes('plain'), Object.keys(window).includes('on' + 'click'));
const person = { name: 'own', length: 5, read() { return `${this.name} ${this.length}`; } };
const { read } = person;
console.log(read());
name = '';
