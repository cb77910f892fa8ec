import { once } from "node:events";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { type Copied, type CopyJob, copyShare } from "./copy.ts";

/** A thread takes as long to start as some hundreds of files take to copy. */
const FILES_PER_THREAD = 1000;
const MOST_THREADS = 4;

/** A thread runs only JavaScript. This path leads there from the source and from the build. */
const WORKER = new URL("../../../dist/evidence/snapshot/copy-worker.js", import.meta.url);

/** Copies on several threads, since the time goes to creating files and not to moving bytes. */
export async function copyAll(jobs: CopyJob[]): Promise<(Copied | undefined)[]> {
  const worthwhile = Math.max(1, Math.floor(jobs.length / FILES_PER_THREAD));
  const threads = Math.min(worthwhile, availableParallelism(), MOST_THREADS);
  const size = Math.ceil(jobs.length / threads);
  const share = (index: number) => jobs.slice(index * size, (index + 1) * size);

  const others = Array.from({ length: threads - 1 }, (_, index) => inThread(share(index + 1)));
  const copying = [copyShare(share(0)), ...others];
  // After a failure the caller removes the folder, so no thread may still be writing to it.
  await Promise.allSettled(copying);
  return (await Promise.all(copying)).flat();
}

async function inThread(jobs: CopyJob[]): ReturnType<typeof copyShare> {
  const [copied] = await once(new Worker(WORKER, { workerData: jobs, execArgv: [] }), "message");
  return copied;
}
