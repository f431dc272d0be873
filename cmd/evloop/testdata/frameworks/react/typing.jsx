// evloop: --fill=input=hi
// Does a controlled field render between the events of one key?
import { useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';

function App() {
  const [text, setText] = useState('');
  useEffect(() => console.log('effect', text), [text]);
  return (
    <input
      value={text}
      onFocus={() => console.log('focus')}
      onKeyDown={(event) => console.log('down', event.key, text)}
      onChange={(event) => {
        setText(event.target.value.toUpperCase());
        console.log('change', event.target.value, text);
      }}
      onKeyUp={(event) => console.log('up', event.target.value, text)}
    />
  );
}
createRoot(document.getElementById('root')).render(<App />);
