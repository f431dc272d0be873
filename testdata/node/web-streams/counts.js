// In which microtask the commonest uses of a stream get their results.
let now = 0;
const count = () => ++now < 60 && queueMicrotask(count);
const log = (text) => console.log(`${now} ${text}`);

const twoChunks = () =>
  new ReadableStream({
    start(controller) {
      controller.enqueue('a');
      controller.enqueue('b');
      controller.close();
    },
  });

const uses = {
  async iterate() {
    for await (const chunk of twoChunks()) log(chunk);
  },
  cancel: () => twoChunks().cancel(),
  pipe: () => twoChunks().pipeTo(new WritableStream({ write: (chunk) => log(chunk) })),
  transform: () => twoChunks().pipeThrough(new TransformStream()).pipeTo(new WritableStream()),
  async from() {
    for await (const chunk of ReadableStream.from?.(['a', 'b']) ?? []) log(chunk);
  },
};

(async () => {
  for (const [name, use] of Object.entries(uses)) {
    await new Promise((resolve) => setTimeout(resolve));
    now = 0;
    queueMicrotask(count);
    await use();
    log(`${name} ends`);
  }
})();
