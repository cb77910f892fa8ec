import { EXTRAS } from "../../../evidence/snapshot/alias.ts";
import { bestFirst, distinct, groupOf, type Item, idsOf, isGrounded, ofKind } from "../item.ts";
import type { Conclusion, Judged, Mode } from "../mode.ts";
import { RESPONSES, RESPONSES_COUNT } from "../prompts.ts";
import { entriesFor, mean, meanMarks, sumOfMarks } from "../tally.ts";
import type { ResultOf } from "../verdict.ts";

const EXECUTION = `\
You investigate execution: the path that the code really took, with which values, and the first
place where it did something other than what its author meant.`;

const ENVIRONMENT = `\
You investigate the environment: configuration, deploys, infrastructure, data and load; what
changed around the code; and what the people on call could see and do.`;

const DEPENDENCIES = `\
You investigate dependencies: libraries, services and their versions, and each contract between
this code and another's that one side assumed and the other did not keep.`;

const OPENING = `\
The brief describes a failure. Establish what happened; causes and fixes come in the next round.
Blame no person. If the project is in git, its latest commits are in ${EXTRAS}/history.txt, which
can be cited.

Give up to six \`findings\`, in the order in which things happened. Begin with any fault that lay
waiting before the failure, and give one to why tests, reviews or alerts missed it. If it has been
fixed since, the files show the mended code: say what you infer of the old, and end with what the fix
leaves open.

- \`claim\`: one event or condition, and the mechanism by which it led to the next. Cite the record
  that it happened, and the code that explains it.
- \`when\`: a time or a commit if the record has one; else a few words, such as "Before the deploy".
  Never invent a time.`;

const CAUSE = `\
First cross-examine the other investigators' findings.

${RESPONSES}

Then name the \`rootCause\`, drawing on all findings, not only yours: the one fault in the system
without which this failure would not have happened, and whose repair would prevent its like. The
event that set it off is not the root cause, nor is what made it last longer. Say it in one
sentence, which may head the report. \`restsOn\` names the findings that lead to it.

Last, give \`fixes\`, each one change that someone could be assigned, citing the lines to change. Its
\`horizon\` is \`immediate\` if it mends this failure, \`preventive\` if it rules out its kind, and
\`detective\` if it would show the next one sooner. One or two of each are enough. Propose nothing
that is already done: after a fix, \`immediate\` is for what it leaves open, and may have no entry.`;

const JUDGING = `\
The seats investigated a failure, cross-examined each other, and each named a root cause.

List the \`findings\` IN THE ORDER IN WHICH THINGS HAPPENED, with faults that lay waiting first. Your
order becomes the timeline. \`rating\` is the first of these that fits:

- \`still-open\`: a gap that remains in the files after the failure was fixed.
- \`missed\`: why tests, reviews or alerts did not show the fault sooner.
- \`contributing\`: a fault apart from the root cause that made the failure likelier, worse or longer.
- \`event\`: any other finding.

Mark each of the \`findings\` and \`rootCauses\`, from 0 to 10:

- \`depth\`: 10 if it explains the mechanism; 0 if it only repeats a symptom.
- \`accuracy\`: how well its lines bear it out. A 0 takes it out of the account.
  ${RESPONSES_COUNT}
- \`closeness\`: 10 if it is the fault whose repair would have prevented the failure; 5 for the
  trigger, or for what made it worse; 0 if it played no part.

Fixes get no marks, but group those that are the same.`;

const marks = ["depth", "accuracy", "closeness"];
const ratings = ["still-open", "missed", "contributing", "event"] as const;

function conclude({ debaters, items, judgements }: Judged): Conclusion<ResultOf<"postmortem">> {
  const standing = distinct(items).filter((item) => item.marks?.accuracy);
  const placeOf = ({ id }: Item) => mean(judgements.map(({ scores }) => idsOf(scores).indexOf(id)));
  const timeline = ofKind(standing, "finding").toSorted((a, b) => placeOf(a) - placeOf(b));
  /** Where judges differ, a finding gets the rating that asks most of the reader. */
  const ratingOf = (finding: Item) => {
    const given = groupOf(items, finding).flatMap((item) => entriesFor(judgements, item));
    return ratings.find((rating) => given.some((entry) => entry.rating === rating));
  };
  const rated = (rating: (typeof ratings)[number]) =>
    idsOf(timeline.filter((finding) => ratingOf(finding) === rating));

  const [rootCause = null, ...otherCauses] = idsOf(bestFirst(ofKind(standing, "root-cause")));
  const fixes = (horizon: string) =>
    idsOf(distinct(items).filter((fix) => fix.details.horizon === horizon && isGrounded(fix)));

  const result: ResultOf<"postmortem"> = {
    kind: "postmortem",
    timeline: idsOf(timeline),
    rootCause,
    otherCauses,
    contributing: rated("contributing"),
    missed: rated("missed"),
    stillOpen: rated("still-open"),
    fixes: {
      immediate: fixes("immediate"),
      preventive: fixes("preventive"),
      detective: fixes("detective"),
    },
    investigators: debaters.map(({ seat }) => {
      const own = ofKind(items, "finding", "root-cause").filter((i) => i.seats.includes(seat));
      return { seat, marks: meanMarks(marks, own) };
    }),
  };
  return { outcome: "reported", winner: null, result };
}

export const postmortem: Mode<ResultOf<"postmortem">> = {
  roles: { execution: EXECUTION, environment: ENVIRONMENT, dependencies: DEPENDENCIES },
  hasWinner: false,
  fixedRounds: "one to find what happened, and one to name the root cause",
  opening: {
    step: "findings",
    task: OPENING,
    slots: { findings: { kind: "finding", details: ["when"] } },
  },
  reply: {
    step: "root-cause",
    task: CAUSE,
    always: true,
    slots: {
      responses: { kind: "response", details: ["move"], answers: true },
      rootCause: { kind: "root-cause", single: true, restsOn: true },
      fixes: { kind: "fix", details: ["horizon"] },
    },
  },
  judging: {
    task: JUDGING,
    rubrics: {
      findings: { kind: "finding", marks, ratings, score: sumOfMarks },
      rootCauses: { kind: "root-cause", marks, score: sumOfMarks },
    },
  },
  conclude,
};
