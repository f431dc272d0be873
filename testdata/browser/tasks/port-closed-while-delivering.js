// Chromium drops the messages of a port that is closed, and Firefox still delivers them.
const { port1, port2 } = new MessageChannel();
port1.onmessage = ({ data }) => {
  console.log(data);
  port1.close();
};
for (const data of [1, 2, 3]) port2.postMessage(data);
