// What does watchEffect track after an await, and when does it clean up?
import { createApp, nextTick, ref, watchEffect } from 'vue';

const [early, late] = [ref(0), ref(0)];
createApp({
  setup() {
    watchEffect(async (onCleanup) => {
      console.log('run', early.value);
      onCleanup(() => console.log('clean up'));
      await null;
      console.log('resumed', late.value);
    });
    return () => null;
  },
}).mount('#app');
for (const source of [late, early]) {
  await nextTick();
  source.value++;
  console.log('changed');
}
