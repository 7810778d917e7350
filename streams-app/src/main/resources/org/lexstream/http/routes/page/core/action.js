// The state of an operation that the user starts, such as a write. Navigation clears its outcome.
import { requestRender } from './renderer.js';
import { reloadResources } from './resources.js';
import { addNavigationListener } from './router.js';

export class Action {
  result;
  error;
  #runningTask = null;

  constructor() {
    addNavigationListener(() => this.clearOutcome());
  }

  get isRunning() {
    return this.#runningTask !== null;
  }

  /** Runs the async function `task`, and keeps its result or error. Does nothing while another task runs. */
  async run(task) {
    if (this.isRunning) return;
    this.clearOutcome();
    const promise = this.#runningTask = task();
    const outcome = await promise.then(result => ({ result }), error => ({ error }));
    if (this.#runningTask !== promise) return;
    this.#runningTask = null;
    Object.assign(this, outcome);
    requestRender();
  }

  /** Runs `task`, and then reloads the page's data. A failed write may have been refused because that data was stale. */
  runWrite(task) {
    return this.run(() => task().finally(reloadResources));
  }

  /** Clears the outcome, and ignores that of the running task. */
  cancel() {
    this.#runningTask = null;
    this.clearOutcome();
  }

  clearOutcome() {
    this.result = this.error = undefined;
    requestRender();
  }
}
