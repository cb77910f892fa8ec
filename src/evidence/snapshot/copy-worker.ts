import { parentPort, workerData } from "node:worker_threads";
import { copyShare } from "./copy.ts";

parentPort?.postMessage(await copyShare(workerData));
