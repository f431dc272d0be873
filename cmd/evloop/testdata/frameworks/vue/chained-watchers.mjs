// Do watchers that change state join the running flush?
import { createApp, h, nextTick, onUpdated, ref, watch } from 'vue';

const [a, b, c] = [ref(0), ref(0), ref(0)];
createApp({
  setup() {
    watch(b, () => console.log('b changed'));
    watch(a, () => {
      console.log('a changed');
      queueMicrotask(() => console.log('microtask'));
      b.value++;
    });
    onUpdated(() => {
      console.log('updated');
      c.value = 1;
    });
    return () => (console.log('render', a.value, b.value, c.value), h('p', a.value + b.value + c.value));
  },
}).mount('#app');
a.value++;
nextTick(() => console.log('nextTick'));
