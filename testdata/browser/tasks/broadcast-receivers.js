// A broadcast reaches the other channels of its name that were open when it was sent, and still are.
const [sender, receiver, closed, other] = ['a', 'a', 'a', 'b'].map((name) => new BroadcastChannel(name));
for (const [name, channel] of Object.entries({ sender, receiver, closed, other })) {
  channel.onmessage = ({ data }) => console.log(name, data);
}
sender.postMessage(1);
sender.postMessage(2);
closed.close();
