// evloop: --click=#event --click=#timer
// How many renders do two updates cause, in a handler and in a timer?
import { useState } from 'react';
import { createRoot } from 'react-dom/client';

function App() {
  const [a, setA] = useState(0);
  const [b, setB] = useState(0);
  console.log('render', a, b);
  const both = () => {
    setA((n) => n + 1);
    setB((n) => n + 1);
    console.log('set', a, b);
  };
  return (
    <>
      <button id="event" onClick={both}>now</button>
      <button id="timer" onClick={() => setTimeout(both)}>later</button>
    </>
  );
}
createRoot(document.getElementById('root')).render(<App />);
