import { z } from "zod";
import type { Hearing } from "../../hearing/hearing.ts";
import { joinPackets, packet } from "../../hearing/relay.ts";
import type { Ledger, Stance } from "../../ledger/ledger.ts";
import { unifyPositions } from "../../ledger/positions.ts";
import { SAME_POSITION } from "./prompts.ts";

const Answer = z.object({ same: z.boolean() });

/** The clerk only proposes that positions are the same. One merges if all who hold it agree. */
export async function mergePositions(
  hearing: Hearing,
  ledger: Ledger,
  groups: readonly string[][],
): Promise<Ledger> {
  const relay = ({ seat, position, recommendation }: Stance) => ({
    position: hearing.blind(seat, position),
    recommendation: hearing.blind(seat, recommendation),
  });
  const asked = groups.flatMap((group) => {
    const held = ledger.stances.filter(({ position }) => group.includes(position));
    return held.map((own) => ({ own, others: held.filter((s) => s.position !== own.position) }));
  });
  const answers = await hearing.tryAskAll(
    asked.map(({ own, others }) => ({
      seat: own.seat,
      step: "same-position",
      task: SAME_POSITION,
      material: joinPackets(
        packet("Your position", [relay(own)]),
        packet("Positions of others", hearing.shuffle(`same/${own.seat}`, others.map(relay))),
      ),
      schema: Answer,
      reads: false,
    })),
  );

  const keptApart = asked.filter((_, at) => !answers[at]?.same).map(({ own }) => own.position);
  const agreed = groups.map((group) => group.filter((position) => !keptApart.includes(position)));
  return unifyPositions(ledger, agreed);
}
