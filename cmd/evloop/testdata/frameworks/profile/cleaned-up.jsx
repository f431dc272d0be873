// evloop: --click=button
// evloop: --stub=/users/1=ada.json@100ms..2s --stub=/users/2=grace.json@100ms
import { useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';

function Profile() {
  const [id, setId] = useState(1);
  const [name, setName] = useState('nobody');
  useEffect(() => {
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
