import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { takingTurns } from "../../../src/evidence/checks/turns.ts";

function queue(mostBusy, ...alone) {
  const takeTurn = takingTurns(mostBusy);
  const started = [];
  for (const isAlone of alone) {
    takeTurn((turn) => new Promise((end) => started.push({ ...turn, end })), isAlone);
  }
  const countAfter = async (step) => {
    step?.(started);
    await setImmediate();
    return started.length;
  };
  return countAfter;
}

test("a script starts as soon as another ends or only waits", async () => {
  const countAfter = queue(2, false, false, false, false);
  expect(await countAfter()).toBe(2);
  expect(await countAfter(([first]) => first.setBusy(false))).toBe(3);
  expect(await countAfter(([, second]) => second.end())).toBe(4);
});

test("one that must be alone waits for the others, and they for it", async () => {
  const countAfter = queue(9, false, true, false);
  expect(await countAfter()).toBe(1);
  expect(await countAfter(([first]) => first.end())).toBe(2);
  expect(await countAfter(([, second]) => second.setBusy(false))).toBe(2);
  expect(await countAfter(([, second]) => second.end())).toBe(3);
});
