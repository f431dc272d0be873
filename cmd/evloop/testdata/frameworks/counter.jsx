import { useState } from 'react';
import { createRoot } from 'react-dom/client';

function Counter() {
  const [count, setCount] = useState(0);
  console.log('render', count);
  return <button onClick={() => setCount(count + 1)}>{count}</button>;
}
createRoot(document.getElementById('root')).render(<Counter />);
