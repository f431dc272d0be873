// evloop: --click=button
// Where do React's handlers come among native listeners?
import { useEffect, useRef } from 'react';
import { createRoot } from 'react-dom/client';

const say = (text) => () => console.log(text);

function App() {
  const button = useRef();
  useEffect(() => {
    button.current.addEventListener('click', say('native button'));
    button.current.parentNode.addEventListener('click', say('native div'));
    document.addEventListener('click', say('native document'));
    document.addEventListener('click', say('native document capture'), true);
  }, []);
  return (
    <div onClick={say('react div')} onClickCapture={say('react div capture')}>
      <button ref={button} onMouseDown={say('react down')} onClick={say('react button')}>go</button>
    </div>
  );
}
createRoot(document.getElementById('root')).render(<App />);
