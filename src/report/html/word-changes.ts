export interface Run {
  kind: "kept" | "removed" | "added";
  text: string;
}

/** The comparison fills a table with a cell for each pair of words. */
const MOST_CELLS = 16_000_000;

const wordsOf = (text: string) => text.match(/\S+\s*|\s+/g) ?? [];

/** What turns one text into the other, by their longest common sequence of words. */
export function wordChanges(before: string, after: string): Run[] {
  const [old, now] = [wordsOf(before), wordsOf(after)];
  const width = now.length + 1;
  if ((old.length + 1) * width > MOST_CELLS) {
    return [
      { kind: "removed", text: before },
      { kind: "added", text: after },
    ];
  }
  const table = new Uint16Array((old.length + 1) * width);
  const common = (i: number, j: number) => table[i * width + j] ?? 0;
  for (let i = old.length - 1; i >= 0; i--) {
    for (let j = now.length - 1; j >= 0; j--) {
      table[i * width + j] =
        old[i] === now[j] ? common(i + 1, j + 1) + 1 : Math.max(common(i + 1, j), common(i, j + 1));
    }
  }

  const runs: Run[] = [];
  const add = (kind: Run["kind"], text = "") => {
    const last = runs.at(-1);
    if (last?.kind === kind) last.text += text;
    else runs.push({ kind, text });
  };
  for (let [i, j] = [0, 0]; i < old.length || j < now.length; ) {
    if (old[i] === now[j]) {
      add("kept", old[i++]);
      j++;
    } else if (j === now.length || (i < old.length && common(i + 1, j) >= common(i, j + 1))) {
      add("removed", old[i++]);
    } else {
      add("added", now[j++]);
    }
  }
  return runs;
}
