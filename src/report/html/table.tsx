import type { ComponentChildren } from "preact";
import { oneLine } from "../inert.ts";
import type { Label } from "./labels.ts";
import { Words } from "./prose.tsx";

interface Props {
  columns: readonly string[];
  rows: readonly string[][];
  labels: ReadonlyMap<string, Label>;
}

export function Table({ columns, rows, labels }: Props) {
  const kinds = columns.map((_, at) => kindOf(rows.map((row) => row[at] ?? "")));
  const isWide =
    columns.length > 4 ||
    columns.join("").length > 36 ||
    kinds.filter((kind) => kind === "long").length > 1;
  return (
    <Scrolls>
      <table class={isWide ? "wide" : undefined}>
        <thead>
          <tr>
            {columns.map((title, at) => (
              <Cell text={title} kind={kinds[at]} scope="col" />
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr>
              {kinds.map((kind, at) => (
                <Cell
                  text={row[at] ?? ""}
                  kind={kind}
                  column={columns[at]}
                  scope={at === 0 ? "row" : undefined}
                  anchor={labels.get(row[at] ?? "")?.home?.anchor}
                />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scrolls>
  );
}

function kindOf(cells: readonly string[]): string {
  if (cells.some((cell) => cell.length > 24)) return "long";
  const numbers = cells.filter((cell) => /^[\d\s.,%/×+=–—-]*$/.test(cell));
  return numbers.length > cells.length / 2 ? "number" : "short";
}

interface CellProps {
  text: string;
  kind?: string;
  /** On a phone, each cell of a wide table stands under its column's title. */
  column?: string;
  scope?: "col" | "row";
  /** Where a cell that is a claim's id leads. */
  anchor?: string;
}

function Cell({ text, kind, column, scope, anchor }: CellProps) {
  const words = anchor ? <a href={`#${anchor}`}>{text}</a> : <Words text={text} />;
  return scope && text ? (
    <th scope={scope} class={kind} data-column={column && oneLine(column)}>
      {words}
    </th>
  ) : (
    <td class={kind} data-column={column && oneLine(column)}>
      {words}
    </td>
  );
}

/** A table that is wider than a phone scrolls by itself, and the page does not. */
export function Scrolls({ children }: { children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <div class="scrolls" tabIndex={0}>
      {children}
    </div>
  );
}
