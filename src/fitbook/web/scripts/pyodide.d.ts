// The worker's globals, and as much of Pyodide as it uses.

/** The bytes of each file of the runtime. The build puts this before worker.js. */
declare const SIZES: Record<string, number>;

declare function loadPyodide(options: {
  indexURL: string;
  packages: string[];
  env: Record<string, string>;
  stdout(line: string): void;
  stderr(line: string): void;
}): Promise<Pyodide>;

interface Pyodide {
  loadedPackages: Record<string, string>;
  loadPackage(names: string[], options: { messageCallback(line: string): void }): Promise<unknown>;
  unpackArchive(bytes: ArrayBuffer, format: "zip", options: { extractDir: string }): void;
  runPython(code: string): unknown;
}

/** An entry of pyodide-lock.json. */
interface LockedPackage {
  name: string;
  file_name: string;
  imports: string[];
  depends: string[];
}

/** fitbook.kernel.browser.Reader */
interface PythonReader {
  start_chapter(): void;
  run(requestJson: string): string;
}
