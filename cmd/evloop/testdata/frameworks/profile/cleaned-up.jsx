// evloop: --click=button --click=button --gap=50ms
// evloop: --stub=/users/1=ada.json@120ms..900ms --stub=/users/2=grace.json@300ms
import { useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';

function Profile() {
  const [id, setId] = useState(0);
  const [name, setName] = useState('nobody');
  useEffect(() => {
    if (id === 0) return;
    let isCurrent = true;
    fetch(`/users/${id}`)
      .then((response) => response.json())
      .then((user) => isCurrent && setName(user.name));
    return () => {
      isCurrent = false;
    };
  }, [id]);
  return <button onClick={() => setId(id + 1)}>User {id} is {name}</button>;
}
createRoot(document.getElementById('root')).render(<Profile />);
