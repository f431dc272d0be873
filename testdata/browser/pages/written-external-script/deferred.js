document.write('<b>ignored</b>');
console.log('deferred', document.querySelectorAll('b').length);
