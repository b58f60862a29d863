import { buildCli } from "../../scripts/lib/bundle.mjs";

export default async function setup() {
  await buildCli();
}
