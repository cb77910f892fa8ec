/** A small project, and builders for the answers that seats give about it. */
export const cart = {
  "src/cart.js": [
    "export function total(items) {",
    "  let sum = 0;",
    "  for (const item of items) sum += item.price * item.count;",
    "  if (sum < 100) return sum + 5;",
    "  return sum;",
    "}",
    "",
  ].join("\n"),
  "src/tax.js": "export const rate = 0.2;\nexport const taxOn = (sum) => sum * rate;\n",
  "package.json": '{ "type": "module" }\n',
};

export const real = { path: "src/cart.js", lines: "4", quote: "if (sum < 100) return sum + 5;" };
export const other = { path: "src/tax.js", lines: "1", quote: "export const rate = 0.2;" };
export const invented = { path: "src/cart.js", lines: "4", quote: "return applyCoupon(sum);" };

export function claim(words, traits = {}) {
  const plain = { basis: "artifact", citations: [real], confidence: 0.8, decisive: true };
  return { claim: words, ...plain, falsifier: "Run it.", check: null, ...traits };
}

export const minor = (words, traits) => claim(words, { decisive: false, ...traits });

export function position(held, ...claims) {
  return { position: held, recommendation: `I recommend ${held}.`, claims };
}

export function clerk(findings = {}) {
  return { same: [], conflicts: [], unsupported: [], samePositions: [], ...findings };
}

const response = (move) => (words, traits) => ({
  ...{ id: `=${words}`, move, reason: `I ${move} that.`, citations: [] },
  ...{ prediction: null, unfair: null, check: null, ...traits },
});
const revision = (move) => (words, traits) => ({
  ...{ id: `=${words}`, move, confidence: 0.5, reason: `I ${move} this.`, ...traits },
});

export const [attack, concede] = ["attack", "concede"].map(response);
export const [keep, withdraw] = ["keep", "withdraw"].map(revision);

/** An answer to cross-examination: the position now, then responses and revisions in any order. */
export function moves(held, ...made) {
  return {
    responses: made.filter((move) => "prediction" in move),
    revisions: made.filter((move) => "confidence" in move && "move" in move),
    newClaims: made.filter((move) => "claim" in move),
    position: held,
    recommendation: `I now recommend ${held}.`,
  };
}

/** An answer to a second look at one claim, which is kept unless `traits` say otherwise. */
export const secondLook = (words, traits) => ({
  items: [{ id: `=${words}`, move: "keep", reason: "It holds.", ...traits }],
});

/** The status of each claim of a verdict, by its words. */
export const statuses = ({ claims }) => Object.fromEntries(claims.map((c) => [c.claim, c.status]));

/** Two seats that agree, for the same reason. */
export const agreeing = {
  ash: {
    position: position("no", claim("Small carts pay a fee.")),
    clerk: clerk({ same: [["=Small carts", "=There is a fee"]] }),
  },
  elm: { position: position("no", claim("There is a fee below 100.")) },
};

/** Two seats that differ, and hold their ground. */
export const differing = {
  ash: {
    position: position("yes", claim("The fee is fair.")),
    clerk: clerk({ conflicts: [["=The fee is fair", "=The fee is unfair"]] }),
    "cross-examination": moves("yes", attack("The fee is unfair"), keep("The fee is fair")),
  },
  elm: {
    position: position("no", claim("The fee is unfair.")),
    "cross-examination": moves("no", attack("The fee is fair"), keep("The fee is unfair")),
  },
};

/** The seats that differ, and then agree on an amendment. */
export const settling = {
  ash: { ...differing.ash, amendment: moves("yes") },
  elm: {
    ...differing.elm,
    amendment: moves("yes", concede("The fee is fair"), withdraw("The fee is unfair")),
  },
};
