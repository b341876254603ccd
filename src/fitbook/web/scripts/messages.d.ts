// What python.js and worker.js say to each other.

/** What fitbook.kernel.browser.Reader.run takes. */
interface RunRequest {
  code: string;
  /** The error that the block is meant to raise. */
  raises: string;
  /** Draw nothing: the block runs only for what it leaves behind. */
  quiet?: boolean;
  exercise?: { checks: string[]; tolerance?: number; solution?: string };
}

interface RunResult {
  html: string;
  failed: boolean;
  /** Null unless an exercise was graded. */
  passed: boolean | null;
  complaints: string[];
}

/** In bytes. */
interface DownloadProgress {
  loaded: number;
  total: number;
}

type Job = { prepare: string } | { startChapter: true } | { run: RunRequest };

interface WorkerSettings {
  pyodide: string;
  course: string;
  distrustCache: boolean;
}

type Reply =
  | { progress: DownloadProgress }
  | { broken: string; download: boolean }
  | { result: RunResult | null };
