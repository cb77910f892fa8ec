/** A repository's settings may hold a token, in a remote's address or in a header. */
const SECRET_FOLDER = /(^|\/)\.(git|ssh|gnupg)\//i;

const SECRET_FILES = [
  SECRET_FOLDER,
  /(^|\/)\.env([.\-_][^/]*)?$/,
  /\.(env|pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|tfstate|tfstate\.backup)$/,
  /(^|\/)id_(rsa|dsa|ecdsa|ed25519)(_sk)?$/,
  /(^|\/)(\.envrc|\.dev\.vars|\.npmrc|\.pypirc|[._]netrc|\.pgpass|\.htpasswd|\.git-credentials)$/,
  /(^|\/)(\.?credentials|client_secret[^/]*|service[-_]account[^/]*)\.json$/,
  /(^|\/)(\.aws\/credentials|\.docker\/config\.json|\.kube\/config)$/,
];
const SECRET_FILE = new RegExp(SECRET_FILES.map(({ source }) => source).join("|"), "i");
const TEMPLATE = /[.\-_](example|sample|template|dist|pub)(\.env)?$|(^|\/)(example|sample)\.env$/i;

/** Whether files of this name hold secrets by convention. `.env.example` does not. */
export function holdsSecrets(path: string): boolean {
  return SECRET_FILE.test(path) && !TEMPLATE.test(path);
}

/** Whether all that is in this folder is secret, as in `.ssh` or any folder under it. */
export function isSecretFolder(path: string): boolean {
  return SECRET_FOLDER.test(`${path}/`);
}
