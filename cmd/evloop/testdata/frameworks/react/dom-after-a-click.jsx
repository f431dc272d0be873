// evloop: --click=button
// When does the DOM show a click's update?
import { useState } from 'react';
import { createRoot } from 'react-dom/client';

const show = (when) => console.log(when, document.querySelector('button').textContent);

function App() {
  const [count, setCount] = useState(0);
  function add() {
    Promise.resolve().then(() => show('then before'));
    setCount(count + 1);
    show('at once');
    Promise.resolve().then(() => show('then after'));
    setTimeout(() => show('timer'));
  }
  return <button onClick={add}>{count}</button>;
}
createRoot(document.getElementById('root')).render(<App />);
