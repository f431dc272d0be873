// A worker has no user and no styles, so only its own code fires these events.
const source = `
  for (const type of ['click', 'transitionend']) {
    addEventListener(type, () => postMessage(type));
    dispatchEvent(new Event(type));
  }`;
new Worker(URL.createObjectURL(new Blob([source]))).onmessage = ({ data }) => console.log(data);
