import { stripVTControlCharacters } from "node:util";
import { count } from "../report/phrases.ts";

const ESCAPE = "\u001b[";
const [PASTE_START, PASTE_END] = [`${ESCAPE}200~`, `${ESCAPE}201~`];
const [CTRL_C, CTRL_D] = ["\u0003", "\u0004"];

/**
 * Text that is pasted at a terminal, up to Enter. Nothing, if the user gives up. The terminal is
 * raw meanwhile, since it would otherwise cut a line at a few thousand characters.
 */
export function readPaste(
  input: NodeJS.ReadStream,
  output: NodeJS.WriteStream,
): Promise<string | undefined> {
  return new Promise((resolve) => {
    let typed = "";
    const pasted = () => stripVTControlCharacters(unmarked(typed)).replace(/\r\n?/g, "\n").trim();
    const giveUp = () => finish(undefined);

    function take(keys: string): void {
      typed += keys;
      if (typed.lastIndexOf(PASTE_START) > typed.lastIndexOf(PASTE_END)) return;
      // Where a terminal does not mark a paste, Enter is the line end that comes by itself.
      const isEnter = /^[\r\n]+$/.test(keys.split(PASTE_END).at(-1) ?? "");
      if (keys.includes(CTRL_C)) giveUp();
      else if (keys.includes(CTRL_D)) finish(pasted() || undefined);
      else if (isEnter && pasted()) finish(pasted());
      else output.write(`\r${ESCAPE}K> ${count(pasted().length, "character")}`);
    }

    function finish(text: string | undefined): void {
      input.off("data", take).off("end", giveUp).setRawMode(false).pause();
      output.write(`${ESCAPE}?2004l\n\n`);
      resolve(text);
    }

    input.setRawMode(true).setEncoding("utf8").on("data", take).once("end", giveUp).resume();
    output.write(`${ESCAPE}?2004h> `);
  });
}

function unmarked(typed: string): string {
  return [PASTE_START, PASTE_END, CTRL_D].reduce((text, mark) => text.replaceAll(mark, ""), typed);
}
