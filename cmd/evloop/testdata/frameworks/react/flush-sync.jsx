// evloop: --click=button
// What has happened by the time that flushSync returns?
import { useEffect, useState } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';

function App() {
  const [count, setCount] = useState(0);
  useEffect(() => console.log('effect', count), [count]);
  function add({ currentTarget }) {
    queueMicrotask(() => console.log('microtask', currentTarget.textContent));
    flushSync(() => setCount(1));
    console.log('flushed', currentTarget.textContent, count);
    setCount(2);
    console.log('set', currentTarget.textContent);
  }
  return <button onClick={add}>{count}</button>;
}
createRoot(document.getElementById('root')).render(<App />);
