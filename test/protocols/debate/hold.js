import { debate } from "../../../dist/index.js";
import { debates } from "../../support/debate.js";
import { cart } from "../../support/panel.js";
import { scratch } from "../../support/scratch.js";
import { isolated, scripted } from "../../support/seats.js";

/**
 * Holds a debate on `cart` with a mode's ready scripts. `changes` replaces steps of `ash` and `elm`,
 * or adds a seat; its `judge` is the answer of a judge with a seat of its own.
 */
export async function hold(mode, { judge: marks, ...changes } = {}, options = {}) {
  const names = new Set(["ash", "elm", ...Object.keys(changes)]);
  const seats = [...names].map((name) =>
    scripted(name, { ...debates[mode][name], ...changes[name] }),
  );
  const judge = marks && scripted("oak", { judge: marks });
  const env = isolated();
  const given = { question: "Keep the fee?", cwd: scratch(cart), mode, env, ...options };
  const verdict = await debate({ ...given, seats, judge });

  const [ash, elm] = seats;
  const everyone = judge ? [...seats, judge] : seats;
  const requests = everyone.flatMap((seat) => seat.requests);
  const find = (words) => verdict.claims.find(({ claim }) => claim.startsWith(words));
  return { verdict, ash, elm, judge, seats: everyone, requests, env, find };
}

/** A judge that marks each argument that it is shown by `marksOf(claim, place)`. */
export const marking =
  (marksOf, same = []) =>
  ({ claims }) => ({
    arguments: claims
      .filter(({ kind }) => kind === "argument")
      .map((claim, place) => ({ id: claim.id, ...marksOf(claim, place) })),
    same,
  });
