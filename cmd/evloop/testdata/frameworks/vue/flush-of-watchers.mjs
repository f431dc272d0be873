// When do sync, pre and post watchers run, around the render?
import { createApp, h, ref, watch } from 'vue';

const count = ref(0);
createApp({
  setup() {
    for (const flush of ['post', 'pre', 'sync'])
      watch(count, (now, before) => console.log(flush, before, now, document.querySelector('p').textContent), { flush });
    return () => (console.log('render', count.value), h('p', count.value));
  },
}).mount('#app');
count.value++;
count.value++;
console.log('changed');
