import { other, real } from "./panel.js";

/** Builders for a duel's answers about the `cart` project of panel.js. */
export const task = "Explain what a small cart costs.";

/** The command up to its seats: `[...duelArgs, ...you.seat()]` seats the defender, then the critic. */
export const duelArgs = ["duel", task];

export const draft = {
  answer: "Small carts pay a fee, and tax is a fifth.",
  claims: [
    { claim: "Small carts pay a fee.", citations: [real] },
    { claim: "Tax is a fifth.", citations: [other] },
  ],
};

export function objection(words, against = ["C1"], traits = {}) {
  return { against, objection: words, material: true, settledBy: "Run it.", ...traits };
}

export const critique = (...objections) => ({ objections, assessment: "It has been read." });

export const response = (id, move, citations = []) => ({
  id,
  move,
  reason: `I ${move}.`,
  citations,
});

export function update(id, status = "retained", rewording = null, citations = []) {
  return { id, status, rewording, reason: `It is ${status}.`, citations };
}

/** Unless `traits.claims` says otherwise, it retains C1 and C2. */
export function defence(answer, responses, traits = {}) {
  return {
    responses,
    answer,
    claims: [update("C1"), update("C2")],
    newClaims: [],
    mostUsefulChange: null,
    uncertain: [],
    missingEvidence: null,
    ...traits,
  };
}

export const mended = "Carts under 100 pay 5, and tax is a fifth.";

/** Four calls that end `reported`: ash concedes one objection, and elm then has none left. */
export const conceding = {
  ash: {
    draft,
    claims: { claims: draft.claims },
    defence: defence(mended, [response("O1", "concede")], {
      claims: [update("C1", "revised", "Carts under 100 pay 5.", [real]), update("C2")],
      mostUsefulChange: "It says how small.",
    }),
  },
  elm: { critique: [critique(objection("It does not say how small.")), critique()] },
};
