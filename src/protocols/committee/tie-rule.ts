import { z } from "zod";

/** What may settle a split: the scores and then a synthesis, one of the two, or only the user. */
export const TieRule = z.enum(["default", "score", "synthesis", "human"]);
export type TieRule = z.infer<typeof TieRule>;

const sayings: [TieRule, RegExp][] = [
  ["default", /^(?:use )?(?:the )?default(?: tie)?(?: rules?)?$/],
  [
    "score",
    /^(?:the )?(?:higher |highest )?(?:weighted )?scores?(?: winner| wins| decides?| decision)?$/,
  ],
  ["synthesis", /^(?:an? )?(?:compatible )?synthesis$/],
  [
    "human",
    /^(?:(?:ask |(?:send )?(?:every|any|each|all) (?:split|tie)s? (?:goes |go )?to )?(?:an? |the )?(?:human|user|me)(?: decides| call| adjudication)?|i decide)$/,
  ],
];

/** The tie rule that these words name. Nothing, if they are prose that code cannot apply. */
export function readTieRule(text = "default"): TieRule | undefined {
  return sayings.find(([, saying]) => saying.test(plainWords(text)))?.[0];
}

export const plainWords = (text: string) =>
  (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(" ");
