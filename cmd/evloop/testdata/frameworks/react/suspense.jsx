// When does a component that waits for a promise render, and its effects run?
import { Suspense, use, useEffect } from 'react';
import { createRoot } from 'react-dom/client';

const user = new Promise((resolve) => setTimeout(resolve, 400, 'Ada'));

function Mounted({ name }) {
  useEffect(() => {
    console.log('mounted', name);
    return () => console.log('unmounted', name);
  }, []);
  return <p>{name}</p>;
}

const User = () => <Mounted name={use(user)} />;

const App = () => (
  <Suspense fallback={<Mounted name="spinner" />}>
    <User />
    <Mounted name="sibling" />
  </Suspense>
);
createRoot(document.getElementById('root')).render(<App />);
