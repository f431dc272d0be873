// evloop: --development --click=button
import { StrictMode, startTransition, useEffect, useLayoutEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';

function App() {
  const [[urgent, setUrgent], [slow, setSlow]] = [useState(0), useState(0)];
  useLayoutEffect(() => console.log('layout', urgent, slow));
  useEffect(() => console.log('effect', urgent, slow));
  function add() {
    startTransition(() => setSlow(1));
    setUrgent(1);
    queueMicrotask(() => console.log('microtask'));
  }
  return <button onClick={add}>{urgent + slow}</button>;
}
createRoot(document.getElementById('root')).render(<StrictMode><App /></StrictMode>);
