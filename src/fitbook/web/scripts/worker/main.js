// The Web Worker that holds Python. It answers each job of python.js in turn.

/** @type {Timeline} */
let timeline;
let queue = Promise.resolve();

/** @param {Reply} message */
const reply = (message) => postMessage(message);

/** @param {StartJob} job */
async function start(job) {
  try {
    timeline = new Timeline(await load(job));
  } catch (error) {
    if (error instanceof Damaged || error instanceof RangeError) throw error;
    console.warn(error);
    // The packages have passed their hashes. Nothing else has one.
    throw new Damaged([...job.blobs.keys()].filter((address) => !address.endsWith(".whl")));
  }
}

/** @param {Job} job */
async function perform(job) {
  try {
    if ("start" in job) await start(job.start);
    if ("preload" in job) timeline.preload(job.preload);
    const result =
      "run" in job ? await timeline.run(job.run, (running) => reply({ running })) : null;
    reply({ result, spent: result !== null && timeline.spent });
  } catch (error) {
    console.warn(error);
    reply({ damaged: error instanceof Damaged ? error.addresses : [] });
  }
}

/** @param {MessageEvent<Job>} event */
self.onmessage = ({ data }) => {
  queue = queue.then(() => perform(data));
};
