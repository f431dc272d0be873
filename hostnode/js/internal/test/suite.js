'use strict';
// A suite, whose function only declares tests. Each await here is one that Node has too.

const { Test, once, running } = require('internal/test/case');
const { SuiteContext } = require('internal/test/context');
const { whenAll, whenFirst } = require('internal/test/pace');

class Suite extends Test {
  isSuite = true;

  constructor(options, parent) {
    super(options, parent);
    if (!Number.isFinite(options.timeout)) this.timeout = undefined;
    this.built = this.#build();
  }

  async #build() {
    const context = this.newContext();
    try {
      await running.run(this, () => Reflect.apply(this.fn, context, [context]));
    } catch (error) {
      this.fail(error);
    }
    this.isBuilt = true;
  }

  newContext() {
    return new SuiteContext(this);
  }

  async run() {
    const context = this.newContext();
    const after = once(() => this.runHooks('after', context));
    let watch;
    try {
      await this.built;
      this.hasStarted = true;
      if (!this.isCancelled()) {
        if (this.parent.hooks.before.length > 0) await this.parent.runHooks('before', this.parent.newContext());
        await this.runHooks('before', context);
        watch = this.watch();
        const started = this.isSkipped || this.hasFailed ? [] : this.children.map((child) => child.start());
        await whenFirst(whenAll(started, 2), watch.promise);
        await after();
      }
    } catch (error) {
      try {
        await after();
      } catch {
        // The suite has failed already.
      }
      this.fail(error);
    }
    watch?.stop();
    this.finish(this.error ?? undefined);
  }
}

module.exports = { Suite };
