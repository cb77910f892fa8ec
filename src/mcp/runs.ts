import { z } from "zod";
import { lookBack } from "../runs/look-back.ts";
import { pathWithin } from "../system/paths.ts";
import type { Bounds } from "./bounds.ts";
import { inputSchema } from "./inputs.ts";
import type { Reply } from "./reply.ts";
import { runsWithin } from "./resources.ts";
import { clipLine } from "./summary.ts";

export const RunsInput = inputSchema({
  search: z.string().optional(),
  retro: z.boolean().optional(),
});

const MOST_LISTED = 20;

/** The runs about the server's folder, or the look back. Other projects' questions stay out. */
export async function runsReply(
  { search, retro }: z.infer<typeof RunsInput>,
  bounds: Bounds,
): Promise<Reply> {
  if (!retro) return listed("runs", await runsWithin(bounds, search));
  const { due, models } = await lookBack();
  const here = due.filter(({ project }) => pathWithin(bounds.root, project) !== undefined);
  return { ...listed("due", here), ...listed("models", models) };
}

function listed(name: string, items: readonly object[]): Reply {
  const short = (item: object) =>
    Object.fromEntries(
      Object.entries(item).map(([key, value]) => [
        key,
        typeof value === "string" ? clipLine(value) : value,
      ]),
    );
  const more = items.length - MOST_LISTED;
  return {
    [name]: items.slice(0, MOST_LISTED).map(short),
    ...(more > 0 && { [`${name}LeftOut`]: more }),
  };
}
