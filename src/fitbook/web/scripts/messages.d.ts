// What python.js and the worker say to each other.

/** As fitbook.kernel.grading has it. */
interface Task {
  starter: string;
  checks: string[];
  requires: string[];
  closed: string[];
  tolerance: number;
}

/** What fitbook.kernel.browser.Reader.run takes. */
interface RunRequest {
  code: string;
  /** The error that the block is meant to raise. */
  raises?: string;
  /** Draw nothing: the block runs only for what it leaves behind. */
  quiet?: boolean;
  /** Makes this an exercise's code, whose checks are worked out after it. */
  task?: Task;
  /** Makes this the solution, and grades these answers against its own and the mistakes'. */
  attempt?: { answers: string; mistakes: string };
}

interface RunResult {
  html: string;
  /** Empty unless the code failed. */
  error: string;
  /** The module whose absence was that error, if any. */
  missing: string;
  /** What the checks came to, as JSON that only Python reads. */
  answers: string;
  /** Null unless an attempt was graded. Empty for a pass. A number is one of the notes. */
  complaints: (string | number)[] | null;
  /** Set if this is the failure of an earlier block, to its place among them. */
  earlier?: number;
}

/** Downloads, by their address. */
type Blobs = Map<string, Blob>;

interface StartJob {
  /** The address of the folder that holds Pyodide's files. */
  folder: string;
  kernel: string;
  blobs: Blobs;
  packages: string[];
  isIPad: boolean;
}

interface RunJob {
  /** The chapter's tables and modules, as zips. */
  files: Blobs;
  earlier: RunRequest[];
  request: RunRequest;
}

type Job = { start: StartJob } | { preload: string[] } | { run: RunJob };

type Reply =
  /** The place of the block that now runs: one past the earlier ones is the request itself. */
  | { running: number }
  /** `spent` means that this Python can no longer be taken back to an earlier state. */
  | { result: RunResult | null; spent: boolean }
  /** The addresses of the files to blame. None means a crash. */
  | { damaged: string[] };

/** web/pyodide_files.json, which the build puts before the page's scripts. */
declare const PYODIDE: {
  core: Record<string, number>;
  packages: Record<string, { file: string; bytes: number; imports: string[]; depends: string[] }>;
};
