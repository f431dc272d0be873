// A worker has streams too.
async function work() {
  const upper = new TransformStream({ transform: (text, controller) => controller.enqueue(text.toUpperCase()) });
  const source = new ReadableStream({ start: (c) => [c.enqueue('a'), c.enqueue('b'), c.close()] });
  await source.pipeThrough(upper).pipeTo(new WritableStream({ write: (text) => postMessage(text) }));
  postMessage('done');
}
new Worker(URL.createObjectURL(new Blob([`(${work})()`]))).onmessage = ({ data }) => console.log(data);
