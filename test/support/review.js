import { attack, cart, clerk, concede, keep, real, withdraw } from "./panel.js";
import { commit, git, repository, writeFiles } from "./scratch.js";

/** The cart project, with uncommitted work that raises the limit for free delivery. */
export function changedCart() {
  const project = repository({ ...cart, "src/cart.js": cart["src/cart.js"].replace("100", "50") });
  writeFiles(project, cart);
  return project;
}

export function finding(words, severity, traits = {}) {
  const plain = { scenario: "A cart of 60.", citations: [real], confidence: 0.8 };
  return { claim: words, severity, ...plain, falsifier: "Run it.", check: null, ...traits };
}

export function findings(...found) {
  return { findings: found, summary: "I read the change.", citations: [real] };
}

/** A review's answer to cross-examination: responses and revisions in any order. */
export function answers(...made) {
  return {
    responses: made.filter((move) => "prediction" in move),
    revisions: made.filter((move) => "confidence" in move),
  };
}

/** Two reviewers of `changedCart`: one lone finding is conceded, and one is attacked. */
export const reviewing = {
  ash: {
    review: findings(finding("Carts of 60 now pay a fee.", 4)),
    clerk: clerk(),
    "cross-examination": answers(attack("The fee is added before tax"), keep("Carts of 60")),
  },
  elm: {
    review: findings(finding("The fee is added before tax.", 4), finding("100 is unnamed.", 1)),
    "cross-examination": answers(concede("Carts of 60"), keep("The fee is added")),
  },
};

/** The same two, of whom one gives up its finding on an amendment. */
export const relenting = {
  ash: { ...reviewing.ash, amendment: answers(attack("The fee is added")) },
  elm: { ...reviewing.elm, amendment: answers(withdraw("The fee is added")) },
};

/** A branch with one commit for each set of files, which first edits the cart. */
export function branch(start, ...commits) {
  const cwd = repository({ ...cart, "src/cart.js": "", ...start });
  git(cwd, "switch", "--create", "work");
  for (const files of commits) commit(cwd, { ...cart, ...files });
  return cwd;
}
