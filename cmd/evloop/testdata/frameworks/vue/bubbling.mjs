// evloop: --click=button
// Does the DOM change between a click's listeners? It does for a real click, and not for click().
import { createApp, h, ref } from 'vue';

const count = ref(0);
const outer = (event) => console.log('outer', event.isTrusted, event.target.textContent);
createApp(() => h('div', { onClick: outer }, h('button', { onClick: () => count.value++ }, count.value))).mount('#app');
document.querySelector('button').click();
