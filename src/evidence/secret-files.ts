const SECRET_FILES = [
  /(^|\/)\.env([.\-_][^/]*)?$/,
  /\.(env|pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|tfstate|tfstate\.backup)$/,
  /(^|\/)id_(rsa|dsa|ecdsa|ed25519)(_sk)?$/,
  /(^|\/)(\.envrc|\.dev\.vars|\.npmrc|\.pypirc|[._]netrc|\.pgpass|\.htpasswd|\.git-credentials)$/,
  /(^|\/)(\.?credentials|client_secret[^/]*|service[-_]account[^/]*)\.json$/,
  /(^|\/)(\.ssh\/|\.gnupg\/|(\.aws\/credentials|\.docker\/config\.json|\.kube\/config)$)/,
];
const SECRET_FILE = new RegExp(SECRET_FILES.map(({ source }) => source).join("|"), "i");
const TEMPLATE = /[.\-_](example|sample|template|dist|pub)(\.env)?$|(^|\/)(example|sample)\.env$/i;

/** Whether files of this name hold secrets by convention. `.env.example` does not. */
export function holdsSecrets(path: string): boolean {
  return SECRET_FILE.test(path) && !TEMPLATE.test(path);
}
