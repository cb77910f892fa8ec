import { z } from "zod";

export const Rate = z.object({
  count: z.number().int(),
  of: z.number().int(),
  interval: z.tuple([z.number(), z.number()]).describe("Wilson's 95% interval, from 0 to 1."),
});

export type Rate = z.infer<typeof Rate>;

const Z = 1.959964;

/** Wilson's interval stays honest for few cases, and for a share near 0 or 1. */
export function rate(count: number, of: number): Rate {
  if (of === 0) return { count, of, interval: [0, 1] };
  const spread = Z * Math.sqrt((count * (of - count)) / of + Z ** 2 / 4);
  const bound = (sign: number) =>
    Math.abs(Number(((count + Z ** 2 / 2 + sign * spread) / (of + Z ** 2)).toFixed(4)));
  return { count, of, interval: [bound(-1), bound(1)] };
}

const percent = (share: number) => (share * 100).toFixed(1);

export function shareText({ count, of, interval: [low, high] }: Rate): string {
  return of === 0 ? "" : `${percent(count / of)}% (${percent(low)}–${percent(high)})`;
}

export function rateText(rate: Rate): string {
  return [`${rate.count} of ${rate.of}`, shareText(rate)].filter(Boolean).join(", ");
}
