// evloop: --click=button
// When does the DOM show a change?
import { createApp, h, nextTick, ref } from 'vue';

const show = (when) => () => console.log(when, document.querySelector('button').textContent);
const count = ref(0);
function add() {
  nextTick(show('nextTick before'));
  Promise.resolve().then(show('then before'));
  count.value++;
  show('at once')();
  nextTick(show('nextTick after'));
  Promise.resolve().then(show('then after'));
  setTimeout(show('timer'));
}
createApp(() => h('button', { onClick: add }, count.value)).mount('#app');
