import { parentPort, workerData } from "node:worker_threads";
import { copyFromQueue } from "./copy.ts";

parentPort?.postMessage(await copyFromQueue(workerData));
