import { spawn } from "node:child_process";
import { describe, expect, test } from "vitest";
import { runProcess } from "../../src/system/process.ts";
import { endLeftover, identify, isRunning } from "../../src/system/process-tree.ts";
import { descendant, FOR_EVER } from "../support/programs.js";
import { scratch } from "../support/scratch.js";

function node(source, launch) {
  const { execPath: command } = process;
  return runProcess({ command, args: ["-e", source], cwd: scratch(), env: {}, ...launch });
}

test("a program that reads stdin to its end finishes, even with no input", async () => {
  const exit = await node('console.log(require("fs").readFileSync(0).length)');
  expect(exit).toEqual({ ending: "exited", code: 0, stdout: "0\n", stderr: "" });
});

test("a program may exit without reading a large input", async () => {
  const exit = await node("process.exit(3)", { input: "x".repeat(2_000_000) });
  expect(exit).toMatchObject({ ending: "exited", code: 3 });
});

test("a missing program is told from one that failed", async () => {
  const exit = await runProcess({ command: "no-such-program", cwd: scratch(), env: { PATH: "" } });
  expect(exit).toMatchObject({ ending: "not-found", code: null });
});

test("nothing starts once the signal has aborted", async () => {
  const pids = [];
  const exit = await node("", { signal: AbortSignal.abort(), onSpawn: (pid) => pids.push(pid) });
  expect([exit.ending, pids]).toEqual(["aborted", []]);
});

test("a line can stop the program that printed it", async () => {
  const onLine = (line, stream) => (stream === "stderr" && line === "fatal" ? "stop" : undefined);
  const exit = await node(`console.error("fatal"); ${FOR_EVER}`, { onLine });
  expect(exit.ending).toBe("stopped");
});

test("output past the limit ends the program and is not kept", async () => {
  const exit = await node(`console.log("x".repeat(5000)); ${FOR_EVER}`, { maxOutputBytes: 100 });
  expect(exit).toMatchObject({ ending: "overflowed", stdout: "x".repeat(100) });
});

describe.each([
  ["stays in the group", false],
  ["leaves the group", true],
])("a grandchild that %s", (_, leavesGroup) => {
  test("ends when the run is aborted", async () => {
    const grandchild = descendant({ leavesGroup });
    const controller = new AbortController();
    const running = node(grandchild.source + FOR_EVER, { signal: controller.signal });
    await grandchild.started();

    controller.abort();

    expect((await running).ending).toBe("aborted");
    await grandchild.ended();
  });

  test("ends when the process that launched it is killed", async () => {
    const grandchild = descendant({ leavesGroup });
    const mark = scratch();
    const launch = {
      command: process.execPath,
      args: ["-e", grandchild.source + FOR_EVER],
      env: { MARK: mark },
      marker: `MARK=${mark}`,
    };
    const built = JSON.stringify(new URL("../../dist/system/process.js", import.meta.url));
    const source = `import(${built}).then((own) => own.runProcess(${JSON.stringify(launch)}))`;
    const tribunal = spawn(process.execPath, ["-e", source], { detached: true, stdio: "ignore" });
    await grandchild.started();

    process.kill(-tribunal.pid, "SIGKILL");

    await grandchild.ended();
  });

  test("ends with the leftovers of a killed run", async () => {
    const grandchild = descendant({ leavesGroup });
    let leader;
    const running = node(grandchild.source + FOR_EVER, {
      onSpawn: (pid) => (leader = identify(pid)),
    });
    await grandchild.started();

    endLeftover(leader);

    await running;
    await grandchild.ended();
  });
});

test("a process whose id was reused is left alone", async () => {
  const controller = new AbortController();
  let leader;
  const onSpawn = (pid) => (leader = identify(pid));
  const running = node(FOR_EVER, { signal: controller.signal, onSpawn });

  endLeftover({ pid: leader.pid, started: "another time" });
  await node("");

  expect(isRunning(leader)).toBe(true);
  controller.abort();
  await running;
  expect(isRunning(leader)).toBe(false);
});
