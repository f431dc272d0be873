// A dialog holds up the script, and the microtasks and timers behind it.
setTimeout(() => alert('timer'));
Promise.resolve().then(() => alert('microtask'));
alert([1, [2, 3]]);
alert({});
alert(undefined);
alert();
console.log(confirm('sure?'), prompt('name?', 'Ada'), JSON.stringify(prompt('empty?')));
