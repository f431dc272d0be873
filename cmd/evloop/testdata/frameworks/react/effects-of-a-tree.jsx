// evloop: --click=button
// In what order do parents and children render, run effects and clean up?
import { useEffect, useLayoutEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';

function useLogged(name, value) {
  console.log('render', name);
  useLayoutEffect(() => {
    console.log('layout', name);
    return () => console.log('undo layout', name);
  }, [value]);
  useEffect(() => {
    console.log('effect', name);
    return () => console.log('undo effect', name);
  }, [value]);
}

function Child({ name, value }) {
  useLogged(name, value);
  return <p>{name}</p>;
}

function App() {
  const [step, setStep] = useState(0);
  useLogged('parent', step);
  return (
    <div>
      <Child name="stays" value={step} />
      {step === 0 && <Child name="leaves" />}
      <button onClick={() => setStep(1)}>next</button>
    </div>
  );
}
createRoot(document.getElementById('root')).render(<App />);
