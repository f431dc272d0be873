// Properties, classList, dataset and style all write through to attributes.
const box = document.body.appendChild(document.createElement('DIV'));
box.id = 'box';
box.hidden = true;
box.dataset.userName = 7;
console.log(box.classList.toggle('on'), box.classList.replace('on', 'off'), box.classList.length, box.classList[0]);
Object.assign(box.style, { width: '10.50px', height: 20, backgroundColor: '#0F0', opacity: 0.5, margin: '0 auto' });
box.style.setProperty('--gap', '2px');
console.log(box.outerHTML, box.offsetWidth, JSON.stringify(box.dataset), box.style.colour, box.style.top === '');
box.toggleAttribute('hidden');
box.style.cssText = 'width: 30px; nonsense: 1';
console.log(box.offsetWidth, box.getAttributeNames().join(), [...box.attributes].map((each) => each.value).join());
box.innerHTML = ' a  <b>b</b>\n<p>c</p><span hidden>d</span> e<br>f ';
void box.offsetHeight; // forces a reflow
console.log(JSON.stringify(box.innerText), JSON.stringify(box.textContent));
box.innerText = 'x\ny';
console.log(box.innerHTML, box.tabIndex, box.onclick, box.expando, typeof box.animate);
