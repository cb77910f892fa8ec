import { once } from "node:events";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { shipped } from "../../system/package.ts";
import { type Copied, type CopyJob, type CopyQueue, copyFromQueue } from "./copy.ts";

/** A thread takes as long to start as some hundreds of files take to copy. */
const FILES_PER_THREAD = 1000;
const MOST_THREADS = 4;

/** A thread runs only JavaScript, so the source too starts the built file. */
const WORKER = shipped("dist/evidence/snapshot/copy-worker.js");

/** Copies on several threads, since the time goes to creating files and not to moving bytes. */
export async function copyAll(jobs: CopyJob[]): Promise<Map<number, Copied>> {
  const worthwhile = Math.floor(jobs.length / FILES_PER_THREAD);
  const threads = Math.min(worthwhile, availableParallelism(), MOST_THREADS);
  const queue = { jobs, taken: new Int32Array(new SharedArrayBuffer(4)) };

  const others = Array.from({ length: threads - 1 }, () => inThread(queue));
  const copying = [copyFromQueue(queue), ...others];
  // After a failure the caller removes the folder, so no thread may still be writing to it.
  await Promise.allSettled(copying);
  return new Map((await Promise.all(copying)).flat().map((copied) => [copied.job, copied]));
}

async function inThread(queue: CopyQueue): Promise<Copied[]> {
  const [copied] = await once(new Worker(WORKER, { workerData: queue, execArgv: [] }), "message");
  return copied;
}
