// The page's side of the Web Worker that runs Python. The worker outlives a change of chapter.
Fitbook.python = (() => {
  const addresses = JSON.parse(document.getElementById("fb-runtime").textContent);
  const address = (name) => new URL(addresses[name], Fitbook.root).href;
  let worker = null;
  let pending = null;
  let distrustCache = false;

  function stop(reason = new Error("Stopped. Run starts again from the top of the chapter.")) {
    worker?.terminate();
    worker = null;
    pending?.reject(reason);
    pending = null;
  }

  function start() {
    worker = new Worker(address("worker"));
    const broken = (detail, download = true) => {
      distrustCache = download; // the damaged copy may be the one that the browser kept
      const what = download ? "The download failed or was damaged" : "Python crashed";
      stop(new Error(`${what} (${detail}). Press Run to try again.`));
    };
    worker.onerror = (event) => {
      event.preventDefault();
      broken(event.message || "no connection");
    };
    worker.onmessage = ({ data }) => {
      if (data.broken) broken(data.broken, data.download);
      else if (data.progress) pending?.onProgress(data.progress);
      else {
        const { resolve } = pending;
        pending = null;
        distrustCache = false;
        resolve(data.result);
      }
    };
  }

  function ask(message, onProgress = () => {}) {
    return new Promise((resolve, reject) => {
      if (location.protocol === "file:") {
        throw new Error('A page opened from disk cannot run Python. In its folder, type "python -m http.server", and open the address that it prints.');
      }
      if (!worker) start();
      pending = { resolve, reject, onProgress };
      worker.postMessage({ ...message, pyodide: address("pyodide"), course: address("course"), distrustCache });
    });
  }

  return { ask, stop, isAwake: () => worker !== null, isBusy: () => pending !== null };
})();
