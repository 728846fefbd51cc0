// Has the browser keep the page for use without a network. An insecure origin has no service worker.

let hasAskedForAll = false;

/** Keeps what has been loaded so far. */
export async function keepPage(): Promise<void> {
  await navigator.serviceWorker?.register("service-worker.js");
}

/** Keeps the rest of the core, the weights and the editor too, and asks the browser not to evict the stored games. */
export async function keepAll(): Promise<void> {
  if (hasAskedForAll || !navigator.serviceWorker) {
    return;
  }
  hasAskedForAll = true;
  (await navigator.serviceWorker.ready).active?.postMessage("keep all");
  await navigator.storage.persist();
}
