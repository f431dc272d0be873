// evloop: --click=#event --click=#timer
// The old root batches only in its own handlers.
import { useState } from 'react';
import { render } from 'react-dom';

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
render(<App />, document.getElementById('root'));
