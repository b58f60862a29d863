/* What only the CLI needs. One module is one piece of the bundle, loaded when it is first used. */
export { reportHtml } from "./html.ts";
export { reportMarkdown } from "./markdown.ts";
export { diffForGit, diffTwoFiles } from "./two-files.ts";
