import { z } from "zod";
import { SERIOUS } from "../protocols/review/standing.ts";

// A comment starts with a hidden marker, by which a later post knows it. Only the start is read:
// further down, a seat's script could hold one.

export const SUMMARY_MARKER = "<!-- tribunal:summary -->";

export const State = z.enum(["open", "fixed", "looks-fixed", "dismissed", "withdrawn"]);
export type State = z.infer<typeof State>;

const Marker = z.object({
  run: z.string(),
  id: z.string(),
  state: State,
  /** Its severity and standing, as in "4 confirmed". */
  worth: z.string(),
  claim: z.string(),
  path: z.string(),
  line: z.number(),
  removed: z.boolean(),
  /** A hash of each line that it quotes. */
  quotes: z.array(z.string()),
});

export type Marker = z.infer<typeof Marker>;

export const isSerious = ({ worth }: Marker) => Number.parseInt(worth, 10) >= SERIOUS;

export function writeMarker(marker: Marker): string {
  return `<!-- tribunal:finding ${Buffer.from(JSON.stringify(marker)).toString("base64")} -->`;
}

export function readMarker(body: string): Marker | undefined {
  const [, data] = /^<!-- tribunal:finding (\S+) -->/.exec(body) ?? [];
  try {
    return data ? Marker.parse(JSON.parse(Buffer.from(data, "base64").toString())) : undefined;
  } catch {
    return undefined;
  }
}
