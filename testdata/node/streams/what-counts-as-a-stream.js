const stream = require('stream');
const { Socket } = require('net');

class Custom extends stream.Writable {}
const classes = [stream, stream.Readable, stream.Writable, stream.Duplex, stream.Transform, Socket, Custom];

for (const object of [process.stdout, require('crypto').createHash('md5'), new Custom(), {}, null]) {
  console.log(classes.map((Class) => Number(object instanceof Class)).join(''));
}
