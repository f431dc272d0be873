const w = new Worker(URL.createObjectURL(new Blob([`onmessage = e => { const r = new FileReaderSync(); postMessage(r.readAsText(e.data)); postMessage(r.readAsDataURL(e.data)); postMessage(r.readAsArrayBuffer(e.data).byteLength) }`])));
w.onmessage = e => console.log(e.data);
w.postMessage(new File(['hello'], 'h.txt', { type: 'text/plain' }));
