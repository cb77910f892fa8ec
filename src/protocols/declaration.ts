import type { Brief } from "../brief/brief.ts";
import type { SnapshotPlan } from "../evidence/snapshot/plan.ts";
import type { Checkout } from "../hearing/case.ts";
import type { CommonOptions, Request } from "../options/common.ts";
import type { SeatChoice } from "../options/kinds.ts";
import type { Given, Options } from "../options/option.ts";
import type { SeatFailure } from "../seats/seat.ts";
import type { Protocol } from "./protocol.ts";

/** What a protocol's `declaration.ts` exports: all that the front ends know of it. */
export interface Declaration {
  about: {
    /** For its `--help`. */
    description: string;
    /** When an agent should choose it, in a few words. */
    purpose: string;
    /** The user must agree to each run, also where the command line is otherwise consent. */
    alwaysAsks?: boolean;
    /** Its seats may write scripts, so a terminal asks whether they may run. */
    hasScripts?: boolean;
  };
  options: Options;
  loadPreparer(): Promise<Preparer>;
  loadProtocol(): Promise<Protocol>;
}

/** What a protocol's `prepare.ts` exports. All that it can refuse, it refuses before any call. */
export interface Preparer {
  /** Moves the project, before its config is read. */
  locate?(given: Given<CommonOptions>): Promise<Given<CommonOptions>>;
  prepare(request: Request, machine: Machine): Promise<Preparation>;
}

export interface Machine {
  /** What would stop this seat, as far as that shows without a call. */
  missingFor(seat: SeatChoice): Promise<SeatFailure | undefined>;
  /**
   * The config, had the project the files that `read` gives, and the folder of the project's own
   * file among them. Paths start at the project.
   */
  configFrom(
    read: (paths: readonly string[]) => Promise<Map<string, Buffer>>,
  ): Promise<{ config: Readonly<Record<string, unknown>>; folder: string }>;
}

export interface DefaultSeats {
  /** For each seat, in order: the flag that names another, if it is a default. */
  flags: readonly (string | undefined)[];
  /** Said if one of them has no key. */
  withoutKey?: string;
}

/** What a protocol makes of a request. */
export interface Preparation<Rules = unknown> {
  brief: Brief;
  rules: Rules;
  /** The run that this one goes on from. */
  parent?: string;
  /** In place of the branch and the commit that are checked out. */
  checkout?: Partial<Checkout>;
  /** In place of the request's. Empty for a run that calls no model. */
  seats?: readonly SeatChoice[];
  /** Those of `seats` that the user did not name. */
  defaults?: DefaultSeats;
  /** In place of the protocol's own bounds. */
  bench?: Protocol["seats"];
  roles?: Readonly<Record<string, SeatChoice | undefined>>;
  /** An office whose holder does not argue, where three or more were chosen for the user. */
  spareRole?: string;
  snapshot?: Partial<SnapshotPlan>;
  /** What the providers receive, if it is not the brief and the project. */
  receives?: string;
  /** Said in the notice, and in the verdict's record. */
  notes?: readonly string[];
}
