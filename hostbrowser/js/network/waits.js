'use strict';
// The ways in which a result reaches the page.

const tasks = require('internal/tasks');
const native = require('native/network');

// One request or read. Its tasks keep their order, and nothing orders them against those of another.
class Transfer {
  #source;
  #queue = tasks.newQueue();
  #task;

  constructor(source) {
    this.#source = source;
  }

  cancel = () => {
    if (this.#task !== undefined) tasks.cancel(this.#task);
    this.#task = undefined;
  };

  #create(label, body, create) {
    this.#task = create(this.#source, label, () => {
      this.#task = undefined;
      body();
    });
    return this.#task;
  }

  // Takes an arrival from `after`. Here and in `wait`, `create` may be tasks.createStep.
  at(arrival, label, body, create = tasks.createTask) {
    native.expect(this.#create(label, body, create), this.#queue, arrival);
  }

  get isPending() {
    return this.#task !== undefined;
  }

  // Queues the pending task anew, behind those that are expected by an arrival.
  goToBack(arrival) {
    tasks.withdraw(this.#task);
    native.expect(this.#task, this.#queue, arrival);
  }

  // The wait is 'task' for a task that is ready at once, a stub's latency, or the name of a cost.
  // Reading 'memory' goes through another thread and back, which starts only once the present task is over.
  wait(wait, label, body, create = tasks.createTask) {
    const arrive = () => this.at(native.after(wait), label, body, create);
    if (wait === 'task') tasks.post(this.#create(label, body, create), this.#source);
    else if (wait === 'memory') this.wait('task', label, arrive);
    else arrive();
  }
}

module.exports = { Transfer, after: native.after, awaitPage: native.awaitPage, block: native.block };
