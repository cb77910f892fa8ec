export const exitStatus = {
  done: 0,
  /** `--fail-on` matched, or `verify` found a failed citation. */
  gate: 1,
  /** Bad usage or input. Nothing was spent. */
  usage: 2,
  paused: 3,
  running: 4,
  /** A fault in Tribunal itself, which no script should take for one of the above. */
  bug: 70,
  interrupted: 130,
} as const;
