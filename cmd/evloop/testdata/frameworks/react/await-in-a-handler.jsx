// evloop: --click=button
// Are updates on both sides of an await one render, and what does the closure see?
import { useState } from 'react';
import { createRoot } from 'react-dom/client';

function App() {
  const [status, setStatus] = useState('idle');
  console.log('render', status);
  async function save() {
    setStatus('saving');
    await null;
    console.log('resumed', status, document.querySelector('p').textContent);
    await new Promise((resolve) => setTimeout(resolve, 50));
    setStatus('checking');
    await null;
    setStatus('saved');
    console.log('done', document.querySelector('p').textContent);
  }
  return (
    <div>
      <p>{status}</p>
      {status === 'idle' && <button onClick={save}>save</button>}
    </div>
  );
}
createRoot(document.getElementById('root')).render(<App />);
