// Runs the core away from the page's thread. It answers one request at a time, and stores its changes before it replies.

import { loadCore } from "../../core.js";
import { PANE_WORKER } from "./pane-protocol";
import { READ_ONLY_WORKER, type Bytes, type FromWorker, type ToWorker } from "./protocol";
import { StoredHome } from "./stored-home";

/** Each check waits for another process of the browser, which a short search should not pay for. */
const MILLISECONDS_BETWEEN_STOP_CHECKS = 250;

const isReadOnly = self.name === READ_ONLY_WORKER;
const otherTabs = new BroadcastChannel("cellplay");
let stopUrl: string | undefined;
let nextStopCheck = 0;

function post(message: FromWorker): void {
  self.postMessage(message);
}

/** The core cannot wait for a promise, so this blocks. It throws if there is nothing at the address. */
function download(url: string | URL): Bytes {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) {
    throw new Error(`${url.toString()}: ${request.statusText}`);
  }
  return new Uint8Array(request.response as ArrayBuffer);
}

/**
 * A busy worker hears no messages, and a static host cannot allow shared memory. So the page stops a search by revoking
 * the address of a blob, which the worker can see.
 */
function shouldStop(): boolean {
  if (stopUrl === undefined || performance.now() < nextStopCheck) {
    return false;
  }
  nextStopCheck = performance.now() + MILLISECONDS_BETWEEN_STOP_CHECKS;
  try {
    download(stopUrl);
    return false;
  } catch {
    return true;
  }
}

async function start() {
  const core = await loadCore({
    read: (file) => download(new URL(file, import.meta.url)),
    shouldStop,
    print: (line) => post({ kind: "print", line }),
    locale: navigator.language,
  });
  const home = new StoredHome(core);
  await home.load().catch(reportRefusal);
  return { core, home };
}

function reportRefusal(cause: unknown): void {
  post({ kind: "storage", problem: String(cause) });
}

const started = start();
let queue: Promise<unknown> = Promise.resolve();

/** The core is of no more use once a call has thrown, so nothing runs after a failure. */
function enqueue(job: () => Promise<void>): void {
  queue = queue.then(job);
  queue.catch((cause: unknown) => post({ kind: "crash", cause: String(cause) }));
}

async function answer(message: ToWorker): Promise<void> {
  const { core, home } = await started;
  stopUrl = message.stopUrl;
  nextStopCheck = performance.now() + MILLISECONDS_BETWEEN_STOP_CHECKS;
  const { text, bytes } = core.call(
    JSON.stringify({ op: self.name === PANE_WORKER ? "pane" : "page", now: message.now, request: message.request }),
    message.bytes,
  );
  if (!isReadOnly) {
    await store(home).catch(reportRefusal);
  }
  post({ kind: "reply", fields: JSON.parse(text) as object, bytes });
}

async function store(home: StoredHome): Promise<void> {
  const names = await home.store();
  if (names.length > 0) {
    post({ kind: "storage", problem: null });
    otherTabs.postMessage(names);
  }
}

async function follow(names: string[]): Promise<void> {
  const { home } = await started;
  await home.load(names).catch(reportRefusal);
  post({ kind: "files_changed", names });
}

self.onmessage = ({ data }: MessageEvent<ToWorker>) => enqueue(() => answer(data));
if (!isReadOnly) {
  otherTabs.onmessage = ({ data }: MessageEvent<string[]>) => enqueue(() => follow(data));
}
