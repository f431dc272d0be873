// evloop: --development
// What runs twice in development?
import { StrictMode, useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';

function Child() {
  const [id] = useState(() => console.log('initial state'));
  useEffect(() => {
    console.log('connect', id);
    return () => console.log('disconnect');
  }, []);
  return null;
}

const App = () => <StrictMode><Child /></StrictMode>;
createRoot(document.getElementById('root')).render(<App />);
