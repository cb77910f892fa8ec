// A branch that is reviewed, mended, rebased and reviewed again.
import { clerk, concede } from "./panel.js";
import { answers, finding } from "./review.js";
import { commit as commitAs, git, repository } from "./scratch.js";

const shop = (fee, rate, label, more = "") =>
  `# Prices\nfee=${fee}\n\nrate=${rate}\n\nlabel=${label}\n\ncurrency=EUR\n${more}`;

export const quoteOf = (quote, lines = "1", path = "shop.conf") => ({ path, lines, quote });

const fee = finding("The fee is ten times too high.", 5, {
  citations: [quoteOf("fee=50", "2")],
  check: { language: "sh", script: "grep fee= shop.conf", expect: "fee=50", otherwise: "fee=5" },
});
export const rate = finding("The tax rate drops to zero.", 4, {
  citations: [quoteOf("rate=0", "4")],
});
const label = finding("The label is misspelt.", 4, {
  citations: [quoteOf("label=Totl", "6")],
});
const limit = finding("Nobody can order.", 4, { citations: [quoteOf("limit=0", "9")] });

export const reviewOf = (citation, findings = [], earlier = []) => ({
  findings,
  earlier,
  summary: "I read it.",
  citations: [citation],
});

export const commit = (project, files, ...flags) =>
  commitAs(project, files, "Change the prices", ...flags);

/** Commits another `shop.conf` on the branch. */
export const reprice = (project, ...values) => commit(project, { "shop.conf": shop(...values) });

export function branchOfShop() {
  const project = repository({ "shop.conf": shop(5, 20, "Total"), "README.md": "A shop.\n" });
  git(project, "switch", "--create", "prices");
  commit(project, { "shop.conf": shop(50, 0, "Totl"), "notes.txt": "Prices change in May.\n" });
  return project;
}

export function rebaseOnNewMain(project, files = { "README.md": "A shop, open all night.\n" }) {
  git(project, "switch", "main");
  commit(project, files);
  git(project, "switch", "prices");
  git(project, "rebase", "main");
}

const agreeing = (first, found) => ({
  ash: { review: reviewOf(first, found), clerk: clerk(), "cross-examination": answers() },
  elm: {
    review: reviewOf(first),
    "cross-examination": answers(...found.map(({ claim }) => concede(claim))),
  },
});

/** A1 is the fee, A2 the rate and A3 the label. */
export const firstReview = agreeing(quoteOf("fee=50", "2"), [fee, rate, label]);

/** After the fee was put right, and `limit=0` was added. */
export const secondReview = agreeing(quoteOf("limit=0", "9"), [limit]);

export const histories = ({ claims }) => Object.fromEntries(claims.map((f) => [f.id, f.history]));
