// The page's end of one Web Worker, which holds a Python with a fixed set of packages.

class Interpreter {
  ended = false;
  /**
   * The jobs that the worker has not yet answered, oldest first.
   * @type {{
   *   resolve(result: RunResult | null): void,
   *   reject(reason: unknown): void,
   *   onRunning?(place: number): void,
   * }[]}
   */
  #waiting = [];
  #worker;

  /**
   * @param {string} script the worker's address, which is one of the job's blobs
   * @param {StartJob} start
   */
  constructor(script, start) {
    this.packages = start.packages;
    const source = new Blob([start.blobs.get(script) ?? ""], { type: "text/javascript" });
    this.#worker = new Worker(URL.createObjectURL(source));
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    let started = false;
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#fail(started ? [] : [script]);
    };
    this.ask({ start }).then(
      () => {
        started = true;
      },
      () => {}, // the jobs behind this one are told too
    );
  }

  /**
   * @param {Job} job
   * @param {(place: number) => void} [onRunning]
   * @returns {Promise<RunResult | null>}
   */
  ask(job, onRunning) {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ resolve, reject, onRunning });
      if (this.ended) this.end();
      else this.#worker.postMessage(job);
    });
  }

  /** @param {unknown} reason */
  end(reason = new Error("Python crashed, perhaps for lack of memory. Run starts it again.")) {
    this.ended = true;
    this.#worker.terminate();
    for (const { reject } of this.#waiting.splice(0)) reject(reason);
  }

  /** @param {Reply} reply */
  #hear(reply) {
    if ("damaged" in reply) this.#fail(reply.damaged);
    else if ("running" in reply) this.#waiting[0]?.onRunning?.(reply.running);
    else {
      this.#waiting.shift()?.resolve(reply.result);
      if (reply.spent) this.end();
    }
  }

  /** @param {string[]} damaged */
  async #fail(damaged) {
    if (!damaged.length) return this.end();
    this.#worker.terminate();
    await downloads.discard(damaged);
    this.end(new Error("The download was damaged. Run fetches it again."));
  }
}
