// Does an update from a layout effect come before the microtasks, and one from an effect?
import { useEffect, useLayoutEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';

function App() {
  const [stage, setStage] = useState('first');
  console.log('render', stage);
  useLayoutEffect(() => {
    Promise.resolve().then(() => console.log('then', stage));
    if (stage === 'first') setStage('measured');
  }, [stage]);
  useEffect(() => {
    console.log('effect', stage);
    if (stage === 'measured') setStage('loaded');
  }, [stage]);
  return <p>{stage}</p>;
}
createRoot(document.getElementById('root')).render(<App />);
console.log('render has returned');
