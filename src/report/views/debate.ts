import type { DebateVerdict } from "../../protocols/debate/verdict.ts";
import type { Account } from "../view.ts";
import { proposalAccount } from "./debate/contest.ts";
import { inquiryAccount } from "./debate/inquiry.ts";
import { manifestFile } from "./debate/manifest.ts";
import { postmortemAccount } from "./debate/postmortem.ts";
import { risksAccount } from "./debate/risks.ts";
import { withRest } from "./debate/set-aside.ts";
import { synthesisAccount } from "./debate/synthesis.ts";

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
