// When are an async component and its parent mounted?
import { Suspense, createApp, defineAsyncComponent, h, onMounted } from 'vue';

const mounts = (name) => ({ setup: () => (onMounted(() => console.log('mounted', name)), () => h('p', name)) });
const Lazy = defineAsyncComponent(async () => mounts('lazy'));
const Slow = {
  async setup() {
    onMounted(() => console.log('mounted slow'));
    await new Promise((resolve) => setTimeout(resolve, 50));
    return () => h('p', 'slow');
  },
};
const slots = { default: () => h(Slow), fallback: () => h(mounts('spinner')) };
createApp(() => [h(mounts('plain')), h(Lazy), h(Suspense, { onResolve: () => console.log('resolved') }, slots)]).mount('#app');
Promise.resolve().then(() => console.log('then'));
