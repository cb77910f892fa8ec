const filler = (length, alphabet = "aB3dE5gH7jK9mN1pQ2sT4vW6yZ8") =>
  alphabet.repeat(length).slice(0, length);

/** Made-up keys, put together here so that no scanner finds one in the repository. */
export const keys = {
  anthropic: `sk-ant-api03-${filler(93)}AA`,
  openai: `sk-proj-${filler(74)}T3BlbkFJ${filler(74)}`,
  google: `AIza${filler(35)}`,
  xai: `xai-${filler(80)}`,
  openrouter: `sk-or-v1-${filler(64, "0a1b2c3d4e5f")}`,
  stripe: `sk_live_${filler(99)}`,
  gitlab: `glpat-${filler(20)}`,
  huggingface: `hf_${filler(34)}`,
  github: `ghp_${filler(36)}`,
  npm: `npm_${filler(36)}`,
  slack: `xoxb-${filler(12, "1234567")}-${filler(24)}`,
  sendgrid: `SG.${filler(22)}.${filler(43)}`,
  shopify: `shpat_${filler(32)}`,
  linear: `lin_api_${filler(40)}`,
};

export const awsSecret = filler(40);

export const privateKeyLines = [
  `-----BEGIN RSA ${"PRIVATE"} KEY-----`,
  `MII${filler(61)}`,
  filler(64, "Zx/9+qLw"),
  filler(64, "r7Tu0Pk"),
  "c2hvcnQ=",
  `-----END RSA ${"PRIVATE"} KEY-----`,
];
