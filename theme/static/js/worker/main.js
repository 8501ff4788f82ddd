// The worker: starts the engine, and hands it the page's requests one at a time.

import { tr } from "../words.js";
import { Campaigns } from "./campaigns.js";
import { Database } from "./database.js";
import { makeSnapshot, startPython } from "./python.js";

const IDLE_MS = 250;
const BEFORE_FETCHING_MS = 1000;
const REQUESTS_A_COLLECTION = 200;

/** @type {Campaigns} */
let campaigns;
let queue = Promise.resolve();
let idle = 0;
/** Whether there is no more warming to do. */
let warm = false;
let restoring = false;

/** @param {any} start */
async function begin(start) {
  let reported = 0;
  restoring = start.restore;
  warm = !start.warm;
  // A new profile takes long to make its database.
  const database = new Database(`hexmark:${new URL(start.root).pathname}`);
  database.connect().catch(() => {});
  const handle = await startPython(start, (progress) => {
    if (performance.now() - reported < 100) return;
    reported = performance.now();
    postMessage({ progress });
  });
  campaigns = new Campaigns(handle, start);
  campaigns.surroundings = start.surroundings;
  campaigns.otherTabs.onmessage = () => enqueue(() => campaigns.sync());
  await campaigns.open(start.campaign);
  await campaigns.flush();
  database.disconnect();
  restoring = false;
  postMessage({ ready: true });
}

/** @param {() => Promise<void>} job */
function enqueue(job) {
  queue = queue
    .then(() => {
      clearTimeout(idle);
      return job();
    })
    .then(() => warmWhenIdle(campaigns?.handle.isWhole ? IDLE_MS : BEFORE_FETCHING_MS))
    .catch((error) =>
      postMessage({ failed: restoring ? tr("Its snapshot failed.") : summary(error) }),
    );
}

/** @param {number} delay */
function warmWhenIdle(delay) {
  if (warm) return;
  idle = self.setTimeout(() => {
    // If they cannot be fetched now, the next request tries again.
    if (!campaigns.handle.isWhole)
      return void campaigns.handle.makeWhole().then(
        () => enqueue(async () => {}),
        () => {},
      );
    // If a step throws, warming stops: the same fault is shown when that tool is opened.
    warm = true;
    try {
      warm = !JSON.parse(campaigns.handle('{"op":"warm"}')).pending;
    } catch (error) {
      console.error(error);
    }
    warmWhenIdle(0);
  }, delay);
}

/** A Python traceback ends with its cause. @param {any} error */
function summary(error) {
  console.error(error);
  return (
    String(error?.message ?? error)
      .trim()
      .split("\n")
      .at(-1) || tr("The cause is unknown.")
  );
}

/** @param {any} data */
async function serve(data) {
  if (data.start) return begin(data.start);
  if (data.sync) return campaigns.sync();
  campaigns.surroundings = data.surroundings;
  const reply = await campaigns.answer(data.request).catch((error) => {
    if (error.pyodide_fatal_error) throw error;
    return {
      error: tr("Hexmark could not do that, and changed nothing. ({cause})", {
        cause: summary(error),
      }),
      crashed: true,
    };
  });
  postMessage({ id: data.id, reply });
  if (data.id % REQUESTS_A_COLLECTION === 0) campaigns.handle('{"op":"collect"}');
}

self.onmessage = ({ data }) => {
  if (data.device) return void Object.assign(navigator, data.device);
  if (!data.snapshot) return enqueue(() => serve(data));
  makeSnapshot(data.snapshot).then(
    () => postMessage({ snapshotted: true }),
    () => postMessage({ snapshotted: false }),
  );
};
