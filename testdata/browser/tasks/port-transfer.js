// A port takes its waiting messages along, and the object that is left behind is dead.
const inner = new MessageChannel();
const carrier = new MessageChannel();
inner.port1.onmessage = ({ data }) => console.log('old object got', data);
inner.port2.postMessage('before');
carrier.port1.onmessage = ({ data, ports }) => {
  console.log(ports.length, String(data.port === ports[0]), String(ports[0] === inner.port1));
  const port = structuredClone(ports[0], { transfer: [ports[0]] });
  port.onmessage = (event) => {
    console.log('new object got', event.data);
    if (event.data === 'after') port.postMessage('reply');
  };
};
carrier.port2.postMessage({ port: inner.port1 }, [inner.port1]);
inner.port1.postMessage('lost');
inner.port2.postMessage('after');
inner.port2.onmessage = ({ data }) => console.log('other end got', data);
