// How the classes of fetch print. Node 18 shows their internals, which is not modelled.
const form = new FormData();
form.append('a', '1');
form.append('a', '2');
form.append('b', '3');
console.log(new Response('x'), new Response(null, { status: 404 }), new Request('http://localhost/a'));
console.log(new Headers({ B: '1', a: '2' }), new Headers(), form);
console.log(new Blob(['a']), new File(['a'], 'a.txt', { lastModified: 1 }));
