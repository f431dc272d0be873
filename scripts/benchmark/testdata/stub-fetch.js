// Lets real Node honour a program's --stub flags, with a random latency from each range. It opens no connection.
const fs = require('node:fs');
const path = require('node:path');

globalThis.fetch = async (url) => {
  const program = process.argv[1];
  const stubs = [...fs.readFileSync(program, 'utf8').matchAll(/--stub (\S+)=(\S+)@(\d+)ms\.\.(\d+)ms/g)];
  const [, , file, least, most] = stubs.find((stub) => url.endsWith(stub[1]));
  const response = new Response(fs.readFileSync(path.join(path.dirname(program), file)));
  await new Promise((resolve) => setTimeout(resolve, +least + Math.random() * (most - least)));
  return response;
};
