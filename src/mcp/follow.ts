import type { ServerContext } from "@modelcontextprotocol/server";
import type { RunEvent } from "../runs/request.ts";
import { waitForRun } from "../runs/stored.ts";
import { type Reply, runReply } from "./reply.ts";

/** Waits for a run, and tells a client that asked for progress of each call that ends. */
export async function follow(run: string, timeout: number, { mcpReq }: ServerContext) {
  const progressToken = mcpReq._meta?.progressToken;
  const working = new Map<string, string>();
  let progress = 0;

  function onEvent(event: RunEvent): void {
    if (event.type === "started") working.clear();
    if (event.type === "sent") working.set(event.call, `${event.seat}: ${event.step}`);
    if (event.type !== "answered" && event.type !== "failed") return;
    working.delete(event.call);
    if (progressToken === undefined) return;
    const message = `${event.seat}: ${event.step} ${event.type}`;
    const params = { progressToken, progress: ++progress, message };
    // The client may have left, which the run outlives.
    mcpReq.notify({ method: "notifications/progress", params }).catch(() => {});
  }

  const result = await waitForRun(run, { timeout, signal: mcpReq.signal, onEvent });
  const reply: Reply = await runReply(result);
  return result.state === "running" ? { ...reply, working: [...working.values()] } : reply;
}
