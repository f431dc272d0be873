// evloop: --max-iterations=10000
const { port1, port2 } = new MessageChannel();

// More iterations than the limit allows an interpreted loop.
port1.onmessage = (event) => {
  let sum = 0;
  for (let i = 0; i < event.data.count; i++) sum += i;
  console.log(sum);
  port1.close();
};
port2.postMessage({ count: 1e6 });
