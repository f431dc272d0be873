// An abort destroys every stream of a pipeline.
const { PassThrough, Readable, promises } = require('node:stream');
const controller = new AbortController();
const source = new Readable({ read() {} }).on('close', () => console.log('source close'));
promises.pipeline(source, new PassThrough(), { signal: controller.signal }).catch((e) => console.log(e.name));
setImmediate(() => controller.abort());
