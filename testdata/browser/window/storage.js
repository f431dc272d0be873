// Storage holds strings.
localStorage.clear();
localStorage.setItem('n', 1);
console.log(localStorage.key(0), localStorage.key(1), JSON.stringify(localStorage));
localStorage.object = {};
console.log(typeof localStorage.getItem('n'), localStorage.object, localStorage.getItem('none'), localStorage.none, localStorage.length);
delete localStorage.object;
localStorage.removeItem('n');
console.log(localStorage.length, 'n' in localStorage, sessionStorage.length, localStorage instanceof Storage);
