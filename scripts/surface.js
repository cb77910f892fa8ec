// What programs can rely on, as one line for each fact.
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import ts from "typescript";
import { z } from "zod";
import { exitStatus } from "../dist/cli/exit-status.js";
import { buildProgram, defineCommand } from "../dist/cli/program.js";
import { Evaluation } from "../dist/eval/evaluation.js";
import { ReviewEvaluation } from "../dist/eval/reviews/evaluation.js";
import { Verification } from "../dist/evidence/citations/verification.js";
import { loadProtocol } from "../dist/protocols/catalog.js";
import { protocolNames } from "../dist/protocols/list.js";
import { Plan } from "../dist/runs/notice.js";
import { Unfinished } from "../dist/runs/unfinished.js";

export const root = join(import.meta.dirname, "..");
export const recordFile = join(root, "test/fixtures/stored/surface.txt");

const verdicts = (await Promise.all(protocolNames.map(loadProtocol))).map(({ Verdict }) => Verdict);
const Verdict = z.discriminatedUnion("protocol", verdicts);
const results = { Verdict, Unfinished, Plan, Verification, Evaluation, ReviewEvaluation };

/** The published JSON Schemas by file name. They allow further fields, as later releases add some. */
export const schemas = Object.fromEntries(
  Object.entries(results).map(([title, schema]) => [
    `${title.toLowerCase()}.json`,
    { title, ...z.toJSONSchema(schema, { io: "input" }) },
  ]),
);

export async function surface() {
  const facts = [
    ...exported(),
    ...(await commands()),
    ...Object.entries(exitStatus).map(([name, status]) => `exit ${status} ${name}`),
    ...Object.entries(schemas).flatMap(([file, schema]) => [
      ...fields(schema, file),
      ...Object.entries(schema.$defs ?? {}).flatMap(([name, part]) => fields(part, name)),
    ]),
    ...(await tools()),
  ];
  return [...new Set(facts)].sort();
}

function exported() {
  const index = join(root, "dist/index.d.ts");
  const program = ts.createProgram([index], { module: ts.ModuleKind.NodeNext, strict: true });
  const checker = program.getTypeChecker();
  const module = checker.getSymbolAtLocation(program.getSourceFile(index));
  return checker.getExportsOfModule(module).flatMap((alias) => {
    const isAlias = alias.flags & ts.SymbolFlags.Alias;
    const type = checker.getDeclaredTypeOfSymbol(isAlias ? checker.getAliasedSymbol(alias) : alias);
    // A symbol's name holds a number that the compiler makes up.
    const named = type.getProperties().filter(({ name }) => !name.startsWith("__@"));
    const members = named.map(({ name }) => `${alias.name}.${name}`);
    return [alias.name, ...members].map((name) => `export ${name}`);
  });
}

export async function definedCommands() {
  const { commands } = buildProgram();
  await Promise.all(commands.map(defineCommand));
  return commands;
}

async function commands() {
  return (await definedCommands()).flatMap((command) => {
    const flags = command.options.flatMap(({ long, short, argChoices = [] }) => [
      ...[long, short].filter(Boolean),
      ...argChoices.map((choice) => `${long} ${choice}`),
    ]);
    return ["", ...flags].map((flag) => `tribunal ${command.name()} ${flag}`.trim());
  });
}

/** Each field of a schema with its type, or with each value that it can take. */
function fields(schema, path) {
  const { properties = {}, items, anyOf = schema.oneOf ?? [], type, $ref } = schema;
  const protocol = properties.protocol?.const;
  const owner = protocol ? `${path}(${protocol})` : path;
  const values = schema.enum ?? ("const" in schema ? [schema.const] : [type ?? $ref ?? []].flat());
  return [
    ...values.map((value) => `${owner}: ${value}`),
    ...anyOf.flatMap((part) => fields(part, owner)),
    ...(items ? fields(items, `${owner}[]`) : []),
    ...Object.entries(properties).flatMap(([name, part]) => fields(part, `${owner}.${name}`)),
  ];
}

async function tools() {
  const client = new Client({ name: "surface", version: "0" });
  const args = [join(root, "dist/bin/tribunal.js"), "mcp"];
  const env = { PATH: "", HOME: join(root, "dist") };
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env }));
  const listed = await client.listTools().finally(() => client.close());
  return listed.tools.flatMap(({ name, inputSchema, outputSchema = {} }) => [
    ...fields(inputSchema, `mcp ${name}`),
    ...fields(outputSchema, `mcp ${name} result`),
  ]);
}
