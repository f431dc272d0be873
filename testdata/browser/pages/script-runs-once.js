// An empty script runs when it gets its text; moving it, changing it or cloning it does not run it again.
const script = document.body.appendChild(document.createElement('script'));
console.log('inserted');
script.text = 'console.log("runs", document.currentScript === script)';
document.head.append(script);
script.text = 'console.log("again")';
document.body.append(script.cloneNode(true));
console.log(document.currentScript === script, document.scripts.length);
