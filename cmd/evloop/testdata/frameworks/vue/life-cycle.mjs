// evloop: --click=button
// In what order do the hooks of a parent and its child run?
import * as Vue from 'vue';

const { createApp, h, ref } = Vue;
function logHooks(name) {
  console.log('setup', name);
  for (const hook of ['BeforeMount', 'Mounted', 'BeforeUpdate', 'Updated', 'BeforeUnmount', 'Unmounted'])
    Vue[`on${hook}`](() => console.log(hook, name));
}
const Child = { props: ['name', 'step'], setup: (props) => (logHooks(props.name), () => h('p', props.step)) };
const step = ref(0);
const render = () => [
  h(Child, { name: 'stays', step: step.value }),
  step.value ? null : h(Child, { name: 'leaves' }),
  h('button', { onClick: () => step.value++ }, 'next'),
];
createApp({ setup: () => (logHooks('parent'), render) }).mount('#app');
