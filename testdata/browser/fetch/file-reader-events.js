// The events of a FileReader, each with a checkpoint of its own, unless abort() fires them.
function read(method, parts, shouldAbort) {
  const reader = new FileReader();
  for (const type of ['loadstart', 'progress', 'load', 'abort', 'loadend']) {
    reader.addEventListener(type, ({ loaded, total }) => {
      console.log(type, reader.readyState, loaded, total, reader.result, reader.error?.message);
      queueMicrotask(() => console.log('microtask after', type));
    });
  }
  const end = new Promise((resolve) => (reader.onloadend = resolve));
  reader[method](new Blob(parts));
  try {
    reader[method](new Blob(parts));
  } catch (error) {
    console.log(error.name, error.message);
  }
  if (shouldAbort) reader.abort();
  console.log('returned');
  return end;
}
read('readAsText', ['abc'])
  .then(() => read('readAsDataURL', ['abc']))
  .then(() => read('readAsText', []))
  .then(() => read('readAsText', ['abc'], true));
