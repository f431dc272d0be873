// When is a computed value worked out, and does an equal one render?
import { computed, createApp, h, nextTick, ref } from 'vue';

const count = ref(0);
const isEven = computed(() => (console.log('compute', count.value), count.value % 2 === 0));
console.log('made');
createApp(() => (console.log('render'), h('p', `${isEven.value}`))).mount('#app');
count.value = 2;
console.log('set to 2');
await nextTick();
count.value = 3;
console.log('read', isEven.value);
await nextTick();
console.log(document.querySelector('p').textContent);
