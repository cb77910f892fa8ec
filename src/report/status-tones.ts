import type { Claim } from "../ledger/claim.ts";
import type { Tone } from "./view.ts";

export const statusTones: Record<Claim["status"], Tone> = {
  "agreed-r0": "good",
  conceded: "good",
  verified: "good",
  retained: "good",
  open: "neutral",
  revised: "neutral",
  disputed: "caution",
  "surviving-dissent": "caution",
  unresolved: "caution",
  overturned: "bad",
  refuted: "bad",
  dropped: "bad",
};

export const statusWords = (status: Claim["status"]) =>
  status === "agreed-r0" ? "agreed" : status.replace("-", " ");
