import { hasMask } from "./mask.ts";

/** What examples, defaults, schemas and switches are written with. */
const WORDS = `
  pass password passwd passphrase pwd pw secret token key api access auth client user username
  my your our the a an some any new old wrong bad valid invalid not no is to be in of here goes
  example sample dummy fake mock test testing demo dev local default placeholder redacted hidden
  change changeme changeit me this replace insert enter put set todo tbd fixme value db database
  foo bar baz qux abc xyz admin root guest postgres mysql redis mongo app bearer with
  true false yes on off null nil none empty undefined required optional string str text inherit
  enable enabled disable disabled always never allow allowed deny denied forbidden ignore ignored
  anonymous public private read write only same cross origin include omit prompt passed failed
`;
const WORD = WORDS.trim().split(/\s+/).join("|");
const ONLY_WORDS = new RegExp(`^(${WORD}){1,8}(1|12|123|1234|12345|123456)?$`);
const LONGEST = 60;

/** The value comes from elsewhere: a variable, a template, a format string or a vault. */
const REFERENCE = [
  String.raw`\$\{.*\}|\{\{|[#%]\{|<%|\{[\w.]*\}|\{%`,
  String.raw`^\$(\(|\{|[A-Z_][A-Z\d_]*$|[a-z_][A-Za-z_:.]*$|[\d@*]$)|^%(\(\w+\))?[sdv]$`,
  String.raw`^(<.*>|\[.*\]|%\w+%|%env\(.*|@[\w.]+@|__\w+__|ENC[[(].*|(env|vault|op|file|arn):.*)$`,
];
const IS_REFERENCE = new RegExp(REFERENCE.join("|"));

/** Whether what stands in a password's place is plainly none. */
export function isPlaceholder(value: string): boolean {
  if (value.length < 4 || hasMask(value) || IS_REFERENCE.test(value)) return true;
  if (value.length > LONGEST) return false;
  const plain = value.toLowerCase().replace(/%[2-7][\da-f]/g, decodeURIComponent);
  const unspelled = plain.replaceAll("@", "a").replaceAll("$", "s").replaceAll("0", "o");
  return [plain, unspelled]
    .map((spelling) => spelling.replace(/x{3,}|[^a-z\d]/g, ""))
    .some((letters) => /^(0*|12345?6?7?8?)$/.test(letters) || ONLY_WORDS.test(letters));
}

/** Whether a secret is so unlike a word or a name that it is the same secret wherever it stands. */
export function isDistinctive(secret: string): boolean {
  const runs = secret.match(/\p{L}+|\d+|[^\p{L}\d_.\-/]+/gu) ?? [];
  const isMixed = /\d/.test(secret) && /\p{L}/u.test(secret) && !/\s/.test(secret);
  return isMixed && secret.length >= (runs.length > 2 ? 8 : 16);
}
