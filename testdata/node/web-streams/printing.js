// How streams print, and what Node's own functions say of them.
const { isDisturbed, isErrored, isReadable } = require('stream');
const { json } = require('stream/consumers');
const web = require('stream/web');

const readable = new ReadableStream({ start: (controller) => controller.enqueue('{}') });
const transform = new TransformStream();
console.log(readable, readable.getReader(), transform, transform.writable.getWriter());
console.log(new CountQueuingStrategy({ highWaterMark: 2 }), new TextDecoderStream(), web.ReadableStream === ReadableStream);

const failed = new ReadableStream({ start: (controller) => controller.error('no') });
console.log([readable, failed].map((each) => [isReadable(each), isErrored(each), isDisturbed(each)]));

json(new ReadableStream({ start: (c) => [c.enqueue('[1,'), c.enqueue('2]'), c.close()] })).then(console.log);
