import type { Account } from "../../report/view.ts";
import type { DebateVerdict } from "./verdict.ts";
import { proposalAccount } from "./views/contest.ts";
import { inquiryAccount } from "./views/inquiry.ts";
import { manifestFile } from "./views/manifest.ts";
import { postmortemAccount } from "./views/postmortem.ts";
import { risksAccount } from "./views/risks.ts";
import { withRest } from "./views/set-aside.ts";
import { synthesisAccount } from "./views/synthesis.ts";

export function debateAccount(verdict: DebateVerdict): Account {
  return {
    title: `Debate (${verdict.mode})`,
    ...withRest(verdict, accountOfResult(verdict)),
    files: manifestFile(verdict, verdict.mode),
  };
}

function accountOfResult(verdict: DebateVerdict): Omit<Account, "title"> {
  const { result } = verdict;
  switch (result.kind) {
    case "contest":
      return proposalAccount(verdict, result);
    case "inquiry":
      return inquiryAccount(verdict, result);
    case "risks":
      return risksAccount(verdict, result);
    case "synthesis":
      return synthesisAccount(verdict, result);
    case "postmortem":
      return postmortemAccount(verdict, result);
  }
}
