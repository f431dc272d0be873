// evloop: --click=button
// Does a child see its new prop right after it emits?
import { createApp, h, nextTick, ref } from 'vue';

const Child = {
  props: ['count'],
  emits: ['add'],
  setup(props, { emit }) {
    async function add() {
      emit('add');
      console.log('emitted', props.count);
      await nextTick();
      console.log('after nextTick', props.count);
    }
    return () => h('button', { onClick: add }, props.count);
  },
};
const count = ref(0);
createApp(() => h(Child, { count: count.value, onAdd: () => console.log('parent', ++count.value) })).mount('#app');
