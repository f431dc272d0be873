// A port that is closing delivers what waits for as long as it has a listener, and sends nothing.
const { port1, port2 } = new MessageChannel();
port2.on('message', (m) => { console.log('got', m); port2.close(); port2.postMessage('back'+m); if (m==2) port2.removeAllListeners('message'); });
port1.on('message', m => console.log(m));
port2.on('close', () => console.log('closed'));port1.on('close', () => console.log('closed1'));
port1.postMessage(1); port1.postMessage(2);port1.postMessage(3); port1.close();
