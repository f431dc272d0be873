// A broadcast goes both ways between a page and a worker, and not back to its sender.
const urlOf = (source) => URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
const channel = new BroadcastChannel('talk');
channel.onmessage = ({ data, origin }) => {
  console.log(data.text, origin === location.origin);
  if (data.text === 'hello') channel.postMessage(new Map([['name', 'page']]));
};
new Worker(
  urlOf(`const channel = new BroadcastChannel('talk');
    channel.onmessage = ({ data }) => channel.postMessage({ text: 'nice to meet you, ' + data.get('name') });
    channel.postMessage({ text: 'hello' });`),
);
