// A Blob is read elsewhere, and the work does not end while this task runs, however long that is.
new Blob(['text']).text().then((text) => console.log(text));
const end = Date.now() + 30;
while (Date.now() < end);
setTimeout(() => console.log('timeout'));
