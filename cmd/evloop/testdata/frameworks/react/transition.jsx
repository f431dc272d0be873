// evloop: --click=button
// Which renders does a transition take, and when is it pending?
import { useDeferredValue, useState, useTransition } from 'react';
import { createRoot } from 'react-dom/client';

function App() {
  const [tab, setTab] = useState('home');
  const [clicks, setClicks] = useState(0);
  const deferred = useDeferredValue(clicks);
  const [isPending, startTransition] = useTransition();
  console.log('render', tab, clicks, deferred, isPending);
  function open() {
    startTransition(() => {
      console.log('inside');
      setTab('posts');
    });
    setClicks(1);
    Promise.resolve().then(() => console.log('then'));
  }
  return <button onClick={open}>{tab}</button>;
}
createRoot(document.getElementById('root')).render(<App />);
