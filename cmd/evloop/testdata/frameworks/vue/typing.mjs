// evloop: --fill=input=hi
// Does v-model render between the events of one key?
import { createApp, ref, watch } from 'vue/dist/vue.esm-bundler.js';

createApp({
  template: `<input v-model="text" @input="show('input')" @keyup="show('keyup')"><p>{{ text }}</p>`,
  setup() {
    const text = ref('');
    const show = (when) => console.log(when, text.value, `[${document.querySelector('p').textContent}]`);
    watch(text, () => show('watch'));
    return { text, show };
  },
}).mount('#app');
